"""A visit leaves nothing in RAM. The garbage collector is off, since a busy server's full collections are far apart."""

import asyncio
import gc
import socket
from collections import Counter
from contextlib import suppress

import aiohttp
import asyncssh
import pytest

from mud.narrator.narrator import THINKING
from mud.net.ssh import shell
from scripts.dev.server import free_port
from tests.support.clients import PASSWORD, TIMEOUT
from tests.support.scripted_model import Answer, ScriptedModel, action

# What a visit makes on the server's side. The clients share this process, so their classes are left out.
WATCHED = {
    *("Session", "Player", "Identity", "Preferences", "Denied", "Narration", "CharacterMemory", "Memory", "Log"),
    *("LogContents", "SaveManager", "TelnetConnection", "Negotiation", "SshConnection", "SSHServerConnection"),
    *("SSHServerChannel", "BrowserConnection", "WebSocketResponse", "_ThrottledHandler", "HTTPForbidden"),
}
IDEA, STALLED = "I pocket that little stone", "I ponder the weather"


def census():
    return Counter(name for each in gc.get_objects() if (name := type(each).__name__) in WATCHED)


@pytest.fixture
async def model():
    async with ScriptedModel() as scripted:
        yield scripted


@pytest.fixture
async def server(site, model, monkeypatch):
    monkeypatch.setattr(shell, "LINGER_SECONDS", 0.1)
    narrator = {"narrator": "api", "llm_url": model.url, "llm_model": "scripted"}
    server = await site(ssh_port=free_port(), link_dead_seconds=1, **narrator)
    ada = await server.join("Ada")
    ada.send(b"/quit\r\n")
    await ada.last_words()
    await asyncio.gather(*(session.ended() for session in server.game.sessions))
    gc.collect()
    gc.disable()
    server.before = census()
    yield server
    gc.enable()


async def left_behind(server, **allowed):
    """What is still in RAM once links have lingered and timers have run out."""
    for _ in range(10 * int(TIMEOUT)):
        await asyncio.sleep(0.1)
        if not server.game.players and not (census() - server.before - Counter(allowed)):
            break
    return dict(census() - server.before - Counter(allowed))


class Telnet:
    async def enter(self, server, name):
        self._player = await (server.join(name, "connect") if name else server.connect())
        if not name:
            await self._player.types("guest")

    async def fail_to_log_in(self, server):
        self._player = await server.connect()
        assert "Wrong password" in await self._player.types("connect Ada not-the-password")
        await self.hang_up()

    async def types(self, line, expected):
        self._player.send(line.encode() + b"\r\n")
        await self._player.hears(expected)

    async def hang_up(self):
        self._player.drop_link()


class Ssh:
    async def enter(self, server, name):
        self._link = await self._connect(server, name or "play", PASSWORD)
        self._shell = await self._link.create_process(term_type="xterm", term_size=(200, 50))
        await self.types("look" if name else "guest", "The Quay")

    async def fail_to_log_in(self, server):
        with pytest.raises(asyncssh.PermissionDenied):
            await self._connect(server, "Ada", "not-the-password")

    async def types(self, line, expected):
        self._shell.stdin.write(line + "\r")
        await asyncio.wait_for(self._shell.stdout.readuntil(expected), TIMEOUT)

    async def hang_up(self):
        self._link.abort()

    def _connect(self, server, name, password):
        nothing_of_the_users = {"client_keys": None, "known_hosts": None, "config": None, "agent_path": None}
        port = server.settings["ssh_port"]
        return asyncssh.connect("127.0.0.1", port, username=name, password=password, **nothing_of_the_users)


class Web:
    def __init__(self, web_client):
        self._make_client = web_client

    async def enter(self, server, name):
        self._client = await self._make_client(server).join(name, "connect" if name else "guest")

    async def fail_to_log_in(self, server):
        client = self._make_client(server)
        form = {"way": "connect", "name": "Ada", "password": "not-the-password"}
        assert (await client.post("/api/sign-in", form)).status == 403
        await client.close()

    async def types(self, line, expected):
        await self._client.socket.send_str(line)
        await self._client.hears(expected)

    async def hang_up(self):
        if (link := self._client.socket.get_extra_info("socket")) and link.fileno() >= 0:
            link.shutdown(socket.SHUT_RDWR)
        with suppress(aiohttp.ClientError):
            await self._client.close()


@pytest.fixture(params=["telnet", "ssh", "web"])
def visitor(request, web_client):
    return {"telnet": Telnet(), "ssh": Ssh(), "web": Web(web_client)}[request.param]


@pytest.mark.parametrize(("name", "leaving"), [("", "/quit"), ("", "hang up"), ("Ada", "/stop"), ("Ada", "in a turn")])
async def test_a_visit_leaves_nothing_behind(server, model, visitor, name, leaving):
    has_hung_up = asyncio.Event()

    async def answer_too_late(_request):
        await has_hung_up.wait()
        return "Gulls wheel."

    await visitor.enter(server, name)
    await visitor.types("/save visit", "Saved")
    model.replies = [action("take pebble"), "It is cold and smooth."]
    await visitor.types(IDEA, "cold and smooth")
    await visitor.types("/load visit", "Loaded")
    assert {"Session", "Player", "CharacterMemory"} <= set(census() - server.before)
    if leaving == "/quit":
        await visitor.types("/quit", "Goodbye")
    elif leaving == "/stop":
        model.replies = [Answer("Gulls wheel. And", stall=True)]
        await visitor.types(STALLED, "Gulls wheel.")
        await visitor.types("/stop", "Stopped")
    elif leaving == "in a turn":
        model.script = answer_too_late
        await visitor.types(STALLED, str(THINKING))
    await visitor.hang_up()
    has_hung_up.set()
    is_still_signed_in = bool(name) and isinstance(visitor, Web)
    assert await left_behind(server, Identity=int(is_still_signed_in)) == {}
    assert len(server.game.narrator.budgets._ledger.payers) == (1 if name else 0)


async def test_a_failed_login_leaves_nothing_behind(server, visitor):
    await visitor.fail_to_log_in(server)
    assert await left_behind(server) == {}


async def test_guests_names_are_not_kept(server):
    async def visit():
        guest = await server.connect()
        await guest.types("guest")
        await guest.types("examine me")
        await guest.types("take nonesuch")
        guest.drop_link()
        assert await left_behind(server) == {}
        return sum(type(each).__name__ in ("Character", "Names") for each in gc.get_objects())

    assert await visit() == await visit()
