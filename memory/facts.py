"""Keyed facts, the basis of each, and the player profile that is built from them."""

from __future__ import annotations

from collections.abc import Iterable
from enum import StrEnum

from memory.entries import Entry, Kind
from memory.log import Log
from memory.tokens import clip, fit

MAX_FACT_TOKENS = 100
PROFILE_TOKENS = 120
ABOUT_THE_PLAYER = "player."


class Basis(StrEnum):
    """Where a fact came from. A fact replaces only one of the same basis, so a claim never replaces a truth."""

    TRUTH = "truth"  # The application recorded it.
    STORY = "story"  # The assistant said so.
    CLAIM = "claim"  # The user said so.


def append_fact(
    log: Log, key: str, text: str, basis: Basis, *, sources: Iterable[int] = (), anchor: int | None = None
) -> Entry:
    data = {"key": key, "basis": basis.value, "sources": list(sources)}
    return log.append(Kind.FACT, clip(text, MAX_FACT_TOKENS), data=data, anchor=anchor)


def current(facts: Iterable[Entry]) -> list[Entry]:
    """The newest fact for each key, newest first. A fact with no text deletes its key."""
    newest: dict[tuple[str, str], Entry] = {}
    for fact in sorted(facts, key=lambda fact: (fact.anchor, fact.id), reverse=True):
        newest.setdefault((fact.data["basis"], fact.data["key"]), fact)
    return [fact for fact in newest.values() if fact.text]


def profile(facts: Iterable[Entry]) -> str:
    """The newest facts whose keys start with `player.`, with claims listed separately."""
    personal = [fact for fact in facts if fact.data["key"].startswith(ABOUT_THE_PLAYER)]
    known = [fact.text for fact in personal if fact.data["basis"] == Basis.TRUTH]
    claimed = [fact.text for fact in personal if fact.data["basis"] != Basis.TRUTH]
    claimed = fit(claimed, PROFILE_TOKENS // 2, str)
    known = fit(known, PROFILE_TOKENS // 2 if claimed else PROFILE_TOKENS, str)
    return " ".join([*known, *(["By their own account:", *claimed] if claimed else [])])
