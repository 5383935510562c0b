"""Endings. A character whose story has ended can look and talk, but changes nothing until they restart or go back."""

from mud.content.rules import Ending
from mud.engine.core.keys import ENDED, ENDING
from mud.engine.core.outcomes import Refusal
from mud.engine.core.turn import Turn
from mud.engine.core.view import View
from mud.engine.rules.engagement import disengage
from mud.text import Text, _, one_of, verbatim


def end_story(turn: Turn, ending: Ending) -> None:
    if turn.has_ended:
        return
    title = turn.filled(ending.title)
    disengage(turn, turn.actor)
    turn.set(ENDED, turn.actor.id, title)
    turn.set(ENDING, turn.actor.id, True, ending.title)
    turn.report("end", _("*** {words} ***").styled("quest"), words=title)
    if text := turn.filled(ending.text):
        turn.report("story", verbatim(text), words=text)
    turn.tell(_("The end. You can {commands}.", commands=_ways_on(turn)))


def ended_line(view: View) -> Text:
    title = view.state.get(ENDED, view.actor.id)
    return _("Your story has ended: {title}. You can {commands}.", title=title, commands=_ways_on(view))


def refuse_if_ended(view: View) -> None:
    if view.has_ended:
        raise Refusal(ended_line(view))


def _ways_on(view: View) -> Text:
    rules = view.world.settings.saves
    return one_of(["/restart", *["/undo"] * rules.undo, *["/load"] * rules.load])
