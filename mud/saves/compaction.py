"""Journal compaction: merging a character's entries without changing what any load or undo does."""

from bisect import bisect_left
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from mud.engine.core.keys import Key
from mud.saves.rewind.turn_groups import linking_keys
from mud.store.journal.entries import JournalEntry, Touch


def compact_entries(
    character: str,
    entries: Sequence[JournalEntry],
    bookmarks: Sequence[int],
    pinned: Collection[int],
    touches: Mapping[Key, Touch],
) -> Iterator[tuple[list[JournalEntry], JournalEntry]]:
    """For each entry, yield the earlier entries that it absorbs and the merged entry.

    A turn is absorbed by the next to write any of its keys if that one writes them all, since a load then keeps both
    or neither. Walking, fighting and juggling therefore leave one entry between two bookmarks, however long they go
    on. The turns in `pinned` hold undo points, and stay.
    """
    stretch = None
    last_writer: dict[
        Key | None, JournalEntry
    ] = {}  # None stands for a turn with no linking keys, such as a plain step.
    for entry in entries:
        if stretch != (stretch := bisect_left(bookmarks, entry.turn)):
            last_writer.clear()
        turn_keys = linking_keys(entry, character)
        earlier = {id(last_writer[key]): last_writer[key] for key in (None, *turn_keys) if key in last_writer}
        absorbed = []
        for candidate in earlier.values():
            own = linking_keys(candidate, character)
            is_next = all(key in turn_keys and last_writer[key] is candidate for key in own)
            if is_next and candidate.turn not in pinned and _kept_alike(candidate, entry, own, touches):
                absorbed.append(candidate)
        for candidate in absorbed:
            kind = candidate.kind if entry.kind in ("timer", "world") and candidate.kind == "action" else entry.kind
            older = {key: candidate.before[key] for key in linking_keys(candidate, character)}
            entry = replace(entry, kind=kind, before={**entry.before, **older})
        last_writer.pop(None, None)
        last_writer |= dict.fromkeys(turn_keys or [None], entry)
        yield absorbed, entry


def _kept_alike(earlier: JournalEntry, later: JournalEntry, keys: set[Key], touches: Mapping[Key, Touch]) -> bool:
    """Whether any load would keep both entries or undo both."""
    if later.affected:
        return True
    touched = max((touches[key].turn for key in keys if key in touches), default=0)
    return touched > later.turn or (touched < earlier.turn and not earlier.affected)
