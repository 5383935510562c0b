"""The telnet listener and connection. The client edits and echoes its own line, as MUD clients and netcat expect."""

import asyncio
import codecs
import socket
from collections.abc import Sequence
from typing import Any, cast

from telnetlib3.server_base import BaseServer
from telnetlib3.telopt import CMD_EOR, EOR, GA, IAC, SGA

from mud.engine.player_settings import PlayerSettings
from mud.net.display import Display
from mud.net.line_input import LineInput
from mud.net.telnet.mssp import ServerInfo
from mud.net.telnet.negotiation import Negotiation, TextReader
from mud.net.telnet.options import TelnetOptions
from mud.session.connection import InputPrompt, Line
from mud.session.game import Game
from mud.session.limits import TokenBucket, log_limit
from mud.session.session import Session

NEGOTIATION_SECONDS = 0.3  # netcat never answers, and still has to be greeted.
BACKLOG = 1024
# Commands are parsed a byte at a time, so a flood of them would hold everyone up.
SECONDS_TO_EARN_COMMAND_BYTES = 16


async def listen_for_telnet(game: Game, host: str, port: int, tls_port: int = 0) -> asyncio.Server:
    info = ServerInfo(game, {"PORT": port, "SSL": tls_port})
    loop = asyncio.get_running_loop()
    return await loop.create_server(lambda: TelnetConnection(info), host, port, backlog=BACKLOG)


class TelnetConnection(BaseServer):
    """One telnet client as a `Connection`."""

    reader: TextReader
    writer: Negotiation

    def __init__(self, info: ServerInfo) -> None:
        super().__init__(
            encoding=False, connect_maxwait=NEGOTIATION_SECONDS, reader_factory=TextReader, writer_factory=Negotiation
        )
        self.address = ""
        self.is_piped = False
        self.limits = info.game.limits
        self._info = info
        self._session = Session(info.game, self)
        self._display = Display(self._show, self._session.render)
        burst = self.limits.telnet_command_bytes
        self._command_bytes = TokenBucket(burst, burst / SECONDS_TO_EARN_COMMAND_BYTES)
        self._is_admitted = False
        self._is_mid_line = False
        self._decoding = ""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        game, self._socket = self._info.game, cast(asyncio.Transport, transport)
        self.address = (transport.get_extra_info("peername") or [""])[0]
        # Otherwise a link that died in silence would keep its character in the world for ever.
        transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        self._options = TelnetOptions(self.writer, self._display, self._session, self._info.encoded)
        self.writer.options = self._options
        self._lines = LineInput(self._session, self._display, self._socket.pause_reading, self._socket.resume_reading)
        self._is_admitted = self._admit()
        if not self._is_admitted:
            self.send([Line(game.too_many_connections())], None)
            self.close()

    def begin_negotiation(self) -> None:
        if self._is_admitted:
            super().begin_negotiation()
            self.writer.begin()

    def begin_shell(self, future: asyncio.Future[None]) -> None:
        if self._is_admitted and not future.cancelled():
            self._session.start()

    def data_received(self, data: bytes) -> None:
        if IAC not in data and not self.writer.is_oob:
            self._receive_text(data)
            return
        for start in range(0, len(data), self.limits.telnet_command_bytes):
            piece = data[start : start + self.limits.telnet_command_bytes]
            super().data_received(piece)
            typed = b"".join(self.reader.pieces)
            self.reader.pieces.clear()
            if self._command_bytes.spend(len(piece) - len(typed)):
                log_limit("telnet_command_bytes", self.address)
                self._socket.abort()
            if self._socket.is_closing():
                return
            self._receive_text(typed)

    def eof_received(self) -> Any:
        # `nc -N < script` has said all it will, but is still reading: stay open for the answers, as TLS can't.
        self.is_piped = True
        self._lines.finish()
        return self._socket.can_write_eof()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._closing:  # telnetlib3's writer calls this again as it closes.
            return
        super().connection_lost(None)
        self.writer.output.closed()
        if self._is_admitted:
            self._is_admitted = False
            self._info.game.throttle.release(self.address)
            self._session.lose_link()
        self._session.when_over(self._release)

    def send(self, lines: Sequence[Line], prompt: InputPrompt | None) -> None:
        self._display.send(lines, prompt)

    def apply_settings(self, settings: PlayerSettings) -> None:
        self._display.apply_settings(settings, is_piped=self.is_piped)

    def resume_input(self) -> None:
        self._lines.flow()

    def close(self) -> None:
        self._display.stop_paging()
        if self.writer.is_hiding:
            self.writer.set_input_hidden(False)
        self._show("", None)  # The player's shell then starts on a line of its own.
        self._options.say_goodbye()
        self.writer.output.close()

    def _release(self) -> None:
        self._display.detach()
        self.writer.release()
        del self._session, self._lines, self._options

    def _admit(self) -> bool:
        return self._info.game.throttle.admit(self.address)

    def _receive_text(self, typed: bytes) -> None:
        if not self.writer.is_hiding and (b"\n" in typed or b"\r" in typed):
            self._is_mid_line = False  # The client has echoed its own Enter.
        if self._decoding != self._display.charset:
            self._decoding = self._display.charset
            self._decoder = codecs.getincrementaldecoder(self._decoding)("replace")
        self._lines.feed(self._decoder.decode(typed))

    def _show(self, text: str, prompt: InputPrompt | None) -> None:
        if self._is_mid_line:
            text = "\n" + text
        self._is_mid_line = prompt is not None
        if prompt:
            if prompt.hidden != self.writer.is_hiding:
                self.writer.set_input_hidden(prompt.hidden)
            text += prompt.words
        data = text.replace("\n", "\r\n").encode(self._display.charset, "replace").replace(IAC, IAC + IAC)
        self.writer.output.write(data + self._prompt_mark() if prompt else data)

    def _prompt_mark(self) -> bytes:
        agreed = self.writer.local_option
        return IAC + CMD_EOR if agreed.get(EOR) else b"" if agreed.get(SGA) else IAC + GA
