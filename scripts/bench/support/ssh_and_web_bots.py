"""Bots that play as the telnet ones do, over SSH with a terminal and over the browser's WebSocket."""

import asyncio
import socket
from contextlib import suppress

import aiohttp
import asyncssh

from scripts.bench.support.bots import COLOUR, Bot
from scripts.bench.support.halls import PASSWORD


class SshBot(Bot):
    """A player in a terminal. The prompt is redrawn whenever text arrives, so it waits for the expected words."""

    _shell: asyncssh.SSHClientProcess[bytes]

    async def enter(self, port: int, is_guest: bool) -> None:
        self._ssh = await self._open("play" if is_guest else self.name, PASSWORD, port)
        self._shell = await self._ssh.create_process(term_type="xterm", term_size=(200, 50), encoding=None)
        self._unread = b""
        await self._read_past("> ")
        if is_guest:
            await self.types("guest", "porch")

    async def fail_to_log_in(self, port: int) -> None:
        with suppress(asyncssh.PermissionDenied):
            await self._open(self.name, "not-the-password", port)
            raise SystemExit(f"{self.name} got in with a wrong password")

    async def types(self, line: str, expected: str = "") -> bytes:
        self.send(line)
        await self._read_past(line.lower())  # The echo.
        return await self._read_past(expected or "> ")

    def send(self, line: str) -> None:
        self._shell.stdin.write(line.encode() + b"\r")

    def hang_up(self) -> None:
        self._ssh.abort()

    async def _open(self, name: str, password: str, port: int) -> asyncssh.SSHClientConnection:
        return await asyncssh.connect(
            "127.0.0.1",
            port,
            username=name,
            password=password,
            known_hosts=None,
            client_keys=None,
            agent_path=None,
            config=None,
        )

    async def _read_past(self, words: str) -> bytes:
        while words.encode() not in (text := COLOUR.sub(b"", self._unread).lower()):
            if not (more := await self._shell.stdout.read(65_536)):
                raise SystemExit(f"The server hung up on {self.name} before {words!r}, after {text[-400:]!r}")
            self._unread += more
        before, found, self._unread = text.partition(words.encode())
        return before + found


class WebBot(Bot):
    """A player who speaks the page's protocol. Call `close` after each visit."""

    async def enter(self, port: int, is_guest: bool) -> None:
        if (status := await self._sign_in(port, "guest" if is_guest else "connect", PASSWORD)) != 200:
            raise SystemExit(f"{self.name} was refused with HTTP {status}")
        self._socket = await self._http.ws_connect("/api/play")
        await self.answer()

    async def fail_to_log_in(self, port: int) -> None:
        if (status := await self._sign_in(port, "connect", "not-the-password")) != 403:
            raise SystemExit(f"{self.name}'s wrong password got HTTP {status}")
        await self.close()

    def send(self, line: str) -> None:
        self._sending = asyncio.create_task(self._socket.send_str(line))

    async def answer(self) -> bytes:
        lines: list[str] = []
        while (frame := await self._socket.receive_json())["type"] != "prompt" or frame["is_busy"]:
            if frame["type"] == "passage" and frame["kind"] != "typed":
                lines += (line["words"] + "\r\n" for line in frame["lines"])
        return "".join(lines).lower().encode()

    def hang_up(self) -> None:
        if link := self._socket.get_extra_info("socket"):
            with suppress(OSError):  # The server may have closed it first.
                link.shutdown(socket.SHUT_RDWR)

    async def close(self) -> None:
        await self._http.close()

    async def _sign_in(self, port: int, way: str, password: str) -> int:
        url = f"http://127.0.0.1:{port}"
        jar = aiohttp.CookieJar(unsafe=True)  # It keeps no cookies from an IP address otherwise.
        self._http = aiohttp.ClientSession(url, cookie_jar=jar, headers={"Origin": url})
        form = {"way": way, "name": self.name, "password": password}
        async with self._http.post("/api/sign-in", json=form) as response:
            return response.status
