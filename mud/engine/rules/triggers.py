"""Dispatches a turn's events to authors' triggers and plug-ins' listeners."""

from mud.content.definitions import Trigger
from mud.engine.core.keys import FIRED, definition_of, is_character
from mud.engine.core.outcomes import Event, Refusal
from mud.engine.core.turn import Turn
from mud.engine.core.view import View
from mud.engine.core.world_index import ANYWHERE
from mud.engine.rules.conditions import all_hold
from mud.engine.rules.effects import EffectRunner
from mud.engine.rules.engagement import let_hostiles_attack
from mud.engine.words import mentions
from mud.text import _

MOST_EVENTS_IN_A_TURN = 1000


def react(turn: Turn) -> None:
    """Dispatch each event once, including those that triggers and listeners themselves cause."""
    while turn.events_triggered < len(turn.events):
        if len(turn.events) > MOST_EVENTS_IN_A_TURN:
            raise Refusal(_("The world's triggers set each other off without end, so nothing happens."))
        event = turn.events[turn.events_triggered]
        turn.events_triggered += 1
        triggers = _triggers_for(turn, event)
        if triggers and (character := turn.being(event.actor)):
            involved = tuple(filter(None, (event.thing, event.other)))
            with turn.acting_as(character):
                # If the reward for a gift cannot be had, the giver keeps the gift.
                if fire(turn, triggers, involved, binding=event.verb == "give") and event.verb == "say":
                    turn.handoff = None
        for listener in turn.context.plugins.listeners.get(event.verb, ()):
            with turn.acting_as(turn.being(event.actor) or turn.actor):
                listener(turn, event)
        if event.verb in ("enter", "attitude"):
            let_hostiles_attack(turn, event.room)


def _triggers_for(view: View, event: Event) -> dict[str, Trigger]:
    if not is_character(event.actor):
        return {}
    thing, other = definition_of(event.thing or ""), definition_of(event.other or "")
    if event.verb == "say":
        listening = view.layout.triggers.get(("say", ANYWHERE), {})
        return {name: trigger for name, trigger in listening.items() if mentions(event.words, trigger.event.say or "")}
    subjects = {"enter": event.room, "give": f"{thing} {other}", "defeat": other}
    return view.layout.triggers.get((event.verb, subjects.get(event.verb, thing)), {})


def is_ready(view: View, name: str, trigger: Trigger) -> bool:
    return not (trigger.once and view.consult(FIRED, view.actor.id, name)) and all_hold(view, trigger.when)


def fire(turn: Turn, triggers: dict[str, Trigger], involved: tuple[str, ...] = (), *, binding: bool = False) -> bool:
    """Run those that are ready, and tell whether any did. Only a `binding` one's failure stops the action."""
    fired = False
    # Judged together first, so that one trigger's effects cannot set off its own alternative.
    for name in [name for name, trigger in triggers.items() if is_ready(turn, name, trigger)]:
        try:
            with turn.all_or_nothing():
                if triggers[name].once:
                    turn.set(FIRED, turn.actor.id, True, name)
                EffectRunner(turn, name, involved).apply(triggers[name].do)
            fired = True
        except Refusal:
            if binding:
                raise
    return fired
