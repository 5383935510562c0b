"""The journal's records: entries, which make a turn undoable, and touches, which show who else used a key."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from mud.engine.core.keys import AMOUNTS, TIMER, WORLD, Key, Value, frozen, is_character, owner_of
from mud.engine.core.outcomes import TurnKind, TurnRecord
from mud.store.db.encoding import to_json

# A pseudo-key that everyone who acts or is affected touches. It tells whether a player has been playing alone.
ANYTHING: Key = ("anything", WORLD, "")


@dataclass(slots=True)  # Never changed, but a frozen one takes five times as long to make.
class JournalEntry:
    """One of a character's turns, or one independent part of a load, with the values that it overwrote."""

    turn: int
    part: int
    kind: TurnKind
    before: Mapping[Key, Value | None]  # What it overwrote.
    affected: tuple[str, ...]
    summary: str
    opens_line: bool = False  # It is the first turn of a typed line.
    # How much it added to those keys of `before` that are amounts. Entries from 0.1.0 have none, and go by value.
    amounts: Mapping[Key, int] = field(default_factory=dict)
    rests_on: tuple[Key, ...] = ()  # Further keys whose earlier changes must stay if this does.

    def touch_key(self, key: Key) -> Key:
        """The key whose touches show that someone has built on this entry's change to `key`."""
        return reading_of(key) if key in self.amounts else key

    def touch_keys(self) -> set[Key]:
        return {*self.before, *map(reading_of, self.amounts)}

    def to_text(self) -> str:
        before = [(*key, value) for key, value in self.before.items()]
        added = [(*key, change) for key, change in self.amounts.items()]
        of_amounts = (added, self.rests_on) if added or self.rests_on else ()
        return to_json((self.kind, before, self.affected, self.summary, self.opens_line, *of_amounts))

    @staticmethod
    def from_text(turn: int, part: int, text: str) -> "JournalEntry":
        return _decoded(turn, part, json.loads(text))


def entries_from(rows: Sequence[tuple[int, int, str]]) -> list[JournalEntry]:
    """The entries in rows of turn, part and text. One parse for all is far quicker."""
    parsed = json.loads("[" + ",".join([row[2] for row in rows]) + "]")
    return [_decoded(row[0], row[1], fields) for row, fields in zip(rows, parsed, strict=True)]


def _decoded(turn: int, part: int, fields: list[Any]) -> JournalEntry:
    kind, rows, affected, summary, opens_line, *of_amounts = fields
    before = {}
    for key_kind, subject, detail, value in rows:
        before[key_kind, subject, detail] = frozen(value) if type(value) is list else value
    if not of_amounts:
        return JournalEntry(turn, part, kind, before, tuple(affected), summary, opens_line)
    added, keys = of_amounts
    amounts, rests_on = {(row[0], row[1], row[2]): row[3] for row in added}, tuple(map(tuple, keys))
    return JournalEntry(turn, part, kind, before, tuple(affected), summary, opens_line, amounts, rests_on)


@dataclass(slots=True)
class ChangeGroup:
    """Those of a turn's changes that make one JournalEntry, whose fields these are."""

    before: Mapping[Key, Value | None]
    summary: str
    amounts: Mapping[Key, int]
    rests_on: tuple[Key, ...]

    @staticmethod
    def whole(record: TurnRecord) -> "ChangeGroup":
        before = {key: old for key, (old, _new) in record.changes.items()}
        consulted = tuple(sorted(key for key in record.relied if key[0] in AMOUNTS))
        return ChangeGroup(before, record.summary, record.amounts, consulted)


@dataclass(frozen=True, slots=True)
class Touch:
    """A turn in which a character wrote a key or relied on it."""

    turn: int
    character: str


def reading_of(key: Key) -> Key:
    """A pseudo-key that is touched by relying on an amount, but not by merely adding to it."""
    return f"reading of {key[0]}", key[1], key[2]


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
                if key[0] in AMOUNTS and key in record.relied:
                    yield reading_of(key), record.cause


def _changes_a_character(record: TurnRecord) -> bool:
    """Whether a timer's turn counts as the player's own action, as a combat round does."""
    return any(is_character(subject) and kind != TIMER.name for kind, subject, _ in record.changes)
