"""The rule: a load takes back what you did, and leaves what others have built on."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from mud.content.values import NOWHERE
from mud.engine.core.keys import NAME, PLACE, PREFERENCES, Key, Value, owner_of
from mud.engine.core.view import View
from mud.saves.rewind.turn_groups import stakes_of
from mud.store.journal.entries import Entry, Touch

Values = dict[Key, Value | None]

# involved: the turn changed their character or belongings. used: they have since written or relied on what it wrote.
# holds: taking it back would change what they carry. needs: it would strand them. rests: a kept turn rests on it.
Why = Literal["involved", "used", "holds", "needs", "rests"]


@dataclass(frozen=True, slots=True)
class Kept:
    entry: Entry
    why: Why
    because_of: str  # A character.


@dataclass(slots=True)
class Rewind:
    values: Values = field(default_factory=dict)
    kept: list[Kept] = field(default_factory=list)  # Newest first.
    is_exact: bool = False


class _WhatIf(View):
    """The world with some values laid over it."""

    def __init__(self, view: View, *layers: Mapping[Key, Value | None]) -> None:
        super().__init__(view.context, view.actor.id)
        self.layers = layers

    def place_of(self, subject: str) -> str:
        key = PLACE.key(subject)
        for layer in self.layers:
            if key in layer:
                return str(layer[key] or self.home_of(subject) or NOWHERE)
        return super().place_of(subject)

    def other_holder(self, keys: Iterable[Key]) -> str | None:
        """Another character who is, owns or carries what one of the keys is about."""
        for subject in {key[1] for key in keys}:
            is_on_floor = self.place_of(subject) in self.world.rooms  # Most are, and this is much the quicker test.
            for holder in (owner_of(subject), None if is_on_floor else self.holder_of(subject)):
                if holder and holder != self.actor.id:
                    return holder
        return None


def take_back(view: View, entries: Sequence[Entry], touches: Mapping[Key, Touch], needed: Mapping[Key, str]) -> Rewind:
    """Undo each of the viewer's turns that can be, newest first. Their position is left to the caller.

    `needed` has the keys that must stay as they are, and for whom.
    """
    rewind = Rewind()
    resting: dict[Key, str] = {}  # What the kept turns wrote, and on whose account they were kept.
    proposal: Values = {}
    now, then = _WhatIf(view, rewind.values), _WhatIf(view, proposal, rewind.values)

    def reason_to_keep(entry: Entry) -> Kept | None:
        if entry.affected:
            return Kept(entry, "involved", entry.affected[0])
        for key in proposal:
            if key in resting:
                return Kept(entry, "rests", resting[key])
            if key in touches and touches[key].turn > entry.turn:
                return Kept(entry, "used", touches[key].character)
            if key in needed:
                return Kept(entry, "needs", needed[key])
        # A bag can change hands without any turn writing the place of what is in it.
        holder = now.other_holder(proposal) or then.other_holder(proposal)
        return Kept(entry, "holds", holder) if holder else None

    for entry in reversed(entries):
        proposal.clear()
        proposal.update((key, entry.before[key]) for key in sorted(stakes_of(entry, view.actor.id)))
        if kept := reason_to_keep(entry):
            rewind.kept.append(kept)
            resting |= dict.fromkeys(proposal, kept.because_of)
        else:
            rewind.values |= proposal
    return rewind


def exactly(view: View, overwritten: Values) -> Rewind | None:
    """Everything as it was, unless that would reach into what belongs to someone else."""
    values = {
        key: value
        for key, value in overwritten.items()
        if key[0] not in PREFERENCES and key[0] != NAME.name and view.state.read(key) != value
    }
    if _WhatIf(view).other_holder(values) or _WhatIf(view, values).other_holder(values):
        return None
    return Rewind(values, is_exact=True)
