"""Reads what has changed since a bookmark, as the input to a rewind."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass

from mud.engine.core.keys import Key, Value
from mud.engine.core.outcomes import TurnRecord
from mud.store import GameStore
from mud.store.journal.entries import ANYTHING, JournalEntry, Touch, touches_in, turn_owner


@dataclass(slots=True)
class ChangesSince:
    """A character's turns since a bookmark, and other characters' use of the same keys."""

    character: str
    bookmark: int
    entries: list[JournalEntry]  # The character's own turns, oldest first.
    keys: set[Key]  # Those that the entries wrote, and the pseudo-keys for reading their amounts.
    touches: dict[Key, Touch]  # The last by another character, on each of the keys.
    overwritten: dict[Key, Value | None] | None = None  # All that anyone changed, as it was; None if others took part.

    @property
    def has_been_alone(self) -> bool:
        return ANYTHING not in self.touches or self.touches[ANYTHING].turn <= self.bookmark

    def add(self, record: TurnRecord, entries: Sequence[JournalEntry]) -> None:
        """Take in a turn that has just been played."""
        if turn_owner(record) == self.character:
            self.entries += entries
            self.keys |= _touch_keys(entries)
        for key, other in touches_in(record):
            if other != self.character:
                self.touches[key] = Touch(record.number, other)
        if not self.has_been_alone:
            self.overwritten = None
        if self.overwritten is not None:
            for key, (old, _new) in record.changes.items():
                self.overwritten.setdefault(key, old)


@asynccontextmanager
async def changes_since(
    store: GameStore, character: str, bookmark: int, *, exactly: bool
) -> AsyncIterator[ChangesSince]:
    """Read the changes, and keep them current until the block ends. Ending it does not wait."""
    recent: list[tuple[TurnRecord, Sequence[JournalEntry]]] = []
    read_to = store.journal.turn
    with store.journal.listening(lambda record, entries: recent.append((record, entries))):
        await store.committer.durable()
        entries = [entry for entry in await store.history.entries(character, bookmark) if entry.turn <= read_to]
        keys = _touch_keys(entries)
        touches = await store.history.touches([ANYTHING], besides=character)
        changes = ChangesSince(character, bookmark, entries, keys, touches)
        if not changes.has_been_alone:  # Otherwise every touch is older than the entries.
            touches |= await store.history.touches(keys, besides=character)
        elif exactly:
            changes.overwritten = await store.history.overwritten_since(bookmark)
    for record, new_entries in recent:
        changes.add(record, new_entries)
    with store.journal.listening(changes.add):
        yield changes


def _touch_keys(entries: Sequence[JournalEntry]) -> set[Key]:
    return set[Key]().union(*[entry.touch_keys() if entry.amounts else entry.before for entry in entries])
