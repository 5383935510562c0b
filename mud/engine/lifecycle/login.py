"""Puts characters into the world at login, and takes them out at logout or deletion."""

from mud.content.values import NOWHERE
from mud.engine.core.keys import NAME, PLACE, owner_of
from mud.engine.core.things import Character
from mud.engine.core.turn import Turn
from mud.engine.lifecycle.absence import catch_up
from mud.engine.rules.companions import gather_companions, release_companions
from mud.engine.rules.endings import ended_line
from mud.engine.rules.engagement import disengage, let_hostiles_attack, stop_sneaking
from mud.engine.rules.items.belongings import move
from mud.engine.rules.scripting.origins import offer_origins
from mud.engine.rules.scripting.triggers import react
from mud.engine.rules.travel import arrive
from mud.text import _, verbatim


def log_in(turn: Turn, name: str) -> None:
    character, settings = turn.actor.id, turn.world.settings
    is_new = turn.state.get(NAME, character) is None
    turn.set(NAME, character, name)
    turn.actor = Character(character, name)
    if is_new and settings.intro:
        turn.tell(verbatim(turn.filled(settings.intro)))
    if turn.room not in turn.world.rooms:
        turn.set(PLACE, character, settings.start)
    gather_companions(turn)
    arrive(turn, _("{Actor} has entered the game."))
    if not is_new:
        # Logging in is not walking in: it must not collect a room's reward once more.
        turn.events_triggered = len(turn.events)
        catch_up(turn)
        let_hostiles_attack(turn, turn.room)
    react(turn)
    offer_origins(turn)
    if turn.has_ended and not is_new:
        turn.tell(ended_line(turn))


def log_out(turn: Turn) -> None:
    disengage(turn, turn.actor)
    stop_sneaking(turn, turn.actor.id)
    turn.report("quit", None, _("{Actor} has left the game."))
    release_companions(turn)


def retire(turn: Turn) -> None:
    """Delete a character's state. Shared things that they carry are left in the room."""
    character = turn.actor.id
    room = turn.room if turn.room != NOWHERE else turn.world.settings.start
    for thing in list(turn.everything_in(character)):
        if not owner_of(thing.id) and owner_of(turn.place_of(thing.id)):
            move(turn, thing, room)
    for subject in turn.state.subjects_of(character):
        for key in turn.state.keys_of(subject):
            turn.write(key, None)
