"""What a player typed and read that their log leaves out: slash commands, other players' words, fights and pictures."""

import time
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from mud.session.connection import Line

MOST_ASIDES = 2000
MOST_CHARACTERS = 200_000


@dataclass(slots=True)
class Aside:
    """A typed line, or some output."""

    at: float
    typed: str
    lines: Sequence[Line]
    after: int | None = None  # The id of the log entry that it follows. None until it is placed.

    @property
    def size(self) -> int:
        return len(self.typed) + sum(len(line.words) + len(line.link) for line in self.lines)


class Asides:
    """One session's latest asides. Those that come during a narrated turn are placed after it, so it stays whole."""

    def __init__(self) -> None:
        self._kept: deque[Aside] = deque()
        self._characters = 0

    def __iter__(self) -> Iterator[Aside]:
        return iter(self._kept)

    def add(self, typed: str = "", lines: Sequence[Line] = ()) -> None:
        self._kept.append(aside := Aside(time.time(), typed, lines))
        self._characters += aside.size
        while len(self._kept) > (MOST_ASIDES if self._characters <= MOST_CHARACTERS else 1):
            self._characters -= self._kept.popleft().size

    def place(self, after: int) -> None:
        """Put those that have no place yet after this log entry."""
        for aside in reversed(self._kept):
            if aside.after is not None:
                return
            aside.after = after
