import asyncssh
import pytest

from mud.session.admin import moderation
from scripts.dev.server import free_port
from tests.support.clients import PASSWORD
from tests.support.invitations import code_in, invite
from tests.support.staff import admin_command, appoint

NEW = "rope and resin 7"


async def reset_code(server, name):
    return code_in((await admin_command(server, "reset-link", name))[1])


async def test_a_player_chooses_a_new_password_once(site, web_client, db_url):
    server = await site(db=db_url)
    ada, tab = await appoint(server, "Ada"), await web_client(server).sign_in("Bo")
    bo = await server.join("Bo", "connect")
    await server.game.store.accounts.set_ssh_keys("Bo", ["ssh-ed25519 AAAA"])
    assert "my-own-choice" not in await ada.types("/reset-link Bo my-own-choice")
    code = code_in(await ada.types("/reset-link bo"))
    assert "reset your password" in await bo.last_words()
    assert (await tab.json("/api/visit"))["visitor"] is None
    assert "Wrong password" in (await server.join("Bo", "connect")).arrival
    assert (await server.game.store.accounts.find("Bo")).ssh_keys == ()

    await server.restart(registration="closed")
    rivals = [await server.connect(), await server.connect()]
    for rival in rivals:
        assert "a new password for Bo" in await rival.types(code.upper())
        assert "6 to 200" in await rival.types("abc")
        await rival.types(NEW)
    for rival in rivals:
        rival.send(NEW)
    assert sorted(["no longer works" in await rival.answer() for rival in rivals]) == [False, True]
    assert "The Quay" in await (await server.connect()).types(f"connect Bo {NEW}")
    audit = (await admin_command(server, "audit"))[1]
    assert [line[20:] for line in audit.splitlines()[1:]] == ["Ada reset-link Bo", "Bo new-password"]


@pytest.mark.parametrize("lines", [["connect bo {code}"], ["Bo", "{code}"]])
async def test_the_code_may_be_typed_in_place_of_the_password(serve, lines):
    server = await serve()
    await server.join("Ada")
    await server.join("Bo")
    code, bo = await reset_code(server, "Bo"), await server.connect()
    assert "Wrong password for Ada" in await bo.types(f"connect Ada {code}")
    for line in (*lines, NEW, NEW):
        await bo.types(line.format(code=code))
    await server.game.enforcer.catch_up()
    assert "You: Bo" in await bo.types("/status")


async def test_the_code_as_an_ssh_password_leads_only_to_choosing_a_new_one(serve):
    server = await serve(ssh_port=free_port())
    await server.join("Ada")
    await server.join("Bo")
    code = await reset_code(server, "Bo")

    async def by_ssh(name, password, typed=""):
        options = {"known_hosts": None, "config": None, "agent_path": None, "client_keys": None}
        port = server.settings["ssh_port"]
        async with asyncssh.connect("127.0.0.1", port, username=name, password=password, **options) as link:
            return (await link.run(input=f"{typed}\n")).stdout

    with pytest.raises(asyncssh.PermissionDenied):
        await by_ssh("Ada", code)
    assert "The Quay" not in await by_ssh("Bo", code, "\nlook")
    assert "The Quay" in await by_ssh("Bo", code, f"{NEW}\n{NEW}")
    assert "The Quay" in await by_ssh("Bo", NEW)
    with pytest.raises(asyncssh.PermissionDenied):
        await by_ssh("Bo", code)


async def test_only_the_console_resets_an_admin(serve):
    server = await serve()
    ada = await appoint(server, "Ada")
    await appoint(server, "Cy")
    assert "Cy is an admin" in await ada.types("/reset-link Cy")
    assert "No account is called Di" in await ada.types("/reset-link Di")
    await server.stop()
    code = await reset_code(server, "Cy")
    await server.start()
    assert "a new password for Cy" in await (await server.connect()).types(code)


async def test_a_code_ends_with_time_another_reset_or_its_account(serve, monkeypatch):
    server = await serve()
    await server.join("Bo")

    async def works(code):
        return "a new password for Bo" in await (await server.connect()).types(code)

    first, second = await reset_code(server, "Bo"), await reset_code(server, "Bo")
    assert [await works(first), await works(second)] == [False, True]
    await admin_command(server, "reset-password", "Bo")
    assert not await works(second)
    third = await reset_code(server, "Bo")
    await server.game.enforcer.catch_up()
    await server.game.store.accounts.delete("Bo")
    await server.join("Bo")
    assert not await works(third)
    monkeypatch.setattr(moderation, "RESET_HOURS", 0)
    assert not await works(await reset_code(server, "Bo"))


async def test_a_code_lifts_no_ban_and_does_only_its_own_job(site, web_client):
    server = await site()
    await server.join("Bo")
    await server.restart(registration="invite")
    reset, invitation = await reset_code(server, "Bo"), await invite(server)
    await admin_command(server, "ban", "Bo")
    await server.game.enforcer.catch_up()
    for way, code, refusal in [
        ("create", reset, "not an invitation"),
        ("reset", invitation, "does not reset"),
        ("reset", "", "code is wrong"),
        ("reset", reset, "You are banned"),
    ]:
        form = {"way": way, "name": "Cy", "password": PASSWORD, "code": code}
        assert refusal in await (await web_client(server).post("/api/sign-in", form)).text()
