"""Decides which turns a load undoes: the player's own, except those that other players have built on."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from mud.content.values import NOWHERE
from mud.engine.core.keys import NAME, PLACE, PREFERENCES, Key, Value, owner_of
from mud.engine.core.view import View
from mud.saves.rewind.turn_groups import linking_keys
from mud.store.journal.entries import JournalEntry, Touch

Values = dict[Key, Value | None]

# involved: the turn changed their character or belongings. used: they have since written or relied on what it wrote.
# holds: taking it back would change what they carry. needs: it would strand them. rests: a kept turn rests on it.
KeepReason = Literal["involved", "used", "holds", "needs", "rests"]


@dataclass(frozen=True, slots=True)
class KeptTurn:
    """A turn that a rewind leaves in place, and why."""

    entry: JournalEntry
    why: KeepReason
    because_of: str  # A character.


@dataclass(slots=True)
class RewindPlan:
    """The values that a rewind will write, and the turns that it keeps."""

    values: Values = field(default_factory=dict)
    kept: list[KeptTurn] = field(default_factory=list)  # Newest first.
    is_exact: bool = False


class _OverlayView(View):
    """A view of the world with proposed values laid over the current state."""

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
        """Another character who is, owns or carries the subject of one of the keys."""
        for subject in {key[1] for key in keys}:
            is_on_floor = self.place_of(subject) in self.world.rooms  # Most are, and this is much the quicker test.
            for holder in (owner_of(subject), None if is_on_floor else self.holder_of(subject)):
                if holder and holder != self.actor.id:
                    return holder
        return None


def plan_partial_rewind(
    view: View, entries: Sequence[JournalEntry], touches: Mapping[Key, Touch], needed: Mapping[Key, str]
) -> RewindPlan:
    """Plan to undo each of the viewer's turns that can be, newest first. Their position is left to the caller.

    `needed` has the keys that must stay as they are, and for whom.
    """
    rewind = RewindPlan()
    resting: dict[Key, str] = {}  # What the kept turns wrote, and on whose account they were kept.
    proposal: Values = {}
    now, then = _OverlayView(view, rewind.values), _OverlayView(view, proposal, rewind.values)

    def reason_to_keep(entry: JournalEntry) -> KeptTurn | None:
        if entry.affected:
            return KeptTurn(entry, "involved", entry.affected[0])
        for key in proposal:
            if key in resting:
                return KeptTurn(entry, "rests", resting[key])
            if key in touches and touches[key].turn > entry.turn:
                return KeptTurn(entry, "used", touches[key].character)
            if key in needed:
                return KeptTurn(entry, "needs", needed[key])
        # A bag can change hands without any turn writing the place of what is in it.
        holder = now.other_holder(proposal) or then.other_holder(proposal)
        return KeptTurn(entry, "holds", holder) if holder else None

    for entry in reversed(entries):
        proposal.clear()
        proposal.update((key, entry.before[key]) for key in sorted(linking_keys(entry, view.actor.id)))
        if kept := reason_to_keep(entry):
            rewind.kept.append(kept)
            resting |= dict.fromkeys(proposal, kept.because_of)
        else:
            rewind.values |= proposal
    return rewind


def plan_exact_rewind(view: View, overwritten: Values) -> RewindPlan | None:
    """Plan to restore the whole world, or return None if that would change another character or their things."""
    values = {
        key: value
        for key, value in overwritten.items()
        if key[0] not in PREFERENCES and key[0] != NAME.name and view.state.read(key) != value
    }
    if _OverlayView(view).other_holder(values) or _OverlayView(view, values).other_holder(values):
        return None
    return RewindPlan(values, is_exact=True)
