"""Repairs state that refers to things that no longer exist, after a reload or a load.

State of a removed definition is kept unused, so restoring the definition loses nothing.
"""

from collections.abc import Iterable

from mud.content.values import NOWHERE
from mud.engine.core.keys import FOE, NAME, PLACE, QUEST, TIMER, definition_of, is_character, owner_of
from mud.engine.core.things import Item, Npc
from mud.engine.core.turn import Turn
from mud.engine.lifecycle.missing_timers import start_missing_timers
from mud.engine.lifecycle.personal import convert_instances
from mud.engine.rules.engagement import SECONDS_A_ROUND, foe_of
from mud.engine.rules.items.belongings import pin_if_carried
from mud.text import Text, _


def repair(turn: Turn, subjects: Iterable[str], spill_to: str | None = None) -> list[Text]:
    """Repair these subjects and describe each fault. An item without a place goes to `spill_to`, else home."""
    notes: list[Text] = []
    subjects = set(subjects)
    subjects.update(convert_instances(turn, subjects))
    for subject in sorted(subjects, key=lambda subject: (not is_character(subject), subject)):
        if is_character(subject):
            notes += _repair_character(turn, subject)
        elif turn.state.get(PLACE, subject) is not None:
            notes += _repair_instance(turn, subject, spill_to)
        _repair_fight(turn, subject)
    start_missing_timers(turn, subjects)
    return notes


def _repair_character(turn: Turn, character: str) -> list[Text]:
    name = turn.state.get(NAME, character)
    if name is None:
        return []
    gone = (quest for quest in turn.state.details(QUEST, character) if quest not in turn.world.quests)
    notes = [_("The quest {id} is no longer in this world.", id=quest) for quest in gone]
    if (room := turn.place_of(character)) not in turn.world.rooms:
        start = turn.world.settings.start
        turn.set(PLACE, character, start)
        place = turn.world.rooms[start].name
        notes.append(_("The room {id} is gone, so {name} is now at {place}.", id=room, name=name, place=place))
    return notes


def _repair_instance(turn: Turn, instance: str, spill_to: str | None) -> list[Text]:
    thing, place = turn.thing(instance), turn.place_of(instance)
    if place == NOWHERE:
        return []
    if thing is None:
        return [_("The thing {id} is no longer in this world.", id=definition_of(instance))]
    if _is_a_place(turn, instance, place):
        if is_character(place):
            pin_if_carried(turn, thing)
        return []
    # A thing in a bag that the world no longer has stays with whoever held the bag.
    outer = (around for around in turn.around(place) if around != instance and _is_a_place(turn, instance, around))
    spill = next((around for around in outer if around != NOWHERE), None) or spill_to
    fallback = turn.home_of(instance) or turn.world.settings.start
    to = spill if spill and isinstance(thing, Item) else fallback
    turn.set(PLACE, instance, None if to == turn.home_of(instance) else to)
    return [_("{Thing} had nowhere left to be, and has been moved.", thing=thing.the)]


def _is_a_place(turn: Turn, instance: str, place: str) -> bool:
    if isinstance(turn.thing(instance), Npc):
        return place in turn.world.rooms
    if is_character(place):
        return turn.state.get(NAME, place) is not None and owner_of(instance) in (None, place)
    if place in turn.world.rooms:
        return True
    container = turn.thing(place)
    if container is None or (isinstance(container, Item) and not container.definition.container):
        return False
    # An author may stock a container that is nowhere yet; one that was created and destroyed in play is gone.
    exists = turn.place_of(place) != NOWHERE or ("#" not in place and turn.state.get(PLACE, place) is None)
    return exists and instance not in (place, *turn.around(place))


def _repair_fight(turn: Turn, subject: str) -> None:
    being = turn.being(subject) if turn.state.get(FOE, subject) else None
    if being is None:
        return
    if foe_of(turn, being) is None or (is_character(subject) and subject not in turn.state.online):
        turn.clear(FOE, subject)
        turn.stop_timer(subject, "round")
    elif is_character(subject) and not turn.state.get(TIMER, subject, "round"):
        turn.start_timer(subject, "round", SECONDS_A_ROUND)
