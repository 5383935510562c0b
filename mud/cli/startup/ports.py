"""Turns errors in listening on a port into advice for the admin."""

import errno
import os
from collections.abc import Awaitable
from typing import TypeVar

from mud.cli.failure import Failure
from mud.cli.settings import Settings

Listener = TypeVar("Listener")


class PortInUse(Failure):
    """Something else is listening on the port."""


def require_a_port(settings: Settings) -> None:
    if not (settings.telnet_port or settings.ssh_port or settings.tls_port or settings.web_port):
        raise Failure("Every port is turned off, so nobody could connect. To play alone, use `mud play`.")


async def explain_listen_errors(listen: Awaitable[Listener], host: str, port: int, flag: str) -> Listener:
    """Await `listen`, and turn its error into a `Failure` that names the flag to change."""
    try:
        return await listen
    except (OSError, ValueError) as error:
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            advice = f"Stop what is using it, or choose another {flag}."
            raise PortInUse(f"Port {port} is already in use. {advice}") from None
        if number == errno.EACCES:
            raise Failure(f"Port {port} needs privileges. Choose a {flag} above 1023.") from None
        reason = os.strerror(number) if number and number > 0 else "no such address"
        raise Failure(f"Can't listen on {host} port {port}: {reason}. Check --host.") from None
