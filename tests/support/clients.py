"""Players who connect through real sockets."""

import asyncio
import re

PASSWORD = "tide-and-tallow-9"
TIMEOUT = 20

GO_AHEAD = b"\xff\xf9"
TELNET_COMMAND = re.compile(rb"\xff(?:\xfa.*?\xff\xf0|[\xfb-\xfe].|[\xef-\xf9])", re.DOTALL)
TELNET_OFFER = re.compile(rb"\xff([\xfb\xfd])(.)", re.DOTALL)
COLOUR = re.compile(r"\x1b\[[0-9;]*m")
REFUSAL = {b"\xfb": b"\xff\xfe", b"\xfd": b"\xff\xfc"}  # WILL gets DONT, DO gets WONT


def readable(data):
    text = TELNET_COMMAND.sub(b"", data).decode(errors="replace").replace("\r\n", "\n")
    return text.strip().removesuffix(">").strip()


def subnegotiation(option, payload=b""):
    return b"\xff\xfa" + option + payload.replace(b"\xff", b"\xff\xff") + b"\xff\xf0"


class TelnetPlayer:
    """Refuses every option, or with `negotiates=False` ignores them as netcat does."""

    def __init__(self, reader, writer, negotiates):
        self._reader = reader
        self._writer = writer
        self._negotiates = negotiates
        self._unread = b""
        self._last_answer = ""
        self.received = b""
        self.greeting = ""

    @classmethod
    async def connect(cls, port, negotiates=True):
        return cls(*await asyncio.open_connection("127.0.0.1", port), negotiates)

    def send(self, data):
        """Send bytes as they are, or text as one line, without waiting for an answer."""
        self._last_answer = ""
        self._writer.write(data if isinstance(data, bytes) else data.encode() + b"\r\n")

    async def types(self, line):
        """The answer to a line, without its prompt, after whatever had arrived unasked."""
        self.send(line)
        return await self.answer()

    async def answer(self):
        self._last_answer = readable(await self.until(GO_AHEAD))
        return self._last_answer

    async def hears(self, words):
        """Wait for words, asked for or not, and return the text up to the end of their line."""
        heard = await self.until(words.encode())
        return readable(heard + await self.until(b"\n"))

    async def gets(self, words):
        """Like `hears`, for what a line sets off. Beside a slow commit, that can be ready before the line's prompt."""
        if words not in self._last_answer:
            return await self.hears(words)
        before, _, after = self._last_answer.partition(words)
        rest_of_line, _, self._last_answer = after.partition("\n")
        return before + words + rest_of_line

    async def until(self, mark):
        """The bytes up to and including the mark."""
        while mark not in self._unread:
            assert await self._read(), f"The server hung up before {mark!r}, after {self._unread!r}"
        before, _, self._unread = self._unread.partition(mark)
        return before + mark

    async def last_words(self):
        """Wait for the server to hang up, and return what was not yet read."""
        while await self._read():
            pass
        return readable(self._unread)

    def stop_sending(self):
        self._writer.write_eof()

    def drop_link(self):
        self._writer.transport.abort()

    async def _read(self):
        try:
            data = await asyncio.wait_for(self._reader.read(65536), TIMEOUT)
        except TimeoutError:
            raise AssertionError(f"Nothing more came after {self._unread[-500:]!r}") from None
        except ConnectionError:
            return False
        self._unread += data
        self.received += data
        for verb, option in TELNET_OFFER.findall(data) if self._negotiates else ():
            self._writer.write(REFUSAL[verb] + option)
        return bool(data)


class TelnetServerBase:
    """The base of the tests' servers: it connects telnet players to `port`."""

    def __init__(self):
        self.port = None
        self._players = []

    async def connect(self, negotiates=True, greeted=True):
        player = await TelnetPlayer.connect(self.port, negotiates)
        self._players.append(player)
        if greeted:
            player.greeting = await player.answer()
        return player

    async def join(self, name, how="create"):
        """A player in the world. `how="connect"` returns to an account. `.arrival` is what they first read."""
        player = await self.connect()
        player.arrival = await player.types(f"{how} {name} {PASSWORD}")
        return player

    def drop_players(self):
        while self._players:
            self._players.pop().drop_link()
