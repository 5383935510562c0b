"""Swaps new world definitions into a running game. State names things by id, so most edits need no repair."""

from collections.abc import Mapping
from dataclasses import dataclass

from mud.content.values import NOWHERE
from mud.content.world import World
from mud.engine.actions import TurnRunner
from mud.engine.core.context import GameContext
from mud.engine.core.keys import FOE, PLACE, WORLD, definition_of, is_character, owner_of
from mud.engine.core.outcomes import Outcome
from mud.engine.core.things import Item, definite
from mud.engine.core.turn import Turn
from mud.engine.core.view import View
from mud.engine.core.world_index import WorldIndex
from mud.engine.lifecycle.repair import repair
from mud.engine.rules.descriptions import room_lines
from mud.text import Text, _


@dataclass(frozen=True, slots=True)
class ReloadPlan:
    """The new index and what differs in it. Building one reads no state, so it can be done on a thread."""

    before: WorldIndex
    after: WorldIndex
    rehomed: frozenset[str]  # Shared instances whose authored place is new, different or gone.
    rehomed_personal: frozenset[str]  # The same of personal instances, without their owners' ids.
    unsettled: frozenset[str]  # Definitions that are new, changed or gone, whose state may need repair.


def plan_reload(before: WorldIndex, world: World) -> ReloadPlan:
    after = WorldIndex(world)
    rehomed = {name for name, home in before.homes.items() if after.homes.get(name) != home}
    rehomed.update(name for name in after.homes if name not in before.homes)
    unsettled = {name for name in before.world.rooms if name not in world.rooms} | set(map(definition_of, rehomed))
    unsettled |= _differing(before.things, after.things) | _differing(before.world.doors, world.doors)
    rehomed_personal = {
        name
        for name, home in before.personal_homes.items()
        if after.personal_homes.get(name) != home or (home in before.things and home in unsettled)
    }
    return ReloadPlan(before, after, frozenset(rehomed), frozenset(rehomed_personal), frozenset(unsettled))


def _differing(before: Mapping[str, object], after: Mapping[str, object]) -> set[str]:
    changed = {name for name, was in before.items() if (now := after.get(name)) is not was and now != was}
    return changed | (after.keys() - before.keys())


def apply_reload(turns: TurnRunner, plan: ReloadPlan) -> tuple[Outcome, list[Text]]:
    """Install the new definitions and repair the state. If the repair fails, the old definitions stay."""
    context, notes = turns.context, list[Text]()
    assert context.layout is plan.before
    old = View(context, WORLD)
    characters = filter(is_character, context.state.subjects()) if plan.rehomed_personal else ()
    personal = [name + character for character in characters for name in plan.rehomed_personal]
    carried = {name: old.place_of(name) for name in plan.rehomed if old.holder_of(name)}
    carried |= {name: old.place_of(name) for name in personal if old.holder_of(name) == owner_of(name)}
    to_repair = _subjects_to_repair(old, plan) if plan.unsettled else []
    losses = _lost_items(old, plan, [*carried, *to_repair])

    def repair_state(turn: Turn) -> None:
        # What lay untouched in a carried bag has no place of its own in the state, and would follow its author's edit.
        for instance, place in carried.items():
            turn.set(PLACE, instance, place)
        homeless = [character for character in turn.state.online if turn.place_of(character) not in turn.world.rooms]
        notes.extend(repair(turn, {*carried, *to_repair}))
        for character, line in losses:
            turn.tell(line, character)
        _tell_the_displaced(turn, homeless)

    _install_index(context, plan.after, plan.rehomed)
    outcome = turns.take(WORLD, repair_state, kind="world").outcomes[0]
    if outcome.refused:
        _install_index(context, plan.before, plan.rehomed)
    return outcome, notes


def _install_index(context: GameContext, layout: WorldIndex, rehomed: frozenset[str]) -> None:
    context.layout = layout
    context.state.rehome(layout.homes, rehomed)


def _subjects_to_repair(view: View, plan: ReloadPlan) -> list[str]:
    """Pick the subjects that the reload may affect. Repairing all of them would keep players waiting."""
    rooms, state = plan.after.world.rooms, view.state

    def may_need_repair(subject: str) -> bool:
        if (place := state.get(PLACE, subject)) is None:
            return definition_of(subject) in plan.unsettled or bool(state.get(FOE, subject))
        place_is_valid = place in rooms or place == NOWHERE or is_character(place)
        return not place_is_valid or definition_of(subject) in plan.unsettled or bool(state.get(FOE, subject))

    return list(filter(may_need_repair, state.subjects()))


def _lost_items(old: View, plan: ReloadPlan, subjects: list[str]) -> list[tuple[str, Text]]:
    gone = (old.thing(subject) for subject in sorted({*subjects}) if definition_of(subject) not in plan.after.things)
    return [
        (holder, _("{Thing} is no longer part of this world.", thing=definite(thing.name)))
        for thing in gone
        if isinstance(thing, Item) and (holder := old.holder_of(thing.id))
    ]


def _tell_the_displaced(turn: Turn, moved: list[str]) -> None:
    """Tell characters whose room is gone where they are. This reports no event, so no trigger fires."""
    for character in moved:
        view = View(turn.context, character)
        turn.tell(
            _("The place where you stood is no longer part of this world. You find yourself elsewhere."), character
        )
        for line in room_lines(view):
            turn.tell(line, character)
        for onlooker in set(turn.state.present_in(view.room)).difference(moved):
            turn.tell(_("{Who} arrives.", who=view.actor.the), onlooker)
