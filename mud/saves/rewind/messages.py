"""The messages that tell a player which turns a rewind kept, and why."""

from collections import defaultdict
from collections.abc import Sequence

from mud.engine.core.keys import GAME_MASTER, NAME
from mud.engine.core.state import State
from mud.saves.rewind.optimistic import Attempt
from mud.saves.rewind.turn_groups import KeyGroups, rewound_keys
from mud.saves.rewind.turn_selection import KeepReason, KeptTurn, RewindPlan
from mud.text import Text, _, ngettext

MOST_LISTED = 8


def reason_for(kept: KeptTurn, state: State) -> Text:
    unnamed = _("a game master") if kept.because_of == GAME_MASTER else _("someone who has left")
    name = state.get(NAME, kept.because_of) or unnamed
    reasons: dict[KeepReason, Text] = {
        "involved": _("It involved {name}.", name=name),
        "used": _("{Name} has since used it or relied on it.", name=name),
        "holds": _("It would change what {name} is carrying.", name=name),
        "needs": _("{Name} would be trapped without it.", name=name),
        "rests": _("Something that stays for {name} depends on it.", name=name),
        "bounds": _("Without it, you would have less than you have spent, or more than there is room for."),
    }
    return reasons[kept.why]


def describe_kept_turns(kept: Sequence[KeptTurn], state: State) -> list[Text]:
    if not kept:
        return []
    told = [turn for turn in kept if turn.entry.summary] or kept
    # Newest first, since those are the turns that the older ones stayed for.
    distinct = list({(turn.entry.summary, turn.because_of): turn for turn in reversed(told)}.values())[::-1]
    lines = [_("This stayed, because others have built on it:")]
    for turn in reversed(distinct[:MOST_LISTED]):
        what = turn.entry.summary or _("Something that followed from what you did.")
        if turn.entry.kind == "load":
            what = _("Your earlier rewinding of: {what}", what=what)
        lines.append(_("- {what} ({reason})", what=what, reason=reason_for(turn, state)))
    if (more := len(distinct) - MOST_LISTED) > 0:
        lines.append(ngettext("- And {count} earlier thing.", "- And {count} earlier things.", more))
    return lines


async def without_round_trips(rewind: RewindPlan, character: str, state: State, attempt: Attempt) -> list[KeptTurn]:
    """The kept turns, except those that cancel out, such as a sale and an earlier load that undid it."""
    turn_keys, groups = [], KeyGroups()
    for kept in rewind.kept:
        turn_keys.append(rewound_keys(kept.entry, character))
        groups.join(turn_keys[-1])
        if attempt.step():
            await attempt.pause()
    values = {key: rewind.values.get(key, state.read(key)) for key in groups.group_of}
    # Going back in time, a group's trail has each moment's fingerprint and the turn that led back to it.
    trails: dict[int, dict[int, int | None]] = defaultdict(lambda: {0: None})
    told: set[int | None] = set(range(len(turn_keys)))
    for place, (kept, keys) in enumerate(zip(rewind.kept, turn_keys, strict=True)):
        if attempt.step():
            await attempt.pause()
        if not keys:
            continue
        trail = trails[id(groups.group_of[next(iter(keys))])]
        moment = next(reversed(trail))
        moment -= sum(hash(key) * added for key, added in kept.entry.amounts.items())
        for key in keys.difference(kept.entry.amounts):
            moment += hash((key, repr(kept.entry.before[key]))) - hash((key, repr(values[key])))
            values[key] = kept.entry.before[key]
        if moment in trail:
            told.remove(place)
            while next(reversed(trail)) != moment:
                told.remove(trail.popitem()[1])
        else:
            trail[moment] = place
    return [kept for place, kept in enumerate(rewind.kept) if place in told]
