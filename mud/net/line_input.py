"""Splits a client's input into lines, and passes them to its session with backpressure."""

import re
from collections.abc import Callable

from mud.net.display import Display
from mud.session.session import Session

_LINE_END = re.compile("\r\n|\r\0|\r|\n")
_EDITING_KEY = re.compile("([\x08\x7f\x15])")
_ERASE_LINE = "\x15"


class LineSplitter:
    """Takes text in pieces of any size, with CRLF, LF, CR NUL or CR line endings, and applies backspaces."""

    __slots__ = ("_after_return", "_line", "_longest", "_position", "_unread")

    def __init__(self, longest: int) -> None:
        self._longest = longest
        self._unread = ""
        self._position = 0
        self._line = ""
        self._after_return = False

    def whole_line(self, text: str) -> str | None:
        """The line, if this piece is exactly one plain line, as nearly all are. Otherwise `feed` it."""
        is_between_lines = self._position == len(self._unread) and not (self._line or self._after_return)
        if not is_between_lines or text[-1:] != "\n" or len(text) > self._longest:
            return None
        line = text[:-1].removesuffix("\r")
        return line if line.isprintable() else None

    def feed(self, text: str) -> None:
        if not text:
            return
        # A CR ends its line at once, so the LF or NUL that completes it may come in the next packet.
        completes_ending = self._after_return and text[0] in "\n\0"
        self._after_return = text[-1] == "\r"
        self._unread = self._unread[self._position :] + (text[1:] if completes_ending else text)
        self._position = 0

    def finish(self) -> None:
        """Mark the end of input, so that a last line needs no line ending."""
        unread = self._unread[self._position :]
        if (unread or self._line) and not unread.endswith(("\n", "\r", "\r\0")):
            self._unread += "\n"

    def next_line(self) -> str | None:
        """The next complete line, or None. An overlong line is cut to one character over the limit."""
        if self._position == len(self._unread):
            self._unread, self._position = "", 0
            return None
        ending = _LINE_END.search(self._unread, self._position)
        if ending is None:
            self._type(self._unread[self._position :])
            self._unread, self._position = "", 0
            return None
        self._type(self._unread[self._position : ending.start()])
        self._position = ending.end()
        line, self._line = self._line, ""
        return line

    def _type(self, text: str) -> None:
        for piece in _EDITING_KEY.split(text):
            if piece == _ERASE_LINE:
                self._line = ""
            elif piece not in ("\x08", "\x7f"):
                self._line = (self._line + piece)[: self._longest + 1]
            elif len(self._line) <= self._longest:  # Backspace can't mend a line that has lost its end.
                self._line = self._line[:-1]


class LineInput:
    """Feeds lines to a session. Reading pauses while it is full, so a long paste waits in the socket."""

    __slots__ = ("_display", "_has_ended", "_is_paused", "_pause", "_resume", "_session", "_splitter")

    def __init__(
        self, session: Session, display: Display, pause: Callable[[], None], resume: Callable[[], None]
    ) -> None:
        self._session = session
        self._display = display
        self._pause = pause
        self._resume = resume
        self._splitter = LineSplitter(session.limits.longest_line)
        self._is_paused = False
        self._has_ended = False

    def feed(self, text: str) -> None:
        line = self._splitter.whole_line(text) if self._session.has_room else None
        if line is None:
            self._splitter.feed(text)
            self.flow()
        elif not self._display.is_pager_input(line):
            self._session.receive(line)

    def finish(self) -> None:
        self._has_ended = True
        self._display.stop_paging()
        self._splitter.finish()
        self.flow()

    def flow(self) -> None:
        """Pass on as many lines as the session has room for, and pause or resume reading to match."""
        while self._session.has_room:
            line = self._splitter.next_line()
            if line is None:
                self._on_empty()
                return
            if not self._display.is_pager_input(line):
                self._session.receive(line)
        if not self._is_paused:
            self._is_paused = True
            self._pause()

    def _on_empty(self) -> None:
        if self._has_ended:
            self._session.end_input()
        elif self._is_paused:
            self._is_paused = False
            self._resume()
