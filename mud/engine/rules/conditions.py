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
    PLACE,
    SNEAKING,
    STATE,
    WORLD,
    definition_of,
)
from mud.engine.core.things import Item, Npc
from mud.engine.core.view import View
from mud.engine.rules.attitudes import ATTITUDES, attitude_of
from mud.engine.rules.belongings import coins_of
from mud.engine.rules.character.progression import level_of, stat_of
from mud.engine.rules.character.quests import facts_of, quest_stage
from mud.engine.rules.marks import has_mark


def all_hold(view: View, conditions: Iterable[Condition]) -> bool:
    """Whether every condition holds for the actor."""
    return not conditions or all(holds(view, condition) for condition in conditions)


def holds(view: View, condition: Condition) -> bool:
    name, argument = condition.chosen
    return bool((_TESTS.get(name) or view.context.plugins.conditions[name])(view, argument))


def passages_that_hold(view: View, passages: Iterable[Passage]) -> list[str]:
    return [passage.text for passage in passages if all_hold(view, passage.when)]


def _instances(view: View, definition: str, among: Iterable[Item | Npc]) -> list[str]:
    """A definition's instances among these. The turn relies on where they are, or on the authored one's absence."""
    found = [thing.id for thing in among if definition_of(thing.id) == definition]
    for instance in found or [view.authored(definition)]:
        view.rely(PLACE.key(instance))
        view.rely(HIDDEN.key(instance))
    return found


def _carried(view: View, item: str) -> list[str]:
    return _instances(view, item, view.everything_in(view.actor.id))


def _present(view: View, definition: str) -> list[str]:
    return _instances(view, definition, view.showing_in(view.room))


def _door_is(view: View, wanted: DoorAt) -> bool:
    door = view.door(wanted.id)
    view.rely(OPENING.key(door.id))
    return view.opening(door) == wanted.state


def _attitude_is(view: View, wanted: AttitudeWithin) -> bool:
    attitude = attitude_of(view, Npc(wanted.npc, view.world.npcs[wanted.npc]), view.actor.id)
    return ATTITUDES.index(wanted.at_least) <= attitude <= ATTITUDES.index(wanted.at_most)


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
    "not": lambda view, condition: not holds(view, condition),
    "any": lambda view, conditions: any(holds(view, condition) for condition in conditions),
    "all": all_hold,
}
