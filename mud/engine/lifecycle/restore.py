"""Engine support for loading a save: writing its values as one turn, and checking for a way back to the start."""

from collections.abc import Mapping
from functools import partial

from mud.engine.core.keys import Key, Value, is_character
from mud.engine.core.turn import Turn
from mud.engine.lifecycle.repair import repair
from mud.engine.rules.engagement import attackers_of
from mud.engine.rules.travel import can_pass, route
from mud.text import Text, _


def rewrite(turn: Turn, values: Mapping[Key, Value | None]) -> list[Text]:
    """Write the values, repair what they break and return notes on the repairs. No trigger fires."""
    has_actor = is_character(turn.actor.id)
    before, fighters = turn.room, [being.id for being in attackers_of(turn, turn.actor)] if has_actor else []
    for key, value in values.items():
        turn.write(key, value)
    touched = {subject for _kind, subject, _detail in values}
    inside = {
        inner for subject in touched for owner in (None, turn.viewer) for inner in turn.state.placed_in(subject, owner)
    }
    notes = repair(turn, [turn.actor.id] if has_actor else [])
    others = (touched | inside | {*fighters}) - {turn.actor.id}
    notes += repair(turn, others, spill_to=turn.room if has_actor else None)
    if has_actor and turn.room != before:
        who = turn.actor.the
        for room, line in ((before, _("{Who} is gone.", who=who)), (turn.room, _("{Who} arrives.", who=who))):
            for onlooker in turn.state.present_in(room):
                if onlooker != turn.actor.id:
                    turn.tell(line, onlooker)
    return notes


def has_way_home(turn: Turn, room: str) -> bool:
    """Whether the actor could walk from this room to the starting room."""
    start = turn.world.settings.start
    return room in turn.world.rooms and route(turn, room, start, partial(can_pass, turn)) is not None
