"""Companions"""

from mud.engine.actions import perform
from mud.engine.core.grammar import Noun, verb
from mud.engine.core.keys import COMPANION, definition_of
from mud.engine.core.outcomes import Refusal
from mud.engine.core.things import Character, Npc
from mud.engine.core.turn import Turn
from mud.engine.core.view import View
from mud.engine.rules import companions
from mud.engine.rules.scripting.dialogue import address
from mud.engine.verbs.slots import NPC
from mud.text import _, verbatim


def _would_travel(view: View, _arguments: object) -> list[Npc]:
    return [npc for npc in view.npcs_in(view.room) if (terms := npc.definition.companion) and terms.on_request]


def _travelling(view: View, _arguments: object) -> list[Npc]:
    return companions.companions_of(view)


@verb("recruit {npc}", npc=NPC)
def recruit(turn: Turn, npc: Npc) -> None:
    """Ask someone of the world to travel with you."""
    terms = npc.definition.companion
    if npc in companions.companions_of(turn):
        raise Refusal(_("{Who} is travelling with you already.", who=npc.the))
    address(turn, npc)
    if (
        not (terms and terms.on_request)
        or not isinstance(turn.actor, Character)
        or not companions.is_willing(turn, npc)
    ):
        otherwise = terms.otherwise if terms else ""
        raise Refusal(verbatim(otherwise) if otherwise else _("{Who} will not come with you.", who=npc.the))
    companions.recruit(turn, npc)


# Said to anyone else, these words are ordinary speech.
@verb(
    "{npc} ,? come|travel|walk along? with me please?",
    "{npc} ,? follow|join me please?",
    "come with me ,? {npc}",
    "ask|tell|invite {npc} to come|follow|join|travel along? with? me?",
    npc=Noun((Npc,), among=_would_travel),
)
def ask_along(turn: Turn, npc: Npc) -> None:
    """Ask in your own words: ilse, come with me."""
    perform(turn, recruit, npc=npc)


@verb("dismiss {npc}", npc=NPC, risky=True)
def dismiss(turn: Turn, npc: Npc) -> None:
    """Part from a companion."""
    if not turn.state.get(COMPANION, turn.actor.id, definition_of(npc.id)):
        raise Refusal(_("{Who} is not following you.", who=npc.the))
    companions.dismiss(turn, npc)


@verb("{npc} ,? stop following me?", "{npc} ,? go home", npc=Noun((Npc,), among=_travelling), risky=True)
def send_away(turn: Turn, npc: Npc) -> None:
    """Part in your own words: ilse, go home."""
    perform(turn, dismiss, npc=npc)
