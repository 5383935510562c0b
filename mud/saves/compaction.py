"""Shortening a character's journal without changing what any load or undo does."""

from bisect import bisect_left
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from mud.engine.core.keys import Key
from mud.saves.rewind.turn_groups import stakes_of
from mud.store.journal.entries import Entry, Touch


def absorptions(
    character: str,
    entries: Sequence[Entry],
    bookmarks: Sequence[int],
    pinned: Collection[int],
    touches: Mapping[Key, Touch],
) -> Iterator[tuple[list[Entry], Entry]]:
    """For each entry in turn: the earlier ones that it absorbs, and what it then becomes.

    A turn is absorbed by the next to write any of its keys if that one writes them all, since a load then keeps both
    or neither. Walking, fighting and juggling therefore leave one entry between two bookmarks, however long they go
    on. The turns in `pinned` hold undo points, and stay.
    """
    stretch = None
    last_writer: dict[Key | None, Entry] = {}  # None stands for a turn with nothing at stake, such as a plain step.
    for entry in entries:
        if stretch != (stretch := bisect_left(bookmarks, entry.turn)):
            last_writer.clear()
        stakes = stakes_of(entry, character)
        earlier = {id(last_writer[key]): last_writer[key] for key in (None, *stakes) if key in last_writer}
        absorbed = []
        for candidate in earlier.values():
            own = stakes_of(candidate, character)
            is_next = all(key in stakes and last_writer[key] is candidate for key in own)
            if is_next and candidate.turn not in pinned and _kept_alike(candidate, entry, own, touches):
                absorbed.append(candidate)
        for candidate in absorbed:
            kind = candidate.kind if entry.kind in ("timer", "world") and candidate.kind == "action" else entry.kind
            older = {key: candidate.before[key] for key in stakes_of(candidate, character)}
            entry = replace(entry, kind=kind, before={**entry.before, **older})
        last_writer.pop(None, None)
        last_writer |= dict.fromkeys(stakes or [None], entry)
        yield absorbed, entry


def _kept_alike(earlier: Entry, later: Entry, keys: set[Key], touches: Mapping[Key, Touch]) -> bool:
    if later.affected:
        return True
    touched = max((touches[key].turn for key in keys if key in touches), default=0)
    return touched > later.turn or (touched < earlier.turn and not earlier.affected)
