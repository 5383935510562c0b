"""Putting new definitions under a running game. State names things by id, so most edits need nothing else."""

from dataclasses import dataclass

from mud.content.values import NOWHERE
from mud.content.world import World
from mud.engine.actions import TurnRunner
from mud.engine.core.context import GameContext
from mud.engine.core.keys import FOE, PLACE, WORLD, definition_of, is_character
from mud.engine.core.outcomes import Outcome
from mud.engine.core.things import Item, definite
from mud.engine.core.turn import Turn
from mud.engine.core.view import View
from mud.engine.core.world_index import Layout
from mud.engine.lifecycle.repair import repair
from mud.engine.rules.descriptions import room_lines
from mud.text import Text, _


@dataclass(frozen=True, slots=True)
class Revision:
    """All of a reload that costs as much as the world is large. It reads no state, so a thread can work it out."""

    before: Layout
    after: Layout
    rehomed: frozenset[str]  # Shared instances whose authored place is new, different or gone.
    unsettled: frozenset[str]  # Definitions that state may now have in an impossible place, or be using as one.


def revise(before: Layout, world: World) -> Revision:
    after = Layout(world)
    rehomed = {name for name, home in before.homes.items() if after.homes.get(name) != home}
    rehomed.update(name for name in after.homes if name not in before.homes)
    unsettled = {name for name in before.world.rooms if name not in world.rooms} | set(map(definition_of, rehomed))
    for name, was in before.things.items():
        if (now := after.things.get(name)) is not was and now != was:
            unsettled.add(name)
    return Revision(before, after, frozenset(rehomed), frozenset(unsettled))


def swap(turns: TurnRunner, revision: Revision) -> tuple[Outcome, list[Text]]:
    """The turn that mended the state, and what it mended. If that turn is refused, the old definitions stay."""
    context, notes = turns.context, list[Text]()
    assert context.layout is revision.before
    old = View(context, WORLD)
    carried = {name: old.place_of(name) for name in revision.rehomed if old.holder_of(name)}
    doubtful = _doubtful_subjects(old, revision) if revision.unsettled else []
    losses = _losses(old, revision, [*carried, *doubtful])

    def mend(turn: Turn) -> None:
        # What lay untouched in a carried bag has no place of its own in the state, and would follow its author's edit.
        for instance, place in carried.items():
            turn.set(PLACE, instance, place)
        homeless = [character for character in turn.state.online if turn.place_of(character) not in turn.world.rooms]
        notes.extend(repair(turn, {*carried, *doubtful}))
        for character, line in losses:
            turn.tell(line, character)
        _show_the_way(turn, homeless)

    _lay_out(context, revision.after, revision.rehomed)
    outcome = turns.take(WORLD, mend, kind="world").outcomes[0]
    if outcome.refused:
        _lay_out(context, revision.before, revision.rehomed)
    return outcome, notes


def _lay_out(context: GameContext, layout: Layout, rehomed: frozenset[str]) -> None:
    context.layout = layout
    context.state.rehome(layout.homes, rehomed)


def _doubtful_subjects(view: View, revision: Revision) -> list[str]:
    """A quick sieve, since repairing every subject of a long game would keep players waiting."""
    rooms, state = revision.after.world.rooms, view.state

    def is_doubtful(subject: str) -> bool:
        if (place := state.get(PLACE, subject)) is None:
            return bool(state.get(FOE, subject))
        is_on_firm_ground = place in rooms or place == NOWHERE or is_character(place)
        return not is_on_firm_ground or definition_of(subject) in revision.unsettled or bool(state.get(FOE, subject))

    return list(filter(is_doubtful, state.subjects()))


def _losses(old: View, revision: Revision, subjects: list[str]) -> list[tuple[str, Text]]:
    gone = (
        old.thing(subject) for subject in sorted({*subjects}) if definition_of(subject) not in revision.after.things
    )
    return [
        (holder, _("{Thing} is no longer part of this world.", thing=definite(thing.name)))
        for thing in gone
        if isinstance(thing, Item) and (holder := old.holder_of(thing.id))
    ]


def _show_the_way(turn: Turn, moved: list[str]) -> None:
    """Nothing is reported as an event, so that no trigger takes it for an arrival."""
    for character in moved:
        view = View(turn.context, character)
        turn.tell(
            _("The place where you stood is no longer part of this world. You find yourself elsewhere."), character
        )
        for line in room_lines(view):
            turn.tell(line, character)
        for onlooker in set(turn.state.present_in(view.room)).difference(moved):
            turn.tell(_("{Who} arrives.", who=view.actor.the), onlooker)
