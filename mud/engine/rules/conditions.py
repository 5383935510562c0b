"""Tests the conditions of an author's `when` list, for the actor of a view or turn."""

from collections.abc import Callable, Iterable
from typing import Any

from mud.content.definitions import Passage
from mud.content.rules import AttitudeWithin, Condition, DoorAt
from mud.engine.core.keys import (
    DISTRACTED,
    EQUIPPED,
    FLAG,
    HIDDEN,
    OPENING,
    ORIGIN,
    PLACE,
    SNEAKING,
    STATE,
    WORLD,
    definition_of,
)
from mud.engine.core.things import Door, Item, Npc
from mud.engine.core.view import View
from mud.engine.rules.attitudes import ATTITUDES, attitude_of
from mud.engine.rules.character.counters import consult_counter
from mud.engine.rules.character.progression import level_of, stat_of
from mud.engine.rules.character.quests import facts_of, quest_stage
from mud.engine.rules.items.belongings import coins_of
from mud.engine.rules.rooms.marks import has_mark
from mud.engine.words import is_same_answer


def all_hold(view: View, conditions: Iterable[Condition]) -> bool:
    """Whether every condition holds for the actor."""
    return not conditions or all(holds(view, condition) for condition in conditions)


def holds(view: View, condition: Condition) -> bool:
    name, argument = condition.chosen
    return bool((_TESTS.get(name) or view.context.plugins.conditions[name])(view, argument))


def could_hold(view: View, conditions: Iterable[Condition]) -> bool:
    """Whether a verb's conditions hold, apart from those on what is typed into its {text} slot."""
    return all(_asks_for_text(condition) or holds(view, condition) for condition in conditions)


def _asks_for_text(condition: Condition) -> bool:
    parts = (*(condition.any_ or ()), *(condition.all_ or ()), *filter(None, [condition.not_]))
    return condition.text is not None or any(map(_asks_for_text, parts))


def passages_that_hold(view: View, passages: Iterable[Passage]) -> list[str]:
    return [view.filled(passage.text) for passage in passages if all_hold(view, passage.when)]


def _instances(view: View, definition: str, among: Iterable[Item | Npc]) -> list[str]:
    """A definition's instances among these. The turn relies on where they are, or on the authored one's absence."""
    if definition.startswith("{"):
        meant = getattr(view.slot(definition.strip("{}")), "id", "")
        found = [thing.id for thing in among if thing.id == meant]
    else:
        meant = view.authored(definition)
        found = [thing.id for thing in among if definition_of(thing.id) == definition]
    for instance in found or filter(None, [meant]):
        view.rely(PLACE.key(instance))
        view.rely(HIDDEN.key(instance))
    return found


def _carried(view: View, item: str) -> list[str]:
    return _instances(view, item, view.everything_in(view.actor.id))


def _present(view: View, definition: str) -> list[str]:
    return _instances(view, definition, view.showing_in(view.room))


def _door_is(view: View, wanted: DoorAt) -> bool:
    door = view.slot("thing") if wanted.id.startswith("{") else view.door(wanted.id)
    if not isinstance(door, Door):
        return False
    view.rely(OPENING.key(door.id))
    return view.opening(door) == wanted.state


def _attitude_is(view: View, wanted: AttitudeWithin) -> bool:
    is_slot = wanted.npc.startswith("{")
    npc = view.slot(wanted.npc.strip("{}")) if is_slot else Npc(wanted.npc, view.world.npcs[wanted.npc])
    if not isinstance(npc, Npc):
        return False
    attitude = attitude_of(view, npc, view.actor.id)
    return ATTITUDES.index(wanted.at_least) <= attitude <= ATTITUDES.index(wanted.at_most)


def text_is(view: View, answers: Iterable[str]) -> bool:
    """Whether the {text} slot holds one of these."""
    typed = view.slot("text")
    return isinstance(typed, str) and any(is_same_answer(typed, view.filled(answer)) for answer in answers)


_TESTS: dict[str, Callable[[View, Any], bool]] = {
    "holding": lambda view, item: bool(_carried(view, item)),
    "wearing": lambda view, item: any(view.consult(EQUIPPED, found) for found in _carried(view, item)),
    "flag": lambda view, name: bool(view.consult(FLAG, view.actor.id, name)),
    "state": lambda view, name: bool(view.consult(STATE, WORLD, name)),
    "quest": lambda view, wanted: quest_stage(view, wanted.id) == wanted.stage,
    "door": _door_is,
    "in": lambda view, room: view.room == room,
    "time": lambda view, time_of_day: view.moment.time_of_day == time_of_day,
    "present": lambda view, definition: bool(_present(view, definition)),
    "players": lambda view, count: len(view.characters_in(view.room)) >= count,
    "attitude": _attitude_is,
    "distracted": lambda view, npc: any(view.consult(DISTRACTED, found) for found in _present(view, npc)),
    "sneaking": lambda view, wanted: bool(view.consult(SNEAKING, view.actor.id)) == wanted,
    "mark": has_mark,
    "fact": lambda view, name: name in facts_of(view),
    "coins": lambda view, least: coins_of(view, view.actor.id) >= least,
    "level": lambda view, least: level_of(view, view.actor.id) >= least,
    "stat": lambda view, wanted: stat_of(view, view.actor, wanted.name) >= wanted.at_least,
    "counter": lambda view, wanted: wanted.includes(consult_counter(view, wanted.id)),
    "origin": lambda view, origin: view.consult(ORIGIN, view.actor.id) == origin,
    "text": text_is,
    "not": lambda view, condition: not holds(view, condition),
    "any": lambda view, conditions: any(holds(view, condition) for condition in conditions),
    "all": all_hold,
}
