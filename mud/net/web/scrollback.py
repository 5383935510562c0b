"""A browser's recent output, kept so that a refresh restores the page."""

import secrets
import time
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from mud.session.connection import Line

MOST_PASSAGES = 50
MOST_CHARACTERS = 100_000
LINE_OVERHEAD = 12  # For its JSON. The story goes in one frame, which must fit the limit on unread output.

PassageKind = Literal["typed", "answer", "unasked"]


@dataclass(frozen=True, slots=True)
class ScrollbackPassage:
    """A block of the page: a typed line, the answer to one, or unsolicited text."""

    id: str
    kind: PassageKind
    at: float
    lines: list[Line]

    @property
    def frame(self) -> dict[str, object]:
        return {"id": self.id, "kind": self.kind, "at": self.at, "lines": [line._asdict() for line in self.lines]}


class Scrollback:
    """The latest passages, limited in number and in size."""

    def __init__(self) -> None:
        self.passages: deque[ScrollbackPassage] = deque()
        self._characters = 0
        self._is_open = False

    def add(self, kind: PassageKind, lines: Sequence[Line]) -> ScrollbackPassage:
        """Add lines, and return a passage of just those. An answer's pieces share one passage until `end_answer`."""
        if not (kind == "answer" and self._is_open):
            self.passages.append(ScrollbackPassage(secrets.token_hex(6), kind, time.time(), []))
        self._is_open = kind == "answer"
        passage = self.passages[-1]
        passage.lines.extend(lines)
        self._characters += _size(lines)
        while len(self.passages) > (MOST_PASSAGES if self._characters <= MOST_CHARACTERS else 1):
            self._characters -= _size(self.passages.popleft().lines)
        if self._characters > MOST_CHARACTERS:
            self.end_answer()
        return replace(passage, lines=list(lines))

    def end_answer(self) -> None:
        self._is_open = False


def _size(lines: Sequence[Line]) -> int:
    return sum(len(line.words) + len(line.link) + LINE_OVERHEAD for line in lines)
