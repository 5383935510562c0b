"""Line editing for SSH terminals."""

import os.path
import re
from collections.abc import Callable

import asyncssh
from asyncssh.editor import SSHLineEditor

HISTORY_LINES = 100

_PRINTABLE = re.compile("[^\x00-\x1f\x7f-\x9f]*")
_REST_OF_LINE_ENDING = re.compile("(?<=\r)[\n\0]")
_KEY_SEQUENCE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|O[@-~])")
_ODD_SPACE = re.compile(r"[^\S\r\n]")


def _word_start(line: str, position: int) -> int:
    return line[:position].rstrip(" ").rfind(" ") + 1


def _erase_word(line: str, position: int) -> tuple[str, int]:
    start = _word_start(line, position)
    return line[:start] + line[position:], start


def _word_left(line: str, position: int) -> tuple[str, int]:
    return line, _word_start(line, position)


def _word_right(line: str, position: int) -> tuple[str, int]:
    space = line.find(" ", len(line) - len(line[position:].lstrip(" ")))
    return line, len(line) if space < 0 else space


_MORE_KEYS: dict[Callable[[str, int], tuple[str, int]], tuple[str, ...]] = {
    _erase_word: ("\x17", "\x1b\x7f"),
    _word_left: ("\x1bb", "\x1b[1;5D", "\x1b[1;3D"),
    _word_right: ("\x1bf", "\x1b[1;5C", "\x1b[1;3C"),
    lambda line, _position: (line, 0): ("\x1bOH", "\x1b[7~"),
    lambda line, _position: (line, len(line)): ("\x1bOF", "\x1b[8~"),
}
_KNOWN_KEYS = frozenset(key for _action, keys in (*SSHLineEditor._keylist, *_MORE_KEYS.items()) for key in keys)


class LineEditor(SSHLineEditor):
    """asyncssh's line editor, with completion, keys for whole words, and fixes for pasted text."""

    def __init__(
        self, channel: asyncssh.SSHServerChannel[str], lines: asyncssh.SSHServerSession[str], width: int, longest: int
    ) -> None:
        # asyncssh's short list of terminals that can wrap a line lacks most of today's, which all can.
        super().__init__(channel, lines, True, HISTORY_LINES, longest + 1, "xterm", width)
        self._last_key = " "
        for action, keys in _MORE_KEYS.items():
            for key in keys:
                self.register_key(key, action)

    @property
    def typed(self) -> str:
        """The line up to the cursor."""
        return self._line[: self._pos]

    def press(self, keys: str) -> None:
        # Left alone, the editor takes a pasted CRLF for two lines, drops tabs and wide spaces,
        # and types the tail of any key that it doesn't know.
        cleaned = _ODD_SPACE.sub(" ", _REST_OF_LINE_ENDING.sub("", self._last_key + keys)[1:])
        self._last_key = keys[-1:] or self._last_key
        self.process_input(_KEY_SEQUENCE.sub(lambda key: key[0] if key[0] in _KNOWN_KEYS else "", cleaned), None)

    def complete(self, words: list[str]) -> bool:
        """Type the words' common prefix. Returns False if that adds nothing."""
        start = self.typed.rpartition(" ")[2]
        rest = (f"{words[0]} " if len(words) == 1 else os.path.commonprefix(words))[len(start) :]  # noqa: RUF071
        self.process_input(rest, None)
        return bool(rest)

    def clear(self) -> None:
        self.set_input("", 0)
        self.process_input("", None)

    def clear_history(self, *, last_only: bool = False) -> None:
        """Clear the history and the kill buffer, so that no key can bring a password back."""
        del self._history[-1 if last_only else 0 :]
        self._history_index = len(self._history)
        self._erased = ""

    def _build_printable(self) -> None:
        """The original walks 65,536 characters for every connection and every key that is added."""
        self._printable = _PRINTABLE
