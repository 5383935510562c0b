"""The last passages that a browser was shown, kept so that a refresh finds the page as it was."""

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

Kind = Literal["typed", "answer", "unasked"]


@dataclass(frozen=True, slots=True)
class Passage:
    id: str
    kind: Kind
    at: float
    lines: list[Line]

    @property
    def frame(self) -> dict[str, object]:
        return {"id": self.id, "kind": self.kind, "at": self.at, "lines": [line._asdict() for line in self.lines]}


class Story:
    def __init__(self) -> None:
        self.passages: deque[Passage] = deque()
        self._characters = 0
        self._is_open = False

    def add(self, kind: Kind, lines: Sequence[Line]) -> Passage:
        """Returns what is new. An answer that comes in pieces stays one passage until `end_answer`."""
        if not (kind == "answer" and self._is_open):
            self.passages.append(Passage(secrets.token_hex(6), kind, time.time(), []))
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
