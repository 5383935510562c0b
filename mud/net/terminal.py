"""Standard input and output as a connection, for `mud play`."""

import asyncio
import codecs
import os
import shutil
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from mud.engine.player_settings import AUTO, PlayerSettings
from mud.net.colours import colour_depth
from mud.net.display import Display
from mud.net.line_input import LineInput
from mud.session.connection import InputPrompt, Line
from mud.session.game import Game
from mud.session.session import Session

READ_SIZE = 65_536


class TerminalConnection:
    """The `Connection` on this process's standard input and output."""

    def __init__(self, game: Game) -> None:
        self.address = "terminal"
        self.is_piped = not sys.stdin.isatty()
        self.session = Session(game, self)
        self._display = Display(self._show, self.session.render)
        if sys.stdout.isatty():
            self._display.depth = colour_depth(os.environ.get("TERM", ""), os.environ)
        self._loop = asyncio.get_running_loop()
        self._may_read = threading.Event()
        self._may_read.set()
        self._lines = LineInput(self.session, self._display, self._may_read.clear, self._may_read.set)
        self._is_mid_line = False
        # A thread, because a file can't be polled; a daemon, because a read can't be interrupted.
        threading.Thread(target=self._read, name="stdin", daemon=True).start()

    def send(self, lines: Sequence[Line], prompt: InputPrompt | None) -> None:
        if sys.stdout.isatty():
            self._display.resize(*shutil.get_terminal_size())
        self._display.send(lines, prompt)

    def apply_settings(self, settings: PlayerSettings) -> None:
        # Here the locale says what the encoding is.
        self._display.apply_settings(replace(settings, encoding=AUTO), is_piped=self.is_piped)

    def resume_input(self) -> None:
        self._lines.flow()

    def close(self) -> None:
        self._display.stop_paging()
        self._show("", None)

    def _show(self, text: str, prompt: InputPrompt | None) -> None:
        if self._is_mid_line:
            text = "\n" + text
        self._is_mid_line = prompt is not None
        data = (text + prompt.words if prompt else text).encode(sys.stdout.encoding, "replace")
        try:
            while data:
                data = data[os.write(sys.stdout.fileno(), data) :]
        except OSError:  # `mud play | head`, or a closed window.
            self.session.lose_link()

    def _read(self) -> None:
        decoder = codecs.getincrementaldecoder(sys.stdin.encoding)("replace")
        with suppress(RuntimeError):  # The game may end, and its loop close, during a read.
            with suppress(OSError):
                while self._may_read.wait() and (data := os.read(sys.stdin.fileno(), READ_SIZE)):
                    self._loop.call_soon_threadsafe(self._receive, decoder.decode(data))
            self._loop.call_soon_threadsafe(self._lines.finish)

    def _receive(self, text: str) -> None:
        if not self.is_piped:
            self._is_mid_line = False  # The terminal has echoed the Enter.
        self._lines.feed(text)
