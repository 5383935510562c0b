"""Three-way merges of sequences, lines and parsed values.

Each takes the `base` that both sides began from, then `ours`, which is the file as it is now, and then `theirs`.
"""

import difflib
import re
from collections.abc import Hashable, Sequence
from typing import TypeVar

T = TypeVar("T", bound=Hashable)

_MISSING = object()


class Conflict(Exception):
    """Both sides changed the same thing. Its arguments are the keys that lead there, if they are known."""


def split_lines(text: str | None) -> list[str]:
    return re.findall(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text or "")


def merge_lines(base: str, ours: str, theirs: str) -> str:
    return "".join(merge_sequences(split_lines(base), split_lines(ours), split_lines(theirs)))


def merge_sequences(base: Sequence[T], ours: Sequence[T], theirs: Sequence[T]) -> list[T]:
    """Apply both sides' edits. Where both insert at one place, ours comes first."""
    merged: list[T] = []
    done = 0
    edits = dict.fromkeys([*_edits(base, ours), *_edits(base, theirs)])
    for start, end, replacement in sorted(edits, key=lambda edit: edit[:2]):
        if start < done:
            raise Conflict
        merged += [*base[done:start], *replacement]
        done = end
    return [*merged, *base[done:]]


def merge_values(base: object, ours: object, theirs: object, trail: tuple[str, ...] = ()) -> object:
    """Merge the values of an area or settings file: maps key by key, and lists item by item."""
    if theirs in (base, ours):
        return ours
    if ours == base:
        return theirs
    # A section or a room's exits may come and go with what is in them, but a definition is there or it is not.
    empty = (None, _MISSING) if len(trail) != 2 else ()
    sides = [{} if side in empty else side for side in (base, ours, theirs)]
    if isinstance(old := sides[0], dict) and isinstance(our := sides[1], dict) and isinstance(their := sides[2], dict):
        merged = {}
        for key in our | their:
            was, now, proposed = (side.get(key, _MISSING) for side in (old, our, their))
            merged[key] = merge_values(was, now, proposed, (*trail, key))
        return {key: value for key, value in merged.items() if value is not _MISSING}
    if isinstance(base, list) and isinstance(ours, list) and isinstance(theirs, list):
        items = {repr(item): item for item in (*base, *ours, *theirs)}
        try:
            return [items[item] for item in merge_sequences(*(list(map(repr, side)) for side in (base, ours, theirs)))]
        except Conflict:
            pass
    raise Conflict(*trail)


def _edits(base: Sequence[T], edited: Sequence[T]) -> list[tuple[int, int, tuple[T, ...]]]:
    """The start and end of each range of `base` that was replaced, and its replacement."""
    steps = difflib.SequenceMatcher(None, base, edited).get_opcodes()
    return [(start, end, tuple(edited[first:last])) for tag, start, end, first, last in steps if tag != "equal"]
