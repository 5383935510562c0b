"""The journal's records: entries, which make a turn undoable, and touches, which show who else used a key."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from mud.engine.core.keys import TIMER, WORLD, Key, Value, frozen, is_character, owner_of
from mud.engine.core.outcomes import TurnKind, TurnRecord
from mud.store.db.encoding import to_json

# A pseudo-key that everyone who acts or is affected touches. It tells whether a player has been playing alone.
ANYTHING: Key = ("anything", WORLD, "")


@dataclass(frozen=True, slots=True)
class JournalEntry:
    """One of a character's turns, or one independent part of a load, with the values that it overwrote."""

    turn: int
    part: int
    kind: TurnKind
    before: Mapping[Key, Value | None]  # What it overwrote.
    affected: tuple[str, ...]
    summary: str
    opens_line: bool = False  # It is the first turn of a typed line.

    def to_text(self) -> str:
        before = [(*key, value) for key, value in self.before.items()]
        return to_json((self.kind, before, self.affected, self.summary, self.opens_line))

    @staticmethod
    def from_text(turn: int, part: int, text: str) -> "JournalEntry":
        kind, rows, affected, summary, opens_line = json.loads(text)
        before = {(row[0], row[1], row[2]): None if row[3] is None else frozen(row[3]) for row in rows}
        return JournalEntry(turn, part, kind, before, tuple(affected), summary, opens_line)


@dataclass(frozen=True, slots=True)
class Touch:
    """A turn in which a character wrote a key or relied on it."""

    turn: int
    character: str


def turn_owner(record: TurnRecord) -> str | None:
    """The character whose load would undo this turn. An NPC's turn that affects one player belongs to that player."""
    if record.kind == "upkeep":
        return None
    if record.cause:
        return record.cause
    return next(iter(record.affected)) if len(record.affected) == 1 else None


def touches_in(record: TurnRecord) -> Iterator[tuple[Key, str]]:
    """The (key, character) pairs that a turn touches. Timers and NPCs make no touches of their own."""
    for character in record.affected:
        yield ANYTHING, character
        for key in record.changes:
            if owner_of(key[1]) is None:
                yield key, character
    if record.cause and (record.kind not in ("timer", "world") or _changes_a_character(record)):
        yield ANYTHING, record.cause
        for key in (*record.changes, *record.relied):
            # Whoever else changes a character's own key has affected them, so it needs no touch.
            if owner_of(key[1]) != record.cause:
                yield key, record.cause


def _changes_a_character(record: TurnRecord) -> bool:
    """Whether a timer's turn counts as the player's own action, as a combat round does."""
    return any(is_character(subject) and kind != TIMER.name for kind, subject, _ in record.changes)
