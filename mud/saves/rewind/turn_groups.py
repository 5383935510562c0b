"""Sorting a character's turns into groups that share no key, and so can be taken back apart."""

from collections.abc import Container, Iterable, Sequence

from mud.engine.core.keys import PLACE, PREFERENCES, Key
from mud.store.journal.entries import Entry
from mud.store.journal.recorder import Group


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


def net_groups(entries: Sequence[Entry], changed: Container[Key], character: str) -> list[Group]:
    """How a rewind of these turns is journalled. What it changed besides, such as NPCs' places, is nobody's."""
    stakes = [stakes_of(entry, character) for entry in entries]
    first_told: dict[Key, tuple[int, str]] = {}
    for entry, keys in zip(reversed(entries), reversed(stakes), strict=True):
        if entry.summary:
            first_told |= dict.fromkeys(keys, (entry.turn, entry.summary))
    groups: list[Group] = []
    for group in linked(stakes):
        if net := sorted(key for key in group if key in changed):
            _turn, summary = min((first_told[key] for key in group if key in first_told), default=(0, ""))
            groups.append((net, summary))
    return groups
