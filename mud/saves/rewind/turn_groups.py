"""Splits a character's turns into groups that share no key, and so can be undone independently."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from mud.engine.core.keys import PLACE, PREFERENCES, ROLLS, WOUNDS, Key
from mud.engine.core.outcomes import TurnRecord
from mud.engine.core.state import State
from mud.store.journal.entries import ChangeGroup, JournalEntry


def rewound_keys(entry: JournalEntry, character: str) -> set[Key]:
    """The keys that undoing a turn writes. The character's position is always restored, and preferences never are."""
    return {key for key in entry.before if key[0] not in PREFERENCES} - {PLACE.key(character)}


def linking_keys(entry: JournalEntry, character: str) -> set[Key]:
    """The keys that tie a turn to other turns. Changes to an amount add up in any order, so it ties none."""
    return rewound_keys(entry, character).difference(entry.amounts)


def is_wear(key: Key, character: str) -> bool:
    """Whether the key is the character's wounds or a count of their rolls, which every fight of theirs writes."""
    return key[1] == character and key[0] in (WOUNDS.name, ROLLS.name)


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


@dataclass(slots=True)
class _Group:
    keys: set[Key] = field(default_factory=set)
    added: Counter[Key] = field(default_factory=Counter)  # By the rewind, to each amount.
    first_told: tuple[int, str] | None = None  # A turn and its summary.

    def absorb(self, added: dict[Key, int], told: tuple[int, str] | None) -> None:
        self.added.update(added)
        self.first_told = min(filter(None, (self.first_told, told)), default=None)


def change_groups(
    undone: Sequence[JournalEntry], rewind: TurnRecord, state: State, character: str
) -> list[ChangeGroup]:
    """The groups in which a rewind of these turns is journalled, each with its own share of every amount.

    The rewind's other changes, such as NPCs' positions, are in no group.
    """
    groups, group_of = _linked_groups(undone, character)
    # Groups that come to nothing but amounts are added up, or each load would journal all earlier loads' again.
    sums: dict[frozenset[Key], _Group] = {}
    unexplained = Counter(rewind.amounts)  # By turns of nobody's, in an exact load, and by entries from 0.1.0.
    for group in groups:
        unexplained.subtract(group.added)
    for key, added in unexplained.items():
        if added and key not in group_of:
            groups.append(group_of.setdefault(key, _Group()))
        if added:
            group_of[key].added[key] += added
    separate = []
    for group in groups:
        if any(key in rewind.changes or key in group.added for key in group.keys):
            separate.append(group)
        elif any(group.added.values()):
            sums.setdefault(frozenset(group.added), _Group()).absorb(group.added, group.first_told)
    summed = (group for group in sums.values() if any(group.added.values()))
    return [_journalled(group, rewind, state) for group in (*separate, *summed)]


def _linked_groups(entries: Sequence[JournalEntry], character: str) -> tuple[list[_Group], dict[Key, _Group]]:
    """The groups in the order of their last turns, and the group of each key that ties turns together."""
    turn_keys = [linking_keys(entry, character).union(entry.rests_on) for entry in entries]
    tying = set[Key]().union(*turn_keys)
    for entry, keys in zip(entries, turn_keys, strict=True):
        keys.update(key for key in entry.amounts if key in tying)
    group_of = {key: group for group in map(_Group, merge_overlapping(turn_keys)) for key in group.keys}
    newest_first: dict[int, _Group] = {}
    for entry, keys in zip(reversed(entries), reversed(turn_keys), strict=True):
        group = group_of[next(iter(keys))] if keys else _Group()
        taken_back = {key: -added for key, added in entry.amounts.items()}
        group.absorb(taken_back, (entry.turn, entry.summary) if entry.summary else None)
        newest_first.setdefault(id(group), group)
    return list(reversed(newest_first.values())), group_of


def _journalled(group: _Group, rewind: TurnRecord, state: State) -> ChangeGroup:
    changes = rewind.changes
    keys = sorted({*group.added, *(key for key in group.keys if key in changes)})
    before = {key: changes[key][0] if key in changes else state.read(key) for key in keys}
    amounts = {key: group.added[key] for key in keys if key in group.added or key in rewind.amounts}
    # If this stays, so must the turns that it undid, or their changes to amounts would be taken back twice.
    rests_on = sorted(key for key in group.keys if key in amounts or key not in changes) if amounts else []
    return ChangeGroup(before, group.first_told[1] if group.first_told else "", amounts, tuple(rests_on))
