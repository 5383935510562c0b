"""Splits a character's turns into groups that share no key, and so can be undone independently."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from mud.engine.core.keys import PLACE, PREFERENCES, ROLLS, WOUNDS, Key
from mud.engine.core.outcomes import TurnRecord
from mud.engine.core.state import State
from mud.saves.rewind.optimistic import Attempt
from mud.store.journal.entries import ChangeGroup, JournalEntry


def rewound_keys(entry: JournalEntry, character: str) -> set[Key]:
    """The keys that undoing a turn writes. The character's position is always restored, and preferences never are."""
    keys = set()
    for key in entry.before:
        if key[0] not in PREFERENCES and (key[1] != character or key[0] != PLACE.name):
            keys.add(key)
    return keys


def is_wear(key: Key, character: str) -> bool:
    """Whether the key is the character's wounds or a count of their rolls, which every fight of theirs writes."""
    return key[1] == character and key[0] in (WOUNDS.name, ROLLS.name)


class KeyGroups:
    """Sets of keys, in which all that overlap are merged."""

    def __init__(self) -> None:
        self.group_of: dict[Key, set[Key]] = {}

    def join(self, keys: set[Key]) -> None:
        """Put these keys, and all that are grouped with any of them, in one group."""
        group_of, joined = self.group_of, None
        for key in keys:
            group = group_of.get(key)
            if group is None:
                group = group_of[key] = {key}
            if joined is None:
                joined = group
            elif group is not joined:
                if len(group) > len(joined):  # The smaller group moves, so that no key moves often.
                    joined, group = group, joined
                joined |= group
                group_of |= dict.fromkeys(group, joined)


@dataclass(slots=True)
class TurnGroup:
    """Undone turns that are tied together by their keys."""

    keys: set[Key] = field(default_factory=set)
    added: dict[Key, int] = field(default_factory=dict)  # By the rewind, to each amount.
    first_told: tuple[int, str] | None = None  # A turn and its summary.

    def add(self, key: Key, amount: int) -> None:
        self.added[key] = self.added.get(key, 0) + amount

    def note_told(self, told: tuple[int, str]) -> None:
        if self.first_told is None or told < self.first_told:
            self.first_told = told


async def linked_groups(entries: Sequence[JournalEntry], character: str, attempt: Attempt) -> list[TurnGroup]:
    """The entries' groups, in the order of their last turns."""
    turn_keys, tied = [], KeyGroups()
    for entry in entries:
        keys = rewound_keys(entry, character)
        # Changes to an amount add up in any order, so an amount ties no turns until one of them rests on it.
        keys.difference_update(entry.amounts)
        keys.update(entry.rests_on)
        turn_keys.append(keys)
        tied.join(keys)
        if attempt.step():
            await attempt.pause()
    for entry, keys in zip(entries, turn_keys, strict=True):
        if entry.amounts:
            keys.update(key for key in entry.amounts if key in tied.group_of)
            tied.join(keys)
    newest_first: dict[int, TurnGroup] = {}
    for entry, keys in zip(reversed(entries), reversed(turn_keys), strict=True):
        group_keys = tied.group_of[next(iter(keys))] if keys else keys
        if (group := newest_first.get(id(group_keys))) is None:
            group = newest_first[id(group_keys)] = TurnGroup(group_keys)
        for key, added in entry.amounts.items():
            group.add(key, -added)
        if entry.summary:
            group.note_told((entry.turn, entry.summary))
        if attempt.step():
            await attempt.pause()
    return list(reversed(newest_first.values()))


def change_groups(groups: Sequence[TurnGroup], rewind: TurnRecord, state: State) -> list[ChangeGroup]:
    """The groups in which a rewind is journalled, each with its own share of every amount.

    The rewind's other changes, such as NPCs' positions, are in no group.
    """
    separate = []
    # Groups that come to nothing but amounts are added up, or each load would journal all earlier loads' again.
    sums: dict[frozenset[Key], TurnGroup] = {}
    changed = rewind.changes.keys()
    for group in _with_unexplained_amounts(groups, rewind):
        if not (changed.isdisjoint(group.keys) and group.keys.isdisjoint(group.added)):
            separate.append(group)
        elif any(group.added.values()):
            total = sums.setdefault(frozenset(group.added), TurnGroup())
            for key, added in group.added.items():
                total.add(key, added)
            if group.first_told:
                total.note_told(group.first_told)
    summed = (group for group in sums.values() if any(group.added.values()))
    return [_journalled(group, rewind, state) for group in (*separate, *summed)]


def _with_unexplained_amounts(groups: Sequence[TurnGroup], rewind: TurnRecord) -> list[TurnGroup]:
    """Give a group to what the rewind adds for turns of nobody's, in an exact load, and for entries from 0.1.0."""
    unexplained = Counter(rewind.amounts)
    for group in groups:
        if group.added:
            unexplained.subtract(group.added)
    complete = list(groups)
    owed = {key for key, added in unexplained.items() if added}
    group_of = {key: group for group in groups for key in group.keys & owed} if owed else {}
    for key in filter(owed.__contains__, unexplained):
        if key not in group_of:
            complete.append(group_of.setdefault(key, TurnGroup()))
        group_of[key].add(key, unexplained[key])
    return complete


def _journalled(group: TurnGroup, rewind: TurnRecord, state: State) -> ChangeGroup:
    changes = rewind.changes
    before, amounts = {}, {}
    for key in sorted((changes.keys() & group.keys).union(group.added)):
        before[key] = changes[key][0] if key in changes else state.read(key)
        if key in group.added or key in rewind.amounts:
            amounts[key] = group.added.get(key, 0)
    # If this stays, so must the turns that it undid, or their changes to amounts would be taken back twice.
    rests_on = sorted(key for key in group.keys if key in amounts or key not in changes) if amounts else []
    return ChangeGroup(before, group.first_told[1] if group.first_told else "", amounts, tuple(rests_on))
