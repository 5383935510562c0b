"""Begins a character's story again, leaving everyone else's as it is."""

from contextlib import suppress

from mud.content.values import NOWHERE
from mud.engine.core.keys import (
    ENDING,
    NAME,
    PERSONA,
    PLACE,
    PREFERENCES,
    TIMER,
    is_character,
    is_plugin_name,
    owner_of,
)
from mud.engine.core.outcomes import Refusal
from mud.engine.core.turn import Turn
from mud.engine.rules.companions import release_companions
from mud.engine.rules.engagement import disengage
from mud.engine.rules.items.belongings import move
from mud.engine.rules.scripting.origins import offer_origins
from mud.engine.rules.scripting.triggers import react
from mud.engine.rules.timers import run_timer, start_repeating_timers
from mud.engine.rules.travel import arrive
from mud.text import _, verbatim

_KEPT = PREFERENCES | {NAME.name, PERSONA.name, ENDING.name}


def restart(turn: Turn) -> None:
    """Make the actor a new character. If nobody else has a character here, the world starts over too."""
    character, settings = turn.actor.id, turn.world.settings
    disengage(turn, turn.actor)
    release_companions(turn)
    turn.report("restart", None, _("{Actor} is gone."))
    release_companions(turn)
    subjects = turn.state.subjects()
    if any(is_character(subject) and subject != character for subject in subjects):
        _ring_timers(turn)
        _return_shared_things(turn)
        subjects = turn.state.subjects_of(character)
    for key in [key for subject in subjects for key in turn.state.keys_of(subject) if key[0] not in _KEPT]:
        turn.write(key, None)
    start_repeating_timers(turn)
    turn.set(PLACE, character, settings.start)
    turn.tell(_("Your story begins again."))
    if settings.intro:
        turn.tell(verbatim(turn.filled(settings.intro)))
    arrive(turn, _("{Actor} arrives."))
    react(turn)
    offer_origins(turn)


class _OnlyPrivate(Exception):
    """Rolls back a timer that changed nothing shared."""


def _ring_timers(turn: Turn) -> None:
    """Run now those that change the shared world, or a gate that one was to reopen would stay shut for everyone."""
    character = turn.actor.id
    for timer in sorted(turn.state.details(TIMER, character)):
        kind, before = timer.partition(":")[0], {key: turn.state.read(key) for key in turn.written()}
        if kind == "authored" or is_plugin_name(kind):
            with suppress(_OnlyPrivate, Refusal), turn.all_or_nothing():
                run_timer(turn, character, timer)
                changed = {*before, *turn.written()} - {key for key in before if turn.state.read(key) == before[key]}
                if all(owner_of(subject) == character for _kind, subject, _detail in changed):
                    raise _OnlyPrivate
    turn.withhold(character)
    turn.events_triggered = len(turn.events)


def _return_shared_things(turn: Turn) -> None:
    """Shared things that the actor carries go back where their author put them, or are left in the room."""
    for thing in list(turn.everything_in(turn.actor.id)):
        if not owner_of(thing.id) and turn.holder_of(thing.id):
            home = turn.home_of(thing.id)
            is_there = home and NOWHERE not in (home, *turn.around(home))
            if is_there and home and not turn.holder_of(home):
                with suppress(Refusal):  # The place may be full.
                    move(turn, thing, home)
            if owner_of(turn.place_of(thing.id)):
                move(turn, thing, turn.room)
