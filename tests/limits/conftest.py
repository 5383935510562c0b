"""A real server whose limits come from its mud.toml, and which the system stops if it outgrows its memory or time."""

import asyncio
import itertools
import re
import resource
import shutil
import socket
from contextlib import contextmanager
from pathlib import Path

import pytest

from scripts.dev.server import free_port
from tests.support.browsers import WebClient, until
from tests.support.clients import TelnetPlayer
from tests.support.process import ServerProcess
from tests.support.server import SALTMARSH

SPARE_BYTES = 128 << 20  # A password's hash takes 46 MiB of it.
CPU_SECONDS = 60
LIMITS = """
longest_line = 6000
queued_lines = 10
commands_per_second = 5000
unread_bytes = 600_000
telnet_command_bytes = 2048
connections_per_address = 4
failed_logins_per_hour = 3
new_players_per_hour = 3
saves_per_player = 2
marks_per_room = 2
link_dead_seconds = 0
web_proxies = ["127.0.0.1"]
"""
CHALK = "interactions:\n" + "".join(
    f"  chalk_{shape}: {{in: quay, means: draw, commands: [chalk {shape}], do: [mark: A {shape} is chalked.]}}\n"
    for shape in ("ring", "star", "cross")
)


class CappedServer(ServerProcess):
    def __init__(self, folder, limits):
        world = shutil.copytree(SALTMARSH, folder / "world")
        (world / "areas" / "chalk.yaml").write_text(CHALK)
        (folder / "mud.toml").write_text(limits)
        super().__init__(folder, world=world, no_throttle=None, ssh_port=free_port(), web_port=free_port())
        self.web = f"http://127.0.0.1:{self.settings['web_port']}"
        self._numbers = itertools.count(2)

    def cap(self):
        used = int(re.search(r"VmData:\s*(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())[1]) << 10
        resource.prlimit(self.process.pid, resource.RLIMIT_DATA, (used + SPARE_BYTES,) * 2)
        resource.prlimit(self.process.pid, resource.RLIMIT_CPU, (CPU_SECONDS,) * 2)

    def new_address(self):
        """All of 127/8 is this machine, so each test can have allowances of its own."""
        return f"127.0.0.{next(self._numbers)}"

    async def dial(self, address, port=None):
        link = socket.socket()
        link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 8192)  # So that unread output soon backs up.
        link.bind((address, 0))
        link.connect(("127.0.0.1", port or self.port))
        reader, writer = await asyncio.open_connection(sock=link)
        player = TelnetPlayer(reader, writer, negotiates=True)
        player.writer = writer
        self._players.append(player)
        return player

    async def greeted(self, address):
        player = await self.dial(address)
        await player.answer()
        return player

    async def entered(self, address, login="guest"):
        player = await self.greeted(address)
        assert "The Quay" in await player.types(login)
        return player

    async def logs_limit(self, limit, address):
        await until(lambda: f"limit={limit} address={address}" in self.console)

    async def warm_up(self):
        """Libraries that load at first use are no part of what a client costs."""
        await self.start()
        await (await self.dial("127.0.0.1", self.settings["ssh_port"])).until(b"SSH-2.0")
        browser = await WebClient(self.web, {}).join("Warm")
        await browser.close()
        self.drop_players()


@contextmanager
def running(folder, limits):
    if not hasattr(resource, "prlimit"):
        pytest.skip("Only Linux can cap another process.")
    server = CappedServer(folder, limits)
    try:
        asyncio.run(server.warm_up())
        server.cap()
        yield server
    finally:
        server.kill()


@pytest.fixture(scope="package")
def generous(tmp_path_factory):
    with running(tmp_path_factory.mktemp("capped"), LIMITS) as server:
        yield server


@pytest.fixture(scope="package")
def impatient(tmp_path_factory):
    with running(
        tmp_path_factory.mktemp("capped"), "login_seconds = 1\ncommands_per_second = 0.01\nqueued_lines = 5"
    ) as server:
        yield server


@pytest.fixture
async def server(generous):
    """Whatever a test does to it, a player from elsewhere can still play afterwards, and no fault is logged."""
    bystander = await generous.entered(generous.new_address())
    yield generous
    assert "Exits" in await bystander.types("look")
    generous.drop_players()
    assert "ERROR" not in generous.console


@pytest.fixture
def address(generous):
    return generous.new_address()


@pytest.fixture
async def browser(server, address):
    caller = await WebClient(server.web, {"X-Forwarded-For": address}).join(way="guest")
    yield caller
    await caller.close()
