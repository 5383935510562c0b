"""An SSH shell as a `Connection`."""

import asyncio
from collections.abc import Callable, Sequence
from typing import cast

import asyncssh

from mud.engine.player_settings import PlayerSettings
from mud.net.colours import colour_depth
from mud.net.display import Display
from mud.net.line_input import LineInput
from mud.net.ssh.line_editor import LineEditor
from mud.session.auth.codes import codes_in
from mud.session.auth.identity import Identity
from mud.session.auth.passwords import login_words
from mud.session.connection import InputPrompt, Line
from mud.session.game import Game
from mud.session.input.completion import completions
from mud.session.limits import TokenBucket, log_limit
from mud.session.session import Session

LINGER_SECONDS = 5
MOST_COMPLETIONS_SHOWN = 40
COMPLETIONS_PER_SECOND = 10
ERASE_PROMPT = "\r\x1b[K"


class _EditedLines(asyncssh.SSHServerSession[str]):
    """Receives the line editor's finished lines."""

    def __init__(self, connection: "SshConnection") -> None:
        self._connection = connection

    def data_received(self, data: str, datatype: asyncssh.DataType) -> None:
        self._connection.enter(data)

    def soft_eof_received(self) -> None:
        self._connection.eof_received()

    def break_received(self, msec: int) -> bool:
        return self._connection.break_received(msec)


class SshConnection(asyncssh.SSHServerSession[str]):
    """One SSH shell. With a pseudo-terminal, the server edits the line, and redraws it when output arrives."""

    def __init__(
        self, game: Game, address: str, identity: Identity | None, on_start: Callable[[], None], first_line: str
    ) -> None:
        """`first_line`, unless it is empty, is run as if the client had typed it."""
        self.address = address
        self.is_piped = True
        self._game = game
        self._identity = identity
        self._on_start = on_start
        self._first_line = first_line
        self._session = Session(game, self)
        self._display = Display(self._show, self._session.render)
        self._editor: LineEditor | None = None
        self._showing: InputPrompt | None = None
        self._was_hidden = False
        self._completions = TokenBucket(2 * COMPLETIONS_PER_SECOND, COMPLETIONS_PER_SECOND)

    def connection_made(self, chan: asyncssh.SSHServerChannel[str]) -> None:
        self._channel = chan
        self._ssh = cast(asyncssh.SSHServerConnection, chan.get_extra_info("connection"))
        self._lines = LineInput(self._session, self._display, chan.pause_reading, chan.resume_reading)

    def shell_requested(self) -> bool:
        return True

    def session_started(self) -> None:
        if (terminal := self._channel.get_terminal_type()) is not None:
            self.is_piped = False
            columns, rows, *_pixels = self._channel.get_terminal_size()
            self._display.depth = colour_depth(terminal, self._channel.get_environment())
            self._display.resize(columns, rows)
            self._editor = LineEditor(self._channel, _EditedLines(self), columns, self._session.limits.longest_line)
        self._on_start()
        self._session.start(self._identity)
        if self._first_line:
            self._session.receive(self._first_line)

    def data_received(self, data: str, datatype: asyncssh.DataType) -> None:
        if self._editor is None:
            self.enter(data)
        elif data.endswith("\t") and "\r" not in data and "\n" not in data:  # Within a paste, a tab is a space.
            self._editor.press(data.rstrip("\t"))
            self._complete(self._editor)
        else:
            self._editor.press(data)
        self._drop_if_unread()

    def enter(self, text: str) -> None:
        if self._editor:
            self._showing = None
            if login_words(text) or codes_in(text):
                self._editor.clear_history(last_only=True)
        self._lines.feed(text)

    def break_received(self, msec: int) -> bool:
        if self._editor:
            self._editor.clear()
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._editor:
            self._display.resize(width, height)
            self._editor.set_width(width)

    def eof_received(self) -> bool:
        self.is_piped = True
        self._lines.finish()
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self._session.lose_link()
        self._session.when_over(self._release)
        self._abort_soon()

    def send(self, lines: Sequence[Line], prompt: InputPrompt | None) -> None:
        self._display.send(lines, prompt)

    def apply_settings(self, settings: PlayerSettings) -> None:
        before = self._display.charset
        self._display.apply_settings(settings, is_piped=self.is_piped)
        if self._display.charset != before:
            self._channel.set_encoding(self._display.charset, "replace")

    def resume_input(self) -> None:
        self._lines.flow()

    def close(self) -> None:
        self._display.stop_paging()
        if self._editor and self._showing and not self._channel.is_closing():
            self._channel.write(ERASE_PROMPT)
        self._channel.exit(0)
        self._abort_soon()

    def _release(self) -> None:
        self._display.detach()
        self._editor = None
        del self._session, self._lines

    def _complete(self, editor: LineEditor) -> None:
        player = self._session.player
        if player is None or player.session is not self._session or self._was_hidden or self._completions.spend():
            return
        words = completions(self._game.engine, self._game.commands, player, editor.typed)
        if words and not editor.complete(words):
            more = ["..."] * (len(words) > MOST_COMPLETIONS_SHOWN)
            self.send([Line("  ".join(words[:MOST_COMPLETIONS_SHOWN] + more), "notice")], None)

    def _show(self, text: str, prompt: InputPrompt | None) -> None:
        if self._channel.is_closing():
            return
        if self._editor is None:
            self._channel.write(("\n" if self._showing else "") + text + (prompt.words if prompt else ""))
            self._showing = prompt
        else:
            erase = ERASE_PROMPT if self._showing else ""
            self._showing = prompt or self._showing
            if prompt and prompt.hidden != self._was_hidden:
                self._was_hidden = prompt.hidden
                self._editor.clear_history()  # A password that was typed ahead of its prompt is among them.
                self._editor.set_echo(not prompt.hidden)
            # The editor finds its column from the last line feed, so the erasure has to come before one.
            words = self._showing.words if self._showing else ""
            self._editor.process_output(erase + (text or "\n" * bool(erase)) + words)
        self._drop_if_unread()

    def _drop_if_unread(self) -> None:
        if self._channel.get_write_buffer_size() > self._session.limits.unread_bytes:
            log_limit("unread_bytes", self.address)
            self._ssh.abort()

    def _abort_soon(self) -> None:
        """Drop a client that doesn't disconnect by itself when its shell ends."""
        asyncio.get_running_loop().call_later(LINGER_SECONDS, self._ssh.abort)
