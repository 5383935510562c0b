"""Character progression: experience, levels, stats and skills."""

from math import isqrt

from mud.engine.core.keys import BROKEN, EQUIPPED, EXPERIENCE, PRACTICE, TRAINED
from mud.engine.core.things import Being, Item, Npc
from mud.engine.core.turn import Turn
from mud.engine.core.view import View
from mud.text import _, term

HIGHEST_LEVEL = 50
HIGHEST_RANK = 5
EXPERIENCE_STEP = 100
PRACTICE_STEP = 3


def _steps_within(amount: int, step: int) -> int:
    """How many steps the amount pays for, when each costs one `step` more than the last."""
    return (isqrt(8 * (amount // step) + 1) - 1) // 2


def _cost_of(steps: int, step: int) -> int:
    return step * steps * (steps + 1) // 2


def experience_of(view: View, character: str) -> int:
    return view.state.get(EXPERIENCE, character) or 0


def level_of(view: View, character: str) -> int:
    return min(HIGHEST_LEVEL, 1 + _steps_within(experience_of(view, character), EXPERIENCE_STEP))


def experience_for(level: int) -> int:
    return _cost_of(level - 1, EXPERIENCE_STEP)


def add_experience(turn: Turn, character: str, amount: int) -> None:
    if not amount:
        return
    before = level_of(turn, character)
    turn.set(EXPERIENCE, character, experience_of(turn, character) + amount)
    turn.tell(_("You gain {amount} experience.", amount=amount), character)
    if (level := level_of(turn, character)) > before:
        turn.tell(_("You reach level {level}. Type train to raise a stat.", level=level), character)


def unspent_training(view: View) -> int:
    return level_of(view, view.actor.id) - 1 - sum(view.state.details(TRAINED, view.actor.id).values())


def equipment_of(view: View, being: Being) -> list[Item]:
    """The undamaged items that a being wears or wields."""
    equipped = (item for item in view.items_in(being.id) if view.state.get(EQUIPPED, item.id))
    return [item for item in equipped if not view.state.get(BROKEN, item.id)]


def stat_of(view: View, being: Being, stat: str) -> int:
    """One of the world's stats, by its name or by the standard stat whose role it plays."""
    stat = view.world.settings.stat_for(stat)
    if isinstance(being, Npc):
        return being.definition.stats.get(stat, 0)
    born = view.world.settings.character.stats.get(stat, 0)
    from_equipment = sum(item.definition.bonus.get(stat, 0) for item in equipment_of(view, being))
    return born + (view.state.get(TRAINED, being.id, stat) or 0) + from_equipment


def rank_of(view: View, character: str, skill: str) -> int:
    return min(HIGHEST_RANK, _steps_within(view.state.get(PRACTICE, character, skill) or 0, PRACTICE_STEP))


def practise(turn: Turn, skill: str, *, whole_rank: bool = False) -> None:
    """Give the actor one point of practice in a skill, or enough for the next rank."""
    character = turn.actor.id
    rank = rank_of(turn, character, skill)
    if rank == HIGHEST_RANK:
        return
    practice = (turn.state.get(PRACTICE, character, skill) or 0) + 1
    turn.set(PRACTICE, character, _cost_of(rank + 1, PRACTICE_STEP) if whole_rank else practice, skill)
    if rank_of(turn, character, skill) > rank:
        turn.tell(_("Your {skill} improves to rank {rank}.", skill=term(skill), rank=rank + 1))
