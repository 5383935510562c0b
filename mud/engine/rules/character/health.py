"""Health and healing. Regeneration is computed from the clock on demand, so it needs no timers."""

from mud.engine.core.keys import WOUNDS
from mud.engine.core.things import Being, Npc
from mud.engine.core.turn import Turn
from mud.engine.core.view import View
from mud.engine.rules.character.progression import level_of
from mud.text import Text, _

HEALTH_PER_LEVEL = 5
SECONDS_TO_MEND = 300
SECONDS_TO_MEND_AT_REST = 60
SECONDS_BEFORE_MENDING = 10


def most_health(view: View, being: Being) -> int:
    if isinstance(being, Npc):
        return being.definition.hp or 1
    return view.world.settings.character.hp + HEALTH_PER_LEVEL * (level_of(view, being.id) - 1)


def health_of(view: View, being: Being) -> int:
    return max(1, most_health(view, being) - unmended(view, view.state.get(WOUNDS, being.id)))


def unmended(view: View, stored: tuple[int, float, float] | None) -> int:
    """How many of these wounds are left by now."""
    wounds, since, seconds_each = stored or (0, 0, 1)
    return max(0, wounds - int(max(0, view.now - since) / seconds_each))


def set_health(turn: Turn, being: Being, health: int, *, resting: bool = False) -> None:
    most = most_health(turn, being)
    since = turn.now if resting else turn.now + SECONDS_BEFORE_MENDING
    seconds_each = (SECONDS_TO_MEND_AT_REST if resting else SECONDS_TO_MEND) / most
    turn.set(WOUNDS, being.id, (most - health, since, seconds_each) if health < most else None)


def is_resting(view: View, being: Being) -> bool:
    wounds = view.state.get(WOUNDS, being.id)
    return wounds is not None and wounds[2] * most_health(view, being) < SECONDS_TO_MEND / 2


def stop_resting(turn: Turn) -> None:
    if is_resting(turn, turn.actor):
        set_health(turn, turn.actor, health_of(turn, turn.actor))


def heal(turn: Turn, amount: int) -> None:
    before, most = health_of(turn, turn.actor), most_health(turn, turn.actor)
    if (after := min(most, before + amount)) > before:
        set_health(turn, turn.actor, after)
        healed = _("You recover {amount} health ({health}/{most}).", amount=after - before, health=after, most=most)
        turn.report("heal", healed)


def condition_of(view: View, being: Being) -> Text:
    share = health_of(view, being) / most_health(view, being)
    if share == 1:
        return _("unhurt")
    return _("scratched") if share > 0.66 else _("wounded") if share > 0.33 else _("badly hurt")
