"""The arithmetic of rewinding amounts, such as coins: taking back one turn's share, and staying within bounds."""

from collections.abc import Mapping, Sequence

from mud.engine.core.keys import AMOUNTS, Key, Value, amount_of
from mud.engine.core.view import View
from mud.store.journal.entries import JournalEntry


def without_change(view: View, entry: JournalEntry, key: Key, planned: Mapping[Key, Value | None]) -> int | None:
    """An amount's value, as planned so far, less what the entry added to it."""
    amount = amount_of(view.world, key)
    value = amount.of(planned.get(key, view.state.read(key))) - entry.amounts[key]
    return None if value == amount.start and entry.before[key] is None else value


def excess_amounts(view: View, planned: Mapping[Key, Value | None]) -> dict[Key, int]:
    """How far each planned amount is over its upper bound, or as a negative number under its lower one."""
    excess = {}
    for key in sorted(key for key in planned if key[0] in AMOUNTS):
        amount = amount_of(view.world, key)
        # An author may have moved a bound past the present value, which keeping every turn must still satisfy.
        now, then = amount.of(view.state.read(key)), amount.of(planned[key])
        if over := then - max(min(amount.least, now), min(then, max(amount.most, now))):
            excess[key] = over
    return excess


def entries_to_cover(undone: Sequence[JournalEntry], key: Key, over: int, *, sparingly: bool) -> list[JournalEntry]:
    """The entries that must stay after all, so that an amount loses its excess. It is never empty."""
    helping = [entry for entry in reversed(undone) if entry.amounts.get(key, 0) * over < 0]
    if not sparingly or not helping:
        return helping or [entry for entry in undone if key in entry.before]
    chosen, missing = [], abs(over)
    # Loads come last, since one that stays keeps all that it undid from coming back.
    for entry in sorted(helping, key=lambda entry: entry.kind == "load"):
        if missing > 0:
            chosen.append(entry)
            missing -= abs(entry.amounts[key])
    needed = []
    for entry in reversed(chosen):
        if missing + abs(entry.amounts[key]) <= 0:  # The others cover it.
            missing += abs(entry.amounts[key])
        else:
            needed.append(entry)
    return needed
