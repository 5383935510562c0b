"""Per-character daily limits, so that lucky finds and the narrator's favours cannot be farmed."""

from mud.engine.core.keys import SPENT
from mud.engine.core.turn import Turn
from mud.engine.rules.items.belongings import check_room_for, create
from mud.text import _

TRIFLES_A_DAY = 3


def spend(turn: Turn, allowance: str, a_day: int) -> bool:
    """Use one of today's allowance. Returns False if none is left."""
    today = turn.moment.day
    day, used = turn.state.get(SPENT, turn.actor.id, allowance) or (today, 0)
    used = used if day == today else 0
    if used < a_day:
        turn.set(SPENT, turn.actor.id, (today, used + 1), allowance)
    return used < a_day


def give_trifle(turn: Turn) -> bool:
    """Give the actor a random trifle. Returns False if the world has none or today's are used up."""
    if not turn.layout.trifles or not spend(turn, "trifles", TRIFLES_A_DAY):
        return False
    check_room_for(turn, turn.actor.id)
    trifle = create(turn, turn.dice("trifle").choice(turn.layout.trifles), turn.actor.id)
    found = trifle.a
    told, seen = _("You find {found}, and keep it.", found=found), _("{Actor} finds {found}.", found=found)
    turn.report("gain", told, seen, thing=trifle)
    return True
