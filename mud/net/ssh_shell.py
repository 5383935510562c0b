"""An SSH shell as a connection. With a terminal, the server edits the line, and redraws it when text arrives."""

import asyncio
import re
from collections.abc import Callable, Sequence
from typing import cast

import asyncssh
from asyncssh.editor import SSHLineEditor

from mud.engine.player_settings import PlayerSettings
from mud.net.display import Display
from mud.net.lines import LineFeed
from mud.session.connection import Line, Prompt
from mud.session.game import Game
from mud.session.identity import Identity
from mud.session.limits import LONGEST_LINE, MOST_UNREAD_BYTES
from mud.session.passwords import login_words
from mud.session.session import Session

HISTORY_LINES = 100
LINGER_SECONDS = 5
ERASE_PROMPT = "\r\x1b[K"

_REST_OF_LINE_ENDING = re.compile("(?<=\r)[\n\0]")


class _Editor(SSHLineEditor):
    def forget_last_line(self) -> None:
        del self._history[-1:]
        self._history_index = len(self._history)


class _EditedLines(asyncssh.SSHServerSession[str]):
    """Takes what the editor makes of the keys."""

    def __init__(self, connection: "SshConnection") -> None:
        self._connection = connection

    def data_received(self, data: str, datatype: asyncssh.DataType) -> None:
        self._connection.enter(data)

    def soft_eof_received(self) -> None:
        self._connection.eof_received()

    def break_received(self, msec: int) -> bool:
        self._connection.clear_line()
        return True


class SshConnection(asyncssh.SSHServerSession[str]):
    def __init__(self, game: Game, address: str, identity: Identity | None, on_start: Callable[[], None]) -> None:
        self.address = address
        self._display = Display()
        self.is_piped = True
        self._identity = identity
        self._on_start = on_start
        self._session = Session(game, self)
        self._editor: _Editor | None = None
        self._showing: Prompt | None = None
        self._last_key = " "

    def connection_made(self, chan: asyncssh.SSHServerChannel[str]) -> None:
        self._channel = chan
        self._link = cast(asyncssh.SSHServerConnection, chan.get_extra_info("connection"))
        self._lines = LineFeed(self._session, chan.pause_reading, chan.resume_reading)

    def shell_requested(self) -> bool:
        return True

    def session_started(self) -> None:
        if self._channel.get_terminal_type() is not None:
            self.is_piped = False
            self._display.columns = self._channel.get_terminal_size()[0]
            # asyncssh's short list of terminals that can wrap a line lacks most of today's, which all can.
            self._editor = _Editor(
                self._channel, _EditedLines(self), True, HISTORY_LINES, LONGEST_LINE + 1, "xterm", self._display.columns
            )
        self._on_start()
        self._session.start(self._identity)

    def data_received(self, data: str, datatype: asyncssh.DataType) -> None:
        if self._editor is None:
            self.enter(data)
            return
        # The editor would take a pasted CRLF for two lines, and would drop a tab between words.
        keys = _REST_OF_LINE_ENDING.sub("", self._last_key + data)[1:].replace("\t", " ")
        self._last_key = data[-1:] or self._last_key
        self._editor.process_input(keys, datatype)
        self._drop_if_unread()

    def enter(self, text: str) -> None:
        if self._editor:
            self._showing = None
            if login_words(text):
                self._editor.forget_last_line()
        self._lines.feed(text)

    def clear_line(self) -> None:
        if self._editor:
            self._editor.set_input("", 0)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._editor:
            self._display.columns = width
            self._editor.set_width(width)

    def eof_received(self) -> bool:
        self.is_piped = True
        self._lines.finish()
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self._session.lose_link()
        self._hang_up_soon()

    def send(self, lines: Sequence[Line], prompt: Prompt | None) -> None:
        text = self._display.text(lines)
        if self._channel.is_closing():
            return
        if self._editor is None:
            self._channel.write(("\n" if self._showing else "") + text + (prompt.words if prompt else ""))
            self._showing = prompt
        else:
            erase = ERASE_PROMPT if self._showing else ""
            self._showing = prompt or self._showing
            self._editor.set_echo(not (self._showing and self._showing.hidden))
            # The editor finds its column from the last line feed, so the erasure has to come before one.
            self._editor.process_output(erase + (text or "\n" * bool(erase)) + self._prompt_words())
        self._drop_if_unread()

    def adopt(self, settings: PlayerSettings) -> None:
        self._display.settings = settings

    def resume_input(self) -> None:
        self._lines.flow()

    def close(self) -> None:
        if self._editor and self._showing and not self._channel.is_closing():
            self._channel.write(ERASE_PROMPT)
        self._channel.exit(0)
        self._hang_up_soon()

    def _prompt_words(self) -> str:
        return self._showing.words if self._showing else ""

    def _drop_if_unread(self) -> None:
        if self._channel.get_write_buffer_size() > MOST_UNREAD_BYTES:
            self._link.abort()

    def _hang_up_soon(self) -> None:
        """A client leaves by itself when its shell ends. This is for one that doesn't."""
        asyncio.get_running_loop().call_later(LINGER_SECONDS, self._link.abort)
