import asyncio
import logging

import asyncssh
import pytest

from mud.session.admin import enforcer
from mud.session.auth.bans import Bans, network_of
from mud.store import audit
from mud.store.sanctions import Sanction
from scripts.dev.server import free_port
from tests.support.clients import PASSWORD
from tests.support.staff import admin_command, appoint


@pytest.fixture
async def server(serve, monkeypatch):
    monkeypatch.setattr(enforcer, "POLL_SECONDS", 0.05)
    return await serve()


async def audit_log(server):
    return [(each.actor, each.action, each.subject) for each in await server.game.store.audit.newest(100)]


async def test_each_command_needs_its_role_and_the_first_to_connect_has_none(server):
    first, bo, guest = await server.join("First"), await appoint(server, "Bo", "builder"), await server.connect()
    await guest.types("guest")
    commands = {command.name: command.role for command in server.game.commands.commands if command.role != "player"}
    assert {name for name, role in commands.items() if role == "builder"} == {
        *("goto", "inspect", "spawn", "despawn", "reload", "debug", "build"),
        *("dig", "link", "unlink", "describe", "rename", "create", "npc", "destroy", "unbuild", "teleport"),
    }
    helps = [await player.types("/help") for player in (first, bo)]
    for name, role in commands.items():
        for player in (first, guest, *[bo] * (role == "admin")):
            assert f" {role} can do that" in await player.types(f"/{name} First")
        assert [f"/{name} " in listed for listed in helps] == [False, role == "builder"]
    assert await audit_log(server) == [("(console)", "role", "Bo")]


async def test_a_role_that_is_taken_away_is_gone_at_once(server):
    ada = await appoint(server, "Ada")
    assert await admin_command(server, "staff") == (0, "Ada: admin")
    assert (await admin_command(server, "revoke", "ADA"))[0] == 0
    assert "Only a builder" in await ada.types("/goto inn")
    assert "Ada (player)" in await ada.types("/status")


async def test_an_announcement_reaches_everyone_as_text(server):
    ada, bo = await appoint(server, "Ada"), await server.join("Bo")
    await ada.types("/announce Back in {five} minutes")
    await bo.hears("Announcement: Back in {five} minutes")
    await admin_command(server, "announce", "From\nthe \x1b[2Jconsole")
    await bo.hears("Announcement: From the console")
    assert "1 to 500 characters" in await ada.types("/announce " + "x" * 501)


async def test_a_kicked_player_may_come_back(server):
    ada, bo = await appoint(server, "Ada"), await server.join("Bo")
    await ada.types("/kick bo mind your language")
    assert "Reason: mind your language" in await bo.last_words()
    assert "Nobody of that name" in await ada.types("/kick bo")
    assert "The Quay" in (await server.join("Bo", "connect")).arrival


async def test_nobody_hears_a_muted_player_even_after_a_restart_or_a_load(server):
    bo = await server.join("Bo")
    await bo.types("/save")
    await (await appoint(server, "Ada")).types("/mute Bo shouting")
    await bo.hears("You are muted. Reason: shouting")
    await server.restart()
    ada, bo = await server.join("Ada", "connect"), await server.join("Bo", "connect")
    await bo.types("/load")
    await bo.types("alias yo say marmalade")
    for line in ("say marmalade", "tell ada marmalade", ":marmalade", "chat marmalade", "whisper ada marmalade", "yo"):
        assert "no other player heard" in await bo.types(line)
    assert "marmalade" not in await ada.types("/unmute bo")
    await bo.hears("no longer muted")
    await bo.types("say sorry")
    await ada.hears('Bo says, "sorry"')


async def test_a_mute_runs_out(server):
    ada, bo = await appoint(server, "Ada"), await server.join("Bo")
    assert "Bo is muted until" in await ada.types("/mute bo 1s")
    await bo.hears("You are no longer muted")
    assert "Nobody is banned or muted" in await ada.types("/bans")


async def test_a_ban_holds_over_telnet_and_ssh_until_it_is_lifted(db_url, serve):
    server = await serve(db=db_url, ssh_port=free_port())
    key, ada, bo = asyncssh.generate_private_key("ssh-ed25519"), await appoint(server, "Ada"), await server.join("Bo")
    await bo.types(f"/key add {key.export_public_key().decode().strip()}")
    await ada.types("/ban Bo 7d spam")
    assert "You are banned from this game until" in await bo.last_words()
    await server.restart()
    assert "Reason: spam" in (await server.join("Bo", "connect")).arrival
    options = {"known_hosts": None, "config": None, "agent_path": None, "client_keys": [key]}
    async with asyncssh.connect("127.0.0.1", server.settings["ssh_port"], username="Bo", **options) as link:
        assert "You are banned" in (await link.run()).stdout
    assert not server.game.players
    await (await server.join("Ada", "connect")).types("/unban bo")
    assert "The Quay" in (await server.join("Bo", "connect")).arrival


async def test_a_banned_address_lets_in_only_admins(server):
    ada, bo, guest = await appoint(server, "Ada"), await server.join("Bo"), await server.connect()
    await guest.types("guest")
    for whom in ("127.0.0.1", "127.0.0.0/8", "guest1"):
        assert "your own address" in await ada.types(f"/ban {whom}")
    assert await admin_command(server, "ban", "127.0.0.9/24") == (0, "127.0.0.0/24 is banned.")
    for player in (bo, guest):
        assert "You are banned" in await player.last_words()
    for line in ("guest", f"create Cy {PASSWORD}", f"connect Bo {PASSWORD}"):
        assert "You are banned" in await (await server.connect()).types(line)
    assert "ban: 127.0.0.0/24." in await (await server.join("Ada", "connect")).types("/bans")


@pytest.mark.parametrize(
    ("banned", "address", "is_out"),
    [
        ("203.0.113.7", "203.0.113.7", True),
        ("203.0.113.7", "::ffff:203.0.113.7", True),
        ("203.0.113.7", "203.0.113.8", False),
        ("2001:db8::1", "2001:DB8::ffff", True),
        ("2001:db8::1", "2001:db8:0:1::1", False),
        ("2001:db8::/32", "2001:db8:0:1::1", True),
        ("2001:db8::1/128", "2001:db8::1", True),
        ("0.0.0.0/0", "terminal", False),
    ],
)
def test_which_addresses_a_ban_covers(banned, address, is_out):
    assert bool(Bans([Sanction("ban", str(network_of(banned)), banned)]).on("@bo", address)) == is_out


async def test_orders_that_make_no_sense_change_nothing(server):
    ada = await appoint(server, "Ada")
    await appoint(server, "Cy")
    await server.join("Bo")
    for line, answer in {
        "/ban": "Type: /ban WHO",
        "/ban Bob": "No account is called Bob",
        "/ban Bo 2w": "30m, 12h or 7d",
        "/ban Bo 10 minutes": "30m, 12h or 7d",
        "/mute Bo " + "x" * 201: "at most 200",
        "/unban Bo": "no ban on Bo",
        "/ban Ada": "Ada is an admin",
        "/reset-password Cy": "Cy is an admin",
        "/audit lots": "a number up to 200",
    }.items():
        assert answer in await ada.types(line)
    assert {action for _actor, action, _subject in await audit_log(server)} == {"role"}


async def test_a_reset_password_is_shown_once_and_kept_nowhere(server, caplog):
    caplog.set_level(logging.INFO)
    ada, bo = await appoint(server, "Ada"), await server.join("Bo")
    await server.game.store.accounts.set_ssh_keys("Bo", ["ssh-ed25519 AAAA"])
    assert "my-own-choice" not in await ada.types("/reset-password Bo my-own-choice")
    password = (await ada.types("/reset-password bo")).split("is: ")[1].split()[0]
    assert "reset your password" in await bo.last_words()
    assert "Wrong password" in (await server.join("Bo", "connect")).arrival
    assert "The Quay" in await (await server.connect()).types(f"connect Bo {password}")
    assert (await server.game.store.accounts.find("Bo")).ssh_keys == ()
    assert "Ada reset-password Bo" in await ada.types("/audit")
    await server.stop()
    status, said = await admin_command(server, "reset-password", "Ada")
    stored = await asyncio.to_thread(
        lambda: b"".join(path.read_bytes() for path in server.settings["data"].rglob("*") if path.is_file())
    )
    assert status == 0
    for secret in (password, said.split()[-1], "my-own-choice", PASSWORD):
        assert secret.encode() not in stored
        assert secret not in caplog.text + "".join(server.console)


async def test_the_audit_log_keeps_its_newest_entries_one_to_a_line(store, monkeypatch):
    monkeypatch.setattr(audit, "KEPT_ENTRIES", 3)
    for number in range(5):
        await store.audit.note("Zoë", "ban", f"🐀{number}", "one\n2026-01-01 forged\ud800\x1b")
    entries = await store.audit.newest(10)
    assert [str(entry)[20:] for entry in entries] == [f"Zoë ban 🐀{n}: one 2026-01-01 forged" for n in (2, 3, 4)]
    assert await store.audit.after(entries[1].number) == entries[2:]
