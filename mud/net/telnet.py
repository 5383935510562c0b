"""Telnet. The client edits and echoes its own line, as MUD clients and netcat expect."""

import asyncio
import codecs
import socket
from collections.abc import Sequence
from typing import Any, cast

from telnetlib3.server_base import BaseServer
from telnetlib3.stream_reader import TelnetReader
from telnetlib3.stream_writer import TelnetWriter
from telnetlib3.telopt import BINARY, CHARSET, CMD_EOR, DO, ECHO, EOR, GA, IAC, LOGOUT, NAWS, SGA, TM, WILL, WONT

from mud.engine.player_settings import PlayerSettings
from mud.net.display import Display
from mud.net.lines import LineFeed
from mud.session.connection import Line, Prompt
from mud.session.game import Game
from mud.session.limits import MOST_UNREAD_BYTES, Allowance
from mud.session.session import Session

NEGOTIATION_SECONDS = 0.3  # netcat never answers, and still has to be greeted.
LINGER_SECONDS = 5
BACKLOG = 1024
# Commands are parsed a byte at a time, so a flood of them would hold everyone up.
COMMAND_BYTES_AT_ONCE = 16_384
COMMAND_BYTES_PER_SECOND = 1024
CHARSETS = ("UTF-8", "ISO-8859-1", "ISO-8859-15", "WINDOWS-1252", "GBK", "BIG5", "US-ASCII")

_EVERY_OPTION = {bytes([code]) for code in range(256)}
_NEVER_OURS = _EVERY_OPTION - {BINARY, CHARSET, EOR, LOGOUT, SGA, TM}
_NEVER_OURS_BUT_ECHO = _NEVER_OURS - {ECHO}
_NEVER_THEIRS = _EVERY_OPTION - {BINARY, CHARSET, NAWS, SGA}


async def listen_for_telnet(game: Game, host: str, port: int) -> asyncio.Server:
    loop = asyncio.get_running_loop()
    return await loop.create_server(lambda: TelnetConnection(game), host, port, backlog=BACKLOG)


class _Typed(TelnetReader):
    """Collects the bytes between telnet commands, without a stream reader's task switches."""

    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[bytes] = []

    def feed_data(self, data: bytes) -> None:
        self.pieces.append(data)


class TelnetConnection(BaseServer):
    reader: _Typed
    writer: TelnetWriter

    def __init__(self, game: Game) -> None:
        super().__init__(encoding=False, connect_maxwait=NEGOTIATION_SECONDS, reader_factory=_Typed)
        self.address = ""
        self._display = Display()
        self.is_piped = False
        self._game = game
        self._session: Session | None = None
        self._command_bytes = Allowance(COMMAND_BYTES_AT_ONCE, COMMAND_BYTES_PER_SECOND)
        self._is_mid_line = False
        self._is_hiding = False
        self._use_charset("UTF-8")

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._socket = cast(asyncio.Transport, transport)
        self.address = (transport.get_extra_info("peername") or [""])[0]
        # Otherwise a link that died in silence would keep its character in the world for ever.
        transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        self.writer.slc_simulated = False  # Otherwise every byte of text is inspected in Python.
        self.writer.always_wont = _NEVER_OURS
        self.writer.always_dont = _NEVER_THEIRS
        self.writer.set_ext_callback(NAWS, self._resize)
        self.writer.set_ext_callback(CHARSET, self._use_charset)
        self.writer.set_ext_offer_callback(CHARSET, lambda: list(CHARSETS))
        self.writer.set_ext_send_callback(CHARSET, self._choose_charset)
        if not self._game.throttle.admit(self.address):
            self.send([Line(self._game.too_many_connections())], None)
            self.close()
            return
        self._session = Session(self._game, self)
        self._lines = LineFeed(self._session, self._socket.pause_reading, self._socket.resume_reading)

    def begin_negotiation(self) -> None:
        super().begin_negotiation()
        self.writer.iac(DO, NAWS)
        self.writer.iac(WILL, EOR)
        self.writer.iac(WILL, CHARSET)

    def begin_shell(self, future: asyncio.Future[None]) -> None:
        if self._session and not future.cancelled():
            self._session.start()

    def data_received(self, data: bytes) -> None:
        had_charset = self.writer.local_option.enabled(CHARSET)
        for start in range(0, len(data), COMMAND_BYTES_AT_ONCE):
            piece = data[start : start + COMMAND_BYTES_AT_ONCE]
            super().data_received(piece)
            typed = b"".join(self.reader.pieces)
            self.reader.pieces.clear()
            if len(typed) < len(piece) and self._command_bytes.spend(len(piece) - len(typed)):
                self._socket.abort()
            if self._socket.is_closing():
                return
            if not self._is_hiding and (b"\n" in typed or b"\r" in typed):
                self._is_mid_line = False  # The client has echoed its own Enter.
            self._lines.feed(self._decoder.decode(typed))
        if not had_charset and self.writer.local_option.enabled(CHARSET):
            self.writer.request_charset()

    def eof_received(self) -> Any:
        # `nc -N < script` has said all it will, but is still reading: stay open for the answers.
        self.is_piped = True
        self._lines.finish()
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(None)
        if session := self._session:
            self._session = None
            self._game.throttle.release(self.address)
            session.lose_link()

    def send(self, lines: Sequence[Line], prompt: Prompt | None) -> None:
        text = self._display.text(lines)
        if self._socket.is_closing():
            return
        if self._is_mid_line:
            text = "\n" + text
        self._is_mid_line = prompt is not None
        if prompt:
            self._hide(prompt.hidden)
            text += prompt.words
        data = text.replace("\n", "\r\n").encode(self._charset, "replace").replace(IAC, IAC + IAC)
        self._socket.write(data + self._prompt_mark() if prompt else data)
        if self._socket.get_write_buffer_size() > MOST_UNREAD_BYTES:
            self._socket.abort()

    def adopt(self, settings: PlayerSettings) -> None:
        self._display.settings = settings

    def resume_input(self) -> None:
        self._lines.flow()

    def close(self) -> None:
        self._hide(False)
        self.send((), None)  # The player's shell then starts on a line of its own.
        self._socket.close()
        if self._socket.get_write_buffer_size():
            asyncio.get_running_loop().call_later(LINGER_SECONDS, self._socket.abort)

    def _mccp3_start(self) -> None:
        """telnetlib3 would inflate whatever a client says is compressed, although we never offer that."""
        self._socket.abort()

    def _prompt_mark(self) -> bytes:
        if self.writer.local_option.enabled(EOR):
            return IAC + CMD_EOR
        return b"" if self.writer.local_option.enabled(SGA) else IAC + GA

    def _hide(self, hidden: bool) -> None:
        """A client stops echoing when the server says that it will, and the server then doesn't."""
        if hidden != self._is_hiding:
            self._is_hiding = hidden
            self.writer.always_wont = _NEVER_OURS_BUT_ECHO if hidden else _NEVER_OURS
            self.writer.iac(WILL if hidden else WONT, ECHO)

    def _resize(self, _rows: int, columns: int) -> None:
        self._display.columns = columns

    def _choose_charset(self, offered: list[str]) -> str | None:
        spelling = {name.upper(): name for name in offered}
        chosen = next((spelling[name] for name in CHARSETS if name in spelling), None)
        if chosen:
            self._use_charset(chosen)
        return chosen

    def _use_charset(self, name: str) -> None:
        if name.upper() in CHARSETS:
            self._charset = name
            self._decoder = codecs.getincrementaldecoder(name)("replace")
