"""Reads what has changed since a bookmark, as the input to a rewind."""

from collections.abc import Sequence
from dataclasses import dataclass

from mud.engine.core.keys import Key, Value
from mud.engine.core.outcomes import TurnRecord
from mud.store import GameStore
from mud.store.journal.entries import ANYTHING, JournalEntry, Touch, touches_in, turn_owner


@dataclass(slots=True)
class ChangesSince:
    """A character's turns since a bookmark, and other characters' use of the same keys."""

    entries: list[JournalEntry]  # The character's own turns, oldest first.
    touches: dict[Key, Touch]  # The last by another character, on each key that those wrote.
    overwritten: dict[Key, Value | None] | None  # All that anyone changed, as it was; None if others took part.


async def changes_since(store: GameStore, character: str, bookmark: int, *, exactly: bool) -> ChangesSince:
    """Read the changes. Turns that are played during the read are included, so the result is current on return."""
    recent: list[tuple[TurnRecord, Sequence[JournalEntry]]] = []
    read_to = store.journal.turn
    with store.journal.listening(lambda record, entries: recent.append((record, entries))):
        await store.committer.durable()
        entries = [entry for entry in await store.history.entries(character, bookmark) if entry.turn <= read_to]
        keys = {ANYTHING, *(key for entry in entries for key in entry.touch_keys())}
        changes = ChangesSince(entries, await store.history.touches(keys, besides=character), None)
        if exactly and _has_been_alone(changes, bookmark):
            changes.overwritten = await store.history.overwritten_since(bookmark)
    for record, new_entries in recent:
        if turn_owner(record) == character:
            changes.entries += new_entries
        changes.touches |= {key: Touch(record.number, other) for key, other in touches_in(record) if other != character}
        if changes.overwritten is not None:
            for key, (old, _new) in record.changes.items():
                changes.overwritten.setdefault(key, old)
    if not _has_been_alone(changes, bookmark):
        changes.overwritten = None
    return changes


def _has_been_alone(changes: ChangesSince, bookmark: int) -> bool:
    return ANYTHING not in changes.touches or changes.touches[ANYTHING].turn <= bookmark
