"""Splits a character's turns into groups that share no key, and so can be undone independently."""

from collections.abc import Container, Iterable, Sequence

from mud.engine.core.keys import PLACE, PREFERENCES, Key
from mud.store.journal.entries import JournalEntry
from mud.store.journal.recorder import ChangeGroup


def linking_keys(entry: JournalEntry, character: str) -> set[Key]:
    """The keys that tie a turn to other turns.

    The character's position is always restored and preferences never are, so neither counts.
    """
    return {key for key in entry.before if key[0] not in PREFERENCES} - {PLACE.key(character)}


def merge_overlapping(key_sets: Iterable[set[Key]]) -> list[set[Key]]:
    """The sets, with all that overlap merged."""
    group_of: dict[Key, set[Key]] = {}
    for keys in key_sets:
        met = {id(group_of[key]): group_of[key] for key in keys if key in group_of}.values()
        largest = max(met, key=len, default=set())
        # Smaller groups move into the largest, so that no key moves often.
        for joining in (*(group for group in met if group is not largest), keys):
            largest |= joining
            group_of |= dict.fromkeys(joining, largest)
    return list({id(group): group for group in group_of.values()}.values())


def change_groups(entries: Sequence[JournalEntry], changed: Container[Key], character: str) -> list[ChangeGroup]:
    """The groups in which a rewind of these turns is journalled.

    Its other changes, such as NPCs' positions, are in no group.
    """
    turn_keys = [linking_keys(entry, character) for entry in entries]
    first_told: dict[Key, tuple[int, str]] = {}
    for entry, keys in zip(reversed(entries), reversed(turn_keys), strict=True):
        if entry.summary:
            first_told |= dict.fromkeys(keys, (entry.turn, entry.summary))
    groups: list[ChangeGroup] = []
    for group in merge_overlapping(turn_keys):
        if net := sorted(key for key in group if key in changed):
            _turn, summary = min((first_told[key] for key in group if key in first_told), default=(0, ""))
            groups.append((net, summary))
    return groups
