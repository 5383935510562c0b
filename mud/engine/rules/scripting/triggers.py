"""Dispatches a turn's events to authors' triggers and plug-ins' listeners."""

from collections.abc import Iterable, Mapping

from mud.content.definitions import Trigger
from mud.engine.core.keys import FIRED, definition_of, is_character
from mud.engine.core.outcomes import Event, Refusal
from mud.engine.core.things import Detail, Thing
from mud.engine.core.turn import Turn
from mud.engine.core.view import View
from mud.engine.core.world_index import ANYWHERE
from mud.engine.rules.character.counters import came_within, consult_counter, counter_in
from mud.engine.rules.conditions import all_hold
from mud.engine.rules.engagement import let_hostiles_attack
from mud.engine.rules.scripting.effects import EffectRunner
from mud.engine.words import mentions
from mud.text import Text, _

MOST_EVENTS_IN_A_TURN = 1000
DEEPEST_TRIGGER = 100
SCENERY = "scenery"  # The words of an event about a detail, whose key may be spelt like an item's id.

# The events that authors know by another name.
_WRITTEN_AS = {"equip": "wear", "unequip": "remove"}


def react(turn: Turn) -> None:
    """Dispatch each event once, including those that triggers and listeners themselves cause."""
    causes: dict[int, tuple[int, str]] = {}  # For an event that a trigger caused: how deep it is, and that trigger.
    while (position := turn.events_triggered) < len(turn.events):
        depth, cause = causes.get(position, (0, ""))
        if depth > DEEPEST_TRIGGER or len(turn.events) > MOST_EVENTS_IN_A_TURN:
            raise Refusal(_endless(depth, cause))
        event, known = turn.events[position], len(turn.events)
        turn.events_triggered += 1
        if turn.layout.triggers and is_character(event.actor) and (cause := _fire_for(turn, event)):
            causes |= dict.fromkeys(range(known, len(turn.events)), (depth + 1, cause))
        for listener in turn.context.plugins.listeners.get(event.verb, ()):
            with turn.acting_as(turn.being(event.actor) or turn.actor):
                listener(turn, event)
        if event.verb in ("enter", "attitude"):
            let_hostiles_attack(turn, event.room)


def _endless(depth: int, trigger: str) -> Text:
    stopped = _("The world's triggers set each other off without end, so nothing happens.")
    where = _("{stopped} The trigger {id} was stopped {depth} deep.", stopped=stopped, id=trigger, depth=depth - 1)
    return where if trigger else stopped


def _fire_for(turn: Turn, event: Event) -> str:
    """Fire an event's triggers, and name the last that ran."""
    triggers = _triggers_for(turn, event)
    if not triggers or not (character := turn.being(event.actor)):
        return ""
    with turn.acting_as(character), turn.with_slots({}):
        involved = tuple(filter(None, (event.thing, event.other)))
        # If the reward for a gift cannot be had, the giver keeps the gift.
        fired = "" if turn.has_ended else fire(turn, triggers, involved, binding=event.verb == "give")
    if fired and event.verb in ("say", "show"):
        turn.handoff = None
    return fired


def _triggers_for(view: View, event: Event) -> dict[str, Trigger]:
    table = view.layout.triggers
    if event.verb == "say":
        return _listening(table, event.words)
    if event.verb == "counter":
        watching = table.get(("counter", counter_in(event)), {}).items()
        crossed = {
            name: each for name, each in watching if each.event.counter and came_within(event, each.event.counter)
        }
        if crossed:
            consult_counter(view, counter_in(event))
        return crossed
    if event.verb == "examine" and event.words == SCENERY:
        return {}
    thing, other = definition_of(event.thing or ""), definition_of(event.other or "")
    if event.verb in ("give", "show", "put"):
        subject = f"{thing} {other}"
    else:
        subject = event.room if event.verb in ("enter", "leave") else other if event.verb == "defeat" else thing
    return table.get((_WRITTEN_AS.get(event.verb, event.verb), subject), {})


def _listening(table: Mapping[tuple[str, str], dict[str, Trigger]], words: str) -> dict[str, Trigger]:
    listening = table.get(("say", ANYWHERE), {})
    return {name: trigger for name, trigger in listening.items() if mentions(words, trigger.event.say or "")}


def is_awaited(view: View, event: str, *things: Thing) -> bool:
    """Whether a trigger is ready to follow or replace this event."""
    key = event, _subject_of(things)
    triggers = view.layout.triggers.get(key, {}) | view.layout.insteads.get(key, {})
    return any(is_ready(view, name, trigger) for name, trigger in triggers.items())


def _subject_of(things: Iterable[Thing]) -> str:
    return " ".join("" if isinstance(thing, Detail) else definition_of(thing.id) for thing in things)


def replaced(turn: Turn, event: str, *things: Thing, subject: str = "") -> bool:
    """Run the `instead` trigger for an event that is about to happen, and tell whether there was one.

    The event is about these things, or else about `subject`: a room, or the words that are said.
    """
    if not (table := turn.layout.insteads):
        return False
    triggers = _listening(table, subject) if event == "say" else table.get((event, subject or _subject_of(things)))
    if not triggers or not is_character(turn.actor.id) or turn.has_ended:
        return False
    with turn.with_slots({}):
        return fire_first(turn, triggers, tuple(thing.id for thing in things))


def fire_first(turn: Turn, triggers: dict[str, Trigger], involved: tuple[str, ...]) -> bool:
    """Run the first that is ready in place of a verb, so that its failure is the action's."""
    name = next((name for name, trigger in triggers.items() if is_ready(turn, name, trigger)), None)
    return name is not None and bool(fire(turn, {name: triggers[name]}, involved, binding=True))


def is_ready(view: View, name: str, trigger: Trigger) -> bool:
    return not (trigger.once and view.consult(FIRED, view.actor.id, name)) and all_hold(view, trigger.when)


def fire(turn: Turn, triggers: dict[str, Trigger], involved: tuple[str, ...] = (), *, binding: bool = False) -> str:
    """Run those that are ready, and name the last that ran, if any. Only a `binding` one's failure stops the action."""
    fired = ""
    # Judged together first, so that one trigger's effects cannot set off its own alternative.
    for name in [name for name, trigger in triggers.items() if is_ready(turn, name, trigger)]:
        try:
            with turn.all_or_nothing():
                if triggers[name].once:
                    turn.set(FIRED, turn.actor.id, True, name)
                EffectRunner(turn, name, involved).apply(triggers[name].do)
            fired = name
        except Refusal:
            if binding:
                raise
    return fired
