"""Saying in plain words what a rewind left in place, and why."""

from collections.abc import Sequence

from mud.engine.keys import NAME
from mud.engine.state import State
from mud.saves.rewinding import Kept, Why
from mud.text import Text, _, ngettext

MOST_LISTED = 8


def reason_for(kept: Kept, state: State) -> Text:
    name = state.get(NAME, kept.because_of) or _("someone who has left")
    reasons: dict[Why, Text] = {
        "involved": _("It involved {name}.", name=name),
        "used": _("{Name} has since used it or relied on it.", name=name),
        "holds": _("It would change what {name} is carrying.", name=name),
        "needs": _("{Name} would be trapped without it.", name=name),
        "rests": _("Something that stays for {name} depends on it.", name=name),
    }
    return reasons[kept.why]


def what_stayed(kept: Sequence[Kept], state: State) -> list[Text]:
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
