"""What a character's timers do while their player is away, and how the player catches up."""

from collections.abc import Callable

from mud.engine.core.keys import ENDED, MISSED, is_character, is_plugin_name, owner_of
from mud.engine.core.turn import Turn
from mud.engine.core.view import View
from mud.engine.rules.scripting.triggers import react
from mud.languages import catalogue_for
from mud.text import _, verbatim

MOST_MISSED = 20
LONGEST_MISSED = 20_000


def is_unattended(view: View, subject: str, timer_kind: str) -> bool:
    """Whether this is an author's or plug-in's timer of a character who is away, or whose story has ended."""
    is_away = subject not in view.state.online or subject in view.context.transient.link_dead
    is_away = is_away or view.state.get(ENDED, subject) is not None
    return is_character(subject) and is_away and (timer_kind == "authored" or is_plugin_name(timer_kind))


def ring_unattended(turn: Turn, ring: Callable[[Turn], None]) -> bool:
    """Run a timer if it changes the shared world, and keep its text. Otherwise change nothing, and return False.

    A gate that a timer reopens must not stay shut for everyone, but nobody should drown while they are logged out.
    """
    character = turn.actor.id
    ring(turn)
    react(turn)
    if all(owner_of(subject) == character for _kind, subject, _detail in turn.written()):
        turn.take_back()
        return False
    keep_for_return(turn)
    return True


def keep_for_return(turn: Turn) -> None:
    """Store what this turn has told its absent actor, to be told when they are back."""
    character = turn.actor.id
    for line in turn.withhold(character):
        turn.set(MISSED, character, line.render(catalogue_for(turn.language))[:LONGEST_MISSED], turn.serial())
    for serial in sorted(turn.state.details(MISSED, character))[:-MOST_MISSED]:
        turn.clear(MISSED, character, serial)


def catch_up(turn: Turn) -> None:
    """Tell the returning actor what they missed, and let the timers that waited for them ring."""
    character = turn.actor.id
    if missed := sorted(turn.state.details(MISSED, character).items()):
        turn.tell(_("While you were away:"))
    for serial, line in missed:
        turn.tell(verbatim(line))
        turn.clear(MISSED, character, serial)
    turn.state.release_timers(character)
