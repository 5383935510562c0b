"""Decides which turns a load undoes: the player's own, except those that other players have built on."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any, Literal

from mud.content.values import NOWHERE
from mud.engine.core.keys import NAME, PLACE, PREFERENCES, WOUNDS, Key, Value, owner_of
from mud.engine.core.view import View
from mud.engine.rules.character.health import unmended
from mud.saves.rewind.amounts import entries_to_cover, excess_amounts, without_change
from mud.saves.rewind.optimistic import Attempt
from mud.saves.rewind.turn_groups import TurnGroup, is_wear, rewound_keys
from mud.store.journal.entries import JournalEntry, Touch

Values = dict[Key, Value | None]

# involved: the turn changed their character or belongings. used: they have since written or relied on what it wrote.
# holds: taking it back would change what they carry. needs: it would strand them. rests: a kept turn rests on it.
# bounds: without it, an amount would be out of bounds, as when the coins that it earned have been given away.
KeepReason = Literal["involved", "used", "holds", "needs", "rests", "bounds"]

# Keeping one turn can keep others that overdraw an amount again. Each time, the whole journal is walked anew.
SPARING_WALKS = 6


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
    worth_telling: list[KeptTurn] = field(default_factory=list)  # Those of them that do not cancel out.
    undone: list[JournalEntry] = field(default_factory=list)  # Oldest first.
    groups: list[TurnGroup] = field(default_factory=list)  # Of the undone turns.
    is_exact: bool = False


class _OverlayView(View):
    """A view of the world with proposed values laid over the current state."""

    def __init__(self, view: View, places_read: set[str], *layers: Mapping[Key, Value | None]) -> None:
        super().__init__(view.context, view.actor.id)
        self.places_read = places_read
        self.layers = layers
        self._rooms = self.world.rooms

    def place_of(self, subject: str) -> str:
        key = PLACE.name, subject, ""
        for layer in self.layers:
            if key in layer:
                return str(layer[key] or self.home_of(subject) or NOWHERE)
        self.places_read.add(subject)
        return super().place_of(subject)

    def other_holder(self, keys: Iterable[Key]) -> str | None:
        """Another character who is, owns or carries the subject of one of the keys."""
        actor = self.actor.id
        for _kind, subject, _detail in keys:
            if (owner := owner_of(subject)) and owner != actor:
                return owner
            if subject == actor:
                continue
            place = self.place_of(subject)
            # Most things are on a floor or in the actor's hands, which is much quicker to see than who holds them.
            if place != actor and place not in self._rooms and (holder := self.holder_of(subject)) not in (None, actor):
                return holder
        return None


async def plan_partial_rewind(
    view: View,
    entries: Sequence[JournalEntry],
    touches: Mapping[Key, Touch],
    needed: Mapping[Key, str],
    attempt: Attempt,
) -> RewindPlan:
    """Plan to undo each of the viewer's turns that can be. Their position is left to the caller.

    `needed` has the keys that must stay as they are, and for whom.
    """
    bounded: dict[tuple[int, int], str] = {}
    for walks in count():
        rewind = await _walk_back(view, entries, touches, needed, bounded, attempt)
        excess = excess_amounts(view, rewind.values)
        if not excess:
            break
        for key, over in excess.items():
            spender = next((kept.because_of for kept in rewind.kept if key in kept.entry.amounts), view.actor.id)
            staying = entries_to_cover(rewind.undone, key, over, sparingly=walks < SPARING_WALKS)
            bounded |= {(entry.turn, entry.part): spender for entry in staying}
    return rewind


async def _walk_back(
    view: View,
    entries: Sequence[JournalEntry],
    touches: Mapping[Key, Touch],
    needed: Mapping[Key, str],
    bounded: Mapping[tuple[int, int], str],
    attempt: Attempt,
) -> RewindPlan:
    """Undo turns newest first. `bounded` has the turn and part of each entry that an amount's bounds make stay."""
    rewind = RewindPlan()
    # For each key, the newest kept turn that wrote it, and the newest that rests on its earlier changes.
    written: dict[Key, KeptTurn] = {}
    resting: dict[Key, KeptTurn] = {}
    proposal: Values = {}
    now = _OverlayView(view, attempt.places_read, rewind.values)
    then = _OverlayView(view, attempt.places_read, proposal, rewind.values)
    character = view.actor.id

    def is_shared_wear(entry: JournalEntry, key: Key) -> bool:
        # Otherwise one blow struck beside a friend would keep every fight that a load undid from coming back.
        return entry.kind == "load" and key in written and is_wear(key, character)

    def reason_to_keep(entry: JournalEntry) -> KeptTurn | None:
        if entry.affected:
            return KeptTurn(entry, "involved", entry.affected[0])
        for key in proposal:
            later = resting.get(key)
            if not later and key in written and key not in entry.amounts and not is_shared_wear(entry, key):
                later = written[key]
            if later and later.entry.turn > entry.turn:
                return KeptTurn(entry, "rests", later.because_of)
            if (touch := touches.get(entry.touch_key(key))) and touch.turn > entry.turn:
                return KeptTurn(entry, "used", touch.character)
            if key in needed:
                return KeptTurn(entry, "needs", needed[key])
        if bounded and (spender := bounded.get((entry.turn, entry.part))):
            return KeptTurn(entry, "bounds", spender)
        # A bag can change hands without any turn writing the place of what is in it.
        holder = now.other_holder(proposal) or then.other_holder(proposal)
        return KeptTurn(entry, "holds", holder) if holder else None

    for entry in reversed(entries):
        if attempt.step():
            await attempt.pause()
        proposal.clear()
        for key in sorted(rewound_keys(entry, character)):
            if key in entry.amounts:
                proposal[key] = without_change(view, entry, key, rewind.values)
            elif key in written and is_shared_wear(entry, key):
                proposal[key] = _more_worn(view, key, view.state.read(key), entry.before[key])
            else:
                proposal[key] = entry.before[key]
        if kept := reason_to_keep(entry):
            rewind.kept.append(kept)
            # A load that stays keeps the turns that it undid: by its amounts, if it has no other key.
            undid = (proposal.keys() - entry.amounts.keys() or proposal.keys()) if entry.kind == "load" else ()
            for key in proposal:
                written.setdefault(key, kept)
            for key in (*entry.rests_on, *undid):
                resting.setdefault(key, kept)
        else:
            rewind.undone.append(entry)
            rewind.values |= proposal
    rewind.undone.reverse()
    return rewind


def _more_worn(view: View, key: Key, *values: Any) -> Any:
    """The value with the most wounds or rolls, so that merging the two neither heals nor rerolls."""
    return max(values, key=lambda value: unmended(view, value) if key[0] == WOUNDS.name else value or 0)


def plan_exact_rewind(view: View, entries: Sequence[JournalEntry], overwritten: Values) -> RewindPlan | None:
    """Plan to restore the whole world, or return None if that would change another character or their things."""
    values = {
        key: value
        for key, value in overwritten.items()
        if key[0] not in PREFERENCES and key[0] != NAME.name and view.state.read(key) != value
    }
    if _OverlayView(view, set()).other_holder(values) or _OverlayView(view, set(), values).other_holder(values):
        return None
    return RewindPlan(values, undone=list(entries), is_exact=True)
