"""Sorting a character's turns into groups that share no key, and so can be taken back apart."""

from collections.abc import Iterable

from mud.engine.keys import PLACE, PREFERENCES, Key
from mud.store.entries import Entry


def stakes_of(entry: Entry, character: str) -> set[Key]:
    """The keys that tie a turn to others. Position always goes back and preferences never do, so neither counts."""
    return {key for key in entry.before if key[0] not in PREFERENCES} - {PLACE.key(character)}


def linked(key_sets: Iterable[set[Key]]) -> list[set[Key]]:
    """The sets, with all that overlap joined."""
    group_of: dict[Key, set[Key]] = {}
    for keys in key_sets:
        met = {id(group_of[key]): group_of[key] for key in keys if key in group_of}.values()
        largest = max(met, key=len, default=set())
        # Smaller groups move into the largest, so that no key moves often.
        for joining in (*(group for group in met if group is not largest), keys):
            largest |= joining
            group_of |= dict.fromkeys(joining, largest)
    return list({id(group): group for group in group_of.values()}.values())
