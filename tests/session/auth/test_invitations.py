import argparse
import asyncio
import logging

import asyncssh
import pytest

from mud.cli.failure import Failure
from mud.cli.settings import read_settings
from mud.session.admin import invitations
from mud.session.auth.codes import codes_in, grouped, is_code, new_code, split_off_code
from mud.store.invitations import InvitationSpent
from scripts.dev.server import free_port
from tests.support.clients import PASSWORD
from tests.support.command import mud
from tests.support.invitations import PRIVATE, code_in, invite, link_in
from tests.support.process import ServerProcess
from tests.support.staff import admin_command, appoint

WRONG = "abcd-2345-efgh-6789"


@pytest.fixture
async def server(serve):
    return await serve(**PRIVATE)


async def at_greeting(server, *lines):
    """The answer to the last of these lines, on a new connection."""
    visitor = await server.connect()
    return [await visitor.types(line) for line in lines][-1]


@pytest.mark.parametrize("guests", ["on", "off"])
@pytest.mark.parametrize("registration", ["open", "invite", "closed"])
async def test_every_way_in_keeps_to_the_settings(site, web_client, registration, guests):
    server = await site(registration=registration, guests=guests, ssh_port=free_port())
    code = await invite(server, "9")

    async def by_telnet(*lines):
        return "The Quay" in await at_greeting(server, *lines)

    async def by_ssh(line):
        options = {"known_hosts": None, "config": None, "agent_path": None, "client_keys": None}
        async with asyncssh.connect("127.0.0.1", server.settings["ssh_port"], username="play", **options) as link:
            return "The Quay" in (await link.run(input=f"{line}\n")).stdout

    async def by_web(way, name="", code=""):
        form = {"way": way, "name": name, "password": PASSWORD, "code": code}
        return (await web_client(server).post("/api/sign-in", form)).status == 200

    assert {
        await by_telnet(f"create Ada {PASSWORD}"),
        await by_telnet("Bo", PASSWORD, PASSWORD),
        await by_telnet("create Cy", PASSWORD, PASSWORD),
        await by_ssh(f"create Di {PASSWORD}"),
        await by_web("create", "Ed"),
        await by_web("create", "Flo", WRONG),
    } == {registration == "open"}
    assert {
        await by_telnet(f"create Gil {PASSWORD} {code}"),
        await by_telnet(code, "Hal", PASSWORD, PASSWORD),
        await by_ssh(f"create Ivy {PASSWORD} {code}"),
        await by_web("create", "Jo", code),
    } == {registration != "closed"}
    assert await by_telnet(f"connect Gil {PASSWORD}") == (registration != "closed")
    as_guest = {
        await by_telnet("guest"),
        await by_telnet("connect guest"),
        await by_ssh("guest"),
        await by_web("guest"),
    }
    assert as_guest == {guests == "on"}

    crawler = await server.connect()
    offered = [words in crawler.greeting for words in ("create", "CODE", "guest")]
    assert offered == [registration != "closed", registration == "invite", guests == "on"]
    crawler.send(b"\xff\xfd\x46")
    await crawler.until(f"\x01REGISTRATION\x02{registration}\x01GUESTS\x02{int(guests == 'on')}".encode())


async def test_accounts_outlast_closing(serve):
    server = await serve()
    await server.join("Ada")
    await server.restart(registration="closed")
    assert "The Quay" in (await server.join("Ada", "connect")).arrival
    assert "takes no new players" in await at_greeting(server, "Bo")
    assert "Registration is closed" in (await admin_command(server, "invite"))[1]


@pytest.mark.parametrize(
    "retype",
    [
        str.upper,
        lambda code: code.replace("-", ""),
        lambda code: code.replace("-", "  "),
        lambda code: code.replace("-", " – ") + ".",
        lambda code: "".join(chr(ord(letter) + 0xFEE0) for letter in code),
        lambda code: f"https://mud.example.org/#invite={code}",
    ],
)
async def test_a_code_may_be_typed_loosely(server, retype):
    code = retype(await invite(server, "3"))
    assert "between it and the code" in await at_greeting(server, f"create Ada a long pass phrase {code}")
    assert "The Quay" in await at_greeting(server, "connect Ada a long pass phrase")
    assert "The Quay" in await at_greeting(server, "Bo", code, PASSWORD, PASSWORD)
    assert "The Quay" in await at_greeting(server, code, "Ada", "x", "Cy", PASSWORD, PASSWORD)


def test_codes_are_told_from_phrases():
    assert all(is_code(code) and codes_in(f"use {code}.") == [code] for code in (new_code() for _ in range(1000)))
    for text in ("take 2 green spears", "they were 2345 feet deep", "dial 2345-6789-2345-6789", "A/a2bcdefghjkmnpqr+B"):
        assert codes_in(text) == []
    assert split_off_code("the great sweaters") == ("the great sweaters", "")
    assert split_off_code(f"so very secret ! {WRONG}") == ("so very secret !", WRONG)


async def test_in_an_open_game_what_only_looks_like_a_code_is_a_password_or_a_name(serve):
    server = await serve()
    await at_greeting(server, f"create Ada my own {WRONG}")
    assert "The Quay" in await at_greeting(server, f"connect Ada my own {WRONG}")
    assert "The Quay" in await at_greeting(server, "Thundergazer2345", PASSWORD, PASSWORD)
    await server.restart(**PRIVATE)
    assert "The Quay" in await at_greeting(server, "Thundergazer2345", PASSWORD)


async def test_a_failed_creation_spends_nothing(server):
    await at_greeting(server, f"create Ada {PASSWORD} {await invite(server)}")
    code, visitor = await invite(server), await server.connect()
    for line, message in [
        (f"create Ada {PASSWORD} {code}", "taken"),
        (f"create B {PASSWORD} {code}", "2 to 24"),
        (f"create Bo abc {code}", "6 to 200"),
        (f"create Bo Lee {PASSWORD} {code}", "A name is one word"),
        (f"create Bo {code}", "create NAME PASSWORD CODE"),
        (f"create Bo {PASSWORD} {code[:-1]}", "create NAME PASSWORD CODE"),
        (f"create Bo {PASSWORD} {WRONG}", "code is wrong"),
        (f"connect Bo {PASSWORD}", "If you have an invitation"),
        ("Bo", "Invitation code:"),
        (WRONG, "code is wrong"),
        (code, "Choose a password"),
        ("", "Type your name"),
        (f"create Bo {PASSWORD} {code}", "The Quay"),
    ]:
        assert message in await visitor.types(line)
    assert "has been used" in await at_greeting(server, code)


async def test_rivals_get_exactly_the_uses_that_there_are(serve, db_url):
    server = await serve(db=db_url, **PRIVATE)
    for uses, names, winners in [("2", "Ada Bo Cy Di Ed Flo", 2), ("5", "Gil Gil Gil Gil", 1)]:
        code = await invite(server, uses)
        rivals = [(name, await server.connect()) for name in names.split()]
        for name, rival in rivals:
            rival.send(f"create {name} {PASSWORD} {code}")
        assert sum(["The Quay" in await rival.answer() for _name, rival in rivals]) == winners
    assert [each.uses_left for each in await server.game.store.invitations.usable()] == [4]


async def test_no_account_is_made_on_an_invitation_that_has_just_ended(store):
    invitation = await store.invitations.add("code", "Ada", "", 1, 60)
    await store.invitations.revoke(invitation.number)
    with pytest.raises(InvitationSpent):
        await store.accounts.create("Bo", "hash", invitation)
    assert not await store.accounts.exist()


async def test_an_admin_makes_lists_and_revokes_them_and_no_code_is_kept(serve, caplog):
    caplog.set_level(logging.INFO)
    server = await serve()
    await appoint(server, "Ada")
    await server.restart(registration="invite")
    ada, guest = await server.join("Ada", "connect"), await server.connect()
    assert "no open invitations" in await ada.types("/invites")
    club, second, third, brief = [code_in(await ada.types(f"/invite {each}")) for each in ("30d 5 club", "", "", "1s")]
    await guest.types("guest")
    for line in (club, club.replace("-", " "), f"create Bo {PASSWORD} {club}"):
        assert "not passed on or kept" in await guest.types(line)
    await at_greeting(server, f"create Bo {PASSWORD} {club}")
    assert "Bo has entered" in await ada.types("look")
    assert await ada.types("/uninvite 2") == "Invitation 2 is revoked."
    assert await ada.types(f"/uninvite {third.upper()}") == "Invitation 3 is revoked."
    await asyncio.sleep(1)
    (listed,) = (await ada.types("/invites")).splitlines()
    assert listed.startswith("1. By Ada: 4 uses left, until") and listed.endswith("UTC (club)")
    for code in (second, third, brief):
        assert "expired or was revoked" in await at_greeting(server, code)
    audit = await ada.types("/audit")
    for entry in ("Ada invite invitation 1: 5 uses", "Bo join invitation 1", "Ada uninvite invitation 3"):
        assert entry in audit
    await server.stop()
    stored = b"".join(path.read_bytes() for path in server.settings["data"].rglob("*") if path.is_file())
    kept = (stored.decode("latin-1") + caplog.text + "".join(server.console)).lower().replace("-", "")
    assert [code for code in (club, second, third, brief) if code.replace("-", "") in kept] == []


async def test_a_code_reaches_no_other_player_and_no_log_whatever_is_around_it(serve):
    server = await serve()
    ada, bo = await appoint(server, "Ada"), await server.join("Thundergazers345")
    code = code_in(await ada.types("/invite"))
    for line in (
        f"say the code is {code}!",
        f"tell Thundergazers345 use {code.upper()}",
        f"shout https://mud.example.org/#invite={code}",
        f"Dob, what does '{code.replace('-', '')}' mean?",
        f"look; say take {code.replace('-', ' ')} here",
        f"say 邀请码是{code}。",
        f"/ooc is {code} good?",
        f"/persona {code}",
        f"/announce {code}",
        f"/invite like {code}",
    ):
        assert "held a code" in await ada.types(line)
    await ada.types("say hello Thundergazers345")
    heard = await bo.types("look")
    assert "hello Thundergazers345" in heard
    assert code[:4] not in (heard + await ada.types("/history") + await ada.types("/audit")).lower()


async def test_words_that_only_have_the_letters_of_a_code_are_passed_on(serve):
    server = await serve()
    ada, _bo = await appoint(server, "Ada"), await server.join("Bo")
    for words in ("take that 25th step", "meet near gate 2day", "thunderstruck247", "see commit 3fa9c2e47bd85a6e"):
        assert f'You say, "{words}"' in await ada.types(f"say {words}")
    reset = code_in(await ada.types("/reset-link Bo"))
    for words in (grouped(new_code()), reset.replace("-", " "), " ".join(new_code() for _ in range(9))):
        assert "held a code" in await ada.types(f"say {words}")


async def test_terms_that_make_no_sense_make_no_invitation(serve, monkeypatch):
    monkeypatch.setattr(invitations, "MOST_INVITATIONS", 1)
    ada = await appoint(await serve(), "Ada")
    for line, answer in [
        *((f"/invite {uses}", "1 to 1000 uses") for uses in ("0", "-1", "1001", "9" * 50)),
        *((f"/invite {time}", "30m, 12h or 7d") for time in ("2w", "400d")),
        *((f"/invite {terms}", "like: 5 30d") for terms in ("3 days", "1 2")),
        ("/invite " + "x" * 201, "at most 200"),
        ("/uninvite 1", "No open invitation"),
        ("/uninvite " + "9" * 50, "No open invitation"),
        ("/invite", "Registration is open"),
        ("/invite", "Revoke one first"),
    ]:
        assert answer in await ada.types(line)


async def test_wrong_codes_are_limited_and_right_ones_are_free(site, web_client):
    server = await site(no_throttle=False, failed_logins_per_hour=3, **PRIVATE)
    code = await invite(server)
    for _ in range(4):
        assert "is good" in await at_greeting(server, code)
    for lines in ([WRONG], ["Ada", WRONG], [f"create Ada {PASSWORD} {WRONG}"]):
        assert "code is wrong" in await at_greeting(server, *lines)
    assert "Too many wrong codes" in await at_greeting(server, code)
    for way in ("create", "reset"):
        form = {"way": way, "name": "Ada", "password": PASSWORD, "code": code}
        assert (await web_client(server).post("/api/sign-in", form)).status == 429


async def test_an_invitation_outlasts_a_backup_and_a_rollback_gives_no_use_back(server, tmp_path):
    code, data = await invite(server, "--uses", "2", "--expires", "1h"), server.settings["data"]
    assert (await mud("snapshot", "create", "before", data=data))[0] == 0
    await at_greeting(server, f"create Ada {PASSWORD} {code}")
    await server.stop()
    assert (await mud("snapshot", "rollback", "before", data=data))[0] == 0
    assert (await mud("backup", tmp_path / "backup", data=data))[0] == 0
    assert (await mud("restore", tmp_path / "backup", data=tmp_path / "elsewhere"))[0] == 0
    await server.restart(data=tmp_path / "elsewhere")
    assert "The Quay" in await at_greeting(server, f"create Bo {PASSWORD} {code}")
    assert "has been used" in await at_greeting(server, code)


async def test_the_host_of_an_empty_game_is_told_what_to_do_and_may_invite_before_it_starts(tmp_path):
    server = ServerProcess(tmp_path, registration="invite", web_port=free_port())
    status, said = await admin_command(server, "invite")
    assert (status, "There was no game" in said) == (0, True)
    async with server:
        assert f"`mud admin invite --data {tmp_path / 'data'}` makes your invitation" in server.console
        assert "--guests off" in server.console
        assert "The Quay" in await at_greeting(server, f"create Ada {PASSWORD} {code_in(said)}")
        said = (await admin_command(server, "invite"))[1]
        assert link_in(said) == f"http://127.0.0.1:{server.settings['web_port']}/#invite={code_in(said)}"
        assert "only on the server's machine" in said
        assert "Registration is" not in said
        said = (await admin_command(server, "invite", "--web-url", "https://mud.example.org"))[1]
        assert link_in(said).startswith("https://mud.example.org/#invite=")


@pytest.mark.parametrize(("now", "is_warned"), [(None, True), ("open", False), ("invite", False)])
async def test_the_host_is_told_when_a_private_game_opens_for_want_of_a_setting(tmp_path, now, is_warned):
    async with ServerProcess(tmp_path, registration="invite") as server:
        assert "Anyone may now" not in server.console
    async with ServerProcess(tmp_path, registration=now) as server:
        assert ("last served with --registration invite" in server.console) == is_warned


def test_the_settings_are_read_as_people_write_them(tmp_path):
    (file := tmp_path / "mud.toml").write_text('registration = "Invite"\nguests = false\n')
    arguments = argparse.Namespace(config=file)
    admission = read_settings(arguments, {}).admission
    assert (admission.registration, admission.allows_guests) == ("invite", False)
    assert read_settings(arguments, {"MUD_GUESTS": "Yes"}).admission.allows_guests
    with pytest.raises(Failure, match="MUD_GUESTS: Input should be 'on' or 'off'"):
        read_settings(arguments, {"MUD_GUESTS": "some"})
