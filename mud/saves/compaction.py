"""Journal compaction: merging a character's entries without changing what any load or undo does."""

from bisect import bisect_left
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from mud.engine.core.keys import Key
from mud.saves.rewind.turn_groups import is_wear, rewound_keys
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
    on. The turns in `pinned` are never absorbed.
    """
    stretch = None
    # None stands for a turn with no linking keys, such as a plain step.
    last_writer: dict[Key | None, JournalEntry] = {}
    last_changed: dict[Key, int] = {}
    for entry in entries:
        if stretch != (stretch := bisect_left(bookmarks, entry.turn)):
            last_writer.clear()
        turn_keys = rewound_keys(entry, character)
        earlier = {id(last_writer[key]): last_writer[key] for key in (None, *turn_keys) if key in last_writer}
        absorbed = []
        for candidate in earlier.values():
            own = rewound_keys(candidate, character)
            is_next = all(key in turn_keys and last_writer.get(key) is candidate for key in own)
            # Merged into a later turn, it would rest on changes that were made after it read the amount.
            read = (key for key in _rests_on(candidate, character) if key not in own and candidate.kind != "load")
            is_held = candidate.turn in pinned or any(last_changed.get(key, 0) > candidate.turn for key in read)
            if is_next and not is_held and _kept_alike(candidate, entry, character, touches):
                absorbed.append(candidate)
        for candidate in absorbed:
            entry = _merged(candidate, entry, character)
        for key in (None, *entry.rests_on):
            last_writer.pop(key, None)
        last_writer |= dict.fromkeys(turn_keys or [None], entry)
        last_changed |= dict.fromkeys(entry.amounts, entry.turn)
        yield absorbed, entry


def _rests_on(entry: JournalEntry, character: str) -> tuple[Key, ...]:
    """What the entry keeps if it stays. A plain step never stays, so it keeps nothing."""
    return entry.rests_on if entry.affected or rewound_keys(entry, character) else ()


def _merged(earlier: JournalEntry, later: JournalEntry, character: str) -> JournalEntry:
    return replace(
        later,
        kind=earlier.kind if later.kind in ("timer", "world") and earlier.kind == "action" else later.kind,
        before={**later.before, **{key: earlier.before[key] for key in rewound_keys(earlier, character)}},
        amounts={key: added + earlier.amounts.get(key, 0) for key, added in later.amounts.items()},
        rests_on=tuple(dict.fromkeys((*later.rests_on, *_rests_on(earlier, character)))),
    )


def _kept_alike(earlier: JournalEntry, later: JournalEntry, character: str, touches: Mapping[Key, Touch]) -> bool:
    """Whether a load would keep both entries or undo both, unless an amount would leave its bounds."""
    keys = rewound_keys(earlier, character)
    if any((key in earlier.amounts) != (key in later.amounts) for key in keys):
        return False
    merges = earlier.amounts or any(is_wear(key, character) for key in keys)
    if merges and (earlier.kind == "load") != (later.kind == "load"):
        return False
    # An entry with amounts alone doesn't stay because a later one does, so the later must have no other reason to.
    only_adds = earlier.amounts and keys <= earlier.amounts.keys()
    if only_adds and (earlier.before.keys() != later.before.keys() or earlier.affected != later.affected):
        return False
    if later.affected:
        return True
    touched = max((touches[key].turn for key in map(earlier.touch_key, keys) if key in touches), default=0)
    return touched > later.turn or (touched < earlier.turn and not earlier.affected)
