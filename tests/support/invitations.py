"""Codes and links, as an admin is shown them."""

import re

from tests.support.staff import admin_command

PRIVATE = {"registration": "invite", "guests": "off"}


def code_in(shown):
    return re.search(r"Code: (\S+)", shown)[1]


def link_in(shown):
    return re.search(r"Link: (\S+)", shown)[1]


async def invite(server, *words):
    """The code of a new invitation."""
    status, said = await admin_command(server, "invite", *words)
    assert status == 0, said
    return code_in(said)
