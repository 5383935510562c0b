"""What has happened since a bookmark, as far as one character's rewind needs to know."""

from collections.abc import Sequence
from dataclasses import dataclass

from mud.engine.core.keys import Key, Value
from mud.engine.core.outcomes import TurnRecord
from mud.store import GameStore
from mud.store.journal.entries import ANYTHING, Entry, Touch, touches_in, whose_turn


@dataclass(slots=True)
class Survey:
    entries: list[Entry]  # The character's own turns, oldest first.
    touches: dict[Key, Touch]  # The last by another character, on each key that those wrote.
    overwritten: dict[Key, Value | None] | None  # All that anyone changed, as it was; None if others took part.


async def survey(store: GameStore, character: str, bookmark: int, *, exactly: bool) -> Survey:
    """True at the moment that it returns, though the world moves on while the database is read."""
    recent: list[tuple[TurnRecord, Sequence[Entry]]] = []
    read_to = store.journal.turn
    with store.journal.listening(lambda record, entries: recent.append((record, entries))):
        await store.committer.durable()
        entries = [entry for entry in await store.history.entries(character, bookmark) if entry.turn <= read_to]
        keys = {ANYTHING, *(key for entry in entries for key in entry.before)}
        found = Survey(entries, await store.history.touches(keys, besides=character), None)
        if exactly and _has_been_alone(found, bookmark):
            found.overwritten = await store.history.overwritten_since(bookmark)
    for record, new_entries in recent:
        if whose_turn(record) == character:
            found.entries += new_entries
        found.touches |= {key: Touch(record.number, other) for key, other in touches_in(record) if other != character}
        if found.overwritten is not None:
            for key, (old, _new) in record.changes.items():
                found.overwritten.setdefault(key, old)
    if not _has_been_alone(found, bookmark):
        found.overwritten = None
    return found


def _has_been_alone(found: Survey, bookmark: int) -> bool:
    return ANYTHING not in found.touches or found.touches[ANYTHING].turn <= bookmark
