"""Runs `mud serve` in a subprocess and talks to it over telnet, for the release checks and the benchmarks."""

from __future__ import annotations

import asyncio
import os
import re
import socket
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

PATIENCE_SECONDS = 120
# Each of pytest-xdist's workers has a block of ports, so that two can't pick one before either listens.
_BLOCK = int(os.environ.get("PYTEST_XDIST_WORKER", "gw-1").removeprefix("gw")) + 1
_ports = (10_000 + _BLOCK % 11 * 2000 + number % 2000 for number in count(os.getpid() * 97))
GO_AHEAD = b"\xff\xf9"
TELNET_COMMAND = re.compile(rb"\xff(?:\xfa.*?\xff\xf0|[\xfb-\xfe].|[\xef-\xf9])", re.DOTALL)
TELNET_OFFER = re.compile(rb"\xff([\xfb\xfd])(.)", re.DOTALL)
WORDS = re.compile(rb"^\s*[^\s(]", re.MULTILINE)
REFUSAL = {b"\xfb": b"\xff\xfe", b"\xfd": b"\xff\xfc"}


def free_port() -> int:
    """A free port below the ephemeral range, so that no outgoing connection takes it before the server does."""
    while True:
        with suppress(OSError), socket.create_server(("127.0.0.1", next(_ports))) as probe:
            return int(probe.getsockname()[1])


def plain_environment() -> dict[str, str]:
    """The environment without MUD_* variables, which might name a real database."""
    return {name: value for name, value in os.environ.items() if not name.startswith("MUD_")}


class ServerProcess:
    """`mud serve` on the folder's `world` and `data`, with no models unless `flags` name some."""

    def __init__(self, folder: Path, db: str | None = None, flags: Sequence[str] = ()) -> None:
        self.folder = folder
        self.log = folder / "server.log"
        self.port = 0
        self._db = db
        self._flags = flags
        self._process: subprocess.Popen[bytes] | None = None

    @property
    def pid(self) -> int:
        assert self._process
        return self._process.pid

    async def start(self) -> None:
        self.port = free_port()
        flags = f"--world world --data data --telnet-port {self.port} --ssh-port 0 --web-port 0"
        flags += " --narrator off --embedder off"
        with self.log.open("w") as log:
            self._process = subprocess.Popen(
                [sys.executable, "-m", "mud", "serve", "--no-throttle", *flags.split(), *self._flags],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd=self.folder,
                env=plain_environment() | ({"MUD_DB": self._db} if self._db else {}),
            )
        async with asyncio.timeout(PATIENCE_SECONDS):
            while "Ready" not in self.log.read_text():
                if self._process.poll() is not None:
                    raise SystemExit(f"The server did not start:\n{self.log.read_text()}")
                await asyncio.sleep(0.01)

    def stop(self) -> None:
        if self._process:
            self._process.terminate()
            self._process.wait(PATIENCE_SECONDS)

    def kill(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()


class TelnetClient:
    """A telnet player who refuses every option, and reads each answer up to its prompt."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader = reader
        self._writer = writer
        self.first_words_at = 0.0  # Of the last answer, on the monotonic clock. A note in brackets does not count.

    @staticmethod
    async def enter(port: int, login: str) -> TelnetClient:
        client = TelnetClient(*await asyncio.open_connection("127.0.0.1", port))
        await client._answer()
        await client.types(login)
        return client

    async def types(self, line: str) -> str:
        """Send a line, and return the answer as one line. Raises `ConnectionError` if the server dies first."""
        self._writer.write(line.encode() + b"\r\n")
        return await self._answer()

    def close(self) -> None:
        self._writer.transport.abort()

    async def _answer(self) -> str:
        data, self.first_words_at = b"", 0.0
        async with asyncio.timeout(PATIENCE_SECONDS):
            while GO_AHEAD not in data:
                if not (more := await self._reader.read(65536)):
                    raise ConnectionResetError
                data += more
                if not self.first_words_at and WORDS.search(data):
                    self.first_words_at = time.monotonic()
                for verb, option in TELNET_OFFER.findall(more):
                    self._writer.write(REFUSAL[verb] + option)
        return " ".join(TELNET_COMMAND.sub(b"", data).decode(errors="replace").split())
