"""Dispatches a timer that has run out to the rule or plug-in that started it."""

from mud.engine.core.keys import DISTRACTED, TIMER, WORLD, definition_of
from mud.engine.core.things import Door, Item, Npc
from mud.engine.core.turn import Turn
from mud.engine.rules.attitudes import fade_grudge
from mud.engine.rules.combat import fight_round
from mud.engine.rules.engagement import let_hostiles_attack, stop_sneaking
from mud.engine.rules.items.respawn import reset_item, respawn
from mud.engine.rules.rooms.doors import set_opening
from mud.engine.rules.scripting.triggers import fire
from mud.text import _


def start_repeating_timers(turn: Turn) -> None:
    """Start each of the plug-ins' repeating timers that is not running."""
    for name, handler in turn.context.plugins.timers.items():
        if handler.interval and not turn.state.get(TIMER, WORLD, name):
            turn.set(TIMER, WORLD, (turn.now + handler.interval, ""), name)  # No character's doing.


def run_timer(turn: Turn, subject: str, timer: str) -> None:
    """Run a timer that is named `kind` or `kind:argument`.

    The turn's actor is the character that the subject is or belongs to, if any.
    """
    name, _colon, argument = timer.partition(":")
    thing = turn.thing(subject)
    if handler := turn.context.plugins.timers.get(name):
        handler.run(turn, argument)
    elif name == "round":
        fight_round(turn)
    elif name == "authored":
        fire(turn, turn.layout.triggers.get(("timer", argument), {}))
    elif name == "mellow":
        fade_grudge(turn, argument)
    elif name == "emerge":
        stop_sneaking(turn, subject)
        turn.report("emerge", _("You can stay out of sight no longer."), _("{Actor} steps out of hiding."))
        let_hostiles_attack(turn, turn.room)
    elif name == "swing" and (definition := turn.world.doors.get(definition_of(subject))) and definition.reset:
        set_opening(turn, Door(subject, definition), definition.state)
    elif name == "respawn" and thing and thing.definition.respawn:
        respawn(turn, thing)
        let_hostiles_attack(turn, turn.place_of(subject))
    elif name == "reset" and isinstance(thing, Item) and thing.definition.reset:
        reset_item(turn, thing)
    elif name == "notice" and turn.state.get(DISTRACTED, subject):
        turn.clear(DISTRACTED, subject)  # Even if its definition is away, or it would come back distracted for good.
        if isinstance(thing, Npc):
            room = turn.place_of(subject)
            turn.tell_room(room, _("{Who} is paying attention again.", who=thing.the), about=subject)
            let_hostiles_attack(turn, room)
