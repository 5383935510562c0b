"""Errors and warnings about world files, with their file and line."""

import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from rapidfuzz import process
from rapidfuzz.distance import OSA

# Each suggestion compares one id with all others, so a world with thousands of broken references gets only the first.
MOST_SUGGESTIONS = 200


@dataclass(frozen=True, order=True)
class Problem:
    """One error or warning, at a line of a file."""

    file: str
    line: int
    message: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}"


class WorldError(Exception):
    """A world cannot be loaded. Its text lists every problem, one a line."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = tuple(problems)


def quoted(written: object) -> str:
    """Quote a value for a message, shortened and with control characters escaped."""
    words = str(written)
    return repr(words if len(words) <= 80 else f"{words[:77]}...")


def _folded(word: str) -> str:
    return unicodedata.normalize("NFKC", word).casefold()


def nearest(written: str, known: Collection[str]) -> str | None:
    """The known word that is most like this one, unless none is near."""
    found = process.extractOne(
        written, list(known), scorer=OSA.normalized_similarity, processor=_folded, score_cutoff=0.6
    )
    return found[0] if found else None


def did_you_mean(written: str, known: Collection[str]) -> str:
    """A "; did you mean ...?" suffix with the nearest known word, or "" if none is near."""
    near = nearest(written, known)
    return "" if near is None else f"; did you mean {near!r}?"
