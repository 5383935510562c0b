"""Runs actions as turns. Players, NPCs and the narrator all take this path."""

import logging
from collections.abc import Mapping

from mud.engine.core.context import GameContext
from mud.engine.core.grammar import Command, Verb
from mud.engine.core.keys import EQUIPPED, PERSONA, is_character
from mud.engine.core.outcomes import Handoff, LineResult, Outcome, Refusal, TurnKind
from mud.engine.core.registry import PluginFailed
from mud.engine.core.things import Item, Thing
from mud.engine.core.turn import Action, Turn
from mud.engine.parser.interactions import has_phrasings_here, instead_of
from mud.engine.parser.matcher import Matcher
from mud.engine.rules.endings import refuse_if_ended
from mud.engine.rules.scripting.triggers import is_awaited, react, replaced
from mud.text import _

logger = logging.getLogger(__name__)

_PARTING = ("drop", "put", "give", "throw", "sell", "bribe")
# For each verb that a trigger can replace: the event, and the slots that it is about.
_EVENTS: dict[str, tuple[str, tuple[str, ...]]] = {
    **dict.fromkeys(_PARTING, ("", ())),
    **{name: (name, ("thing",)) for name in ("examine", "read", "open", "close")},
    **{name: (name, ("item",)) for name in ("take", "drop", "wear", "remove")},
    **dict.fromkeys(("eat", "drink"), ("consume", ("item",))),
    **dict.fromkeys(("say", "say_to"), ("say", ())),
    "wield": ("wear", ("item",)),
    "give": ("give", ("item", "receiver")),
    "show": ("show", ("item", "someone")),
    "put": ("put", ("item", "container")),
}


def perform(turn: Turn, verb: Verb, /, **arguments: object) -> None:
    """Carry out a verb, typed or implied, unless the author wrote something in its place."""
    authored = has_phrasings_here(turn) and instead_of(Matcher(turn, turn.context.grammar), Command(verb, arguments))
    if authored:
        authored.verb.carry_out(turn, **authored.arguments)
    elif verb.name in turn.world.settings.without:
        raise Refusal(_("That cannot be done here and now."))
    elif not (verb.name in _EVENTS and _is_intercepted(turn, verb, arguments)):
        verb.carry_out(turn, **arguments)
    if turn.events:
        react(turn)


def _is_intercepted(turn: Turn, verb: Verb, arguments: Mapping[str, object]) -> bool:
    """Let triggers act before a built-in verb, and tell whether they took its place."""
    event, slots = _EVENTS[verb.name]
    if event and turn.layout.insteads:
        things = [thing for slot in slots if isinstance(thing := arguments.get(slot), Thing)]
        if replaced(turn, event, *things, subject=str(arguments.get("words", ""))):
            return True
    # Parting with something worn takes it off, which its triggers must not miss.
    if verb.name in _PARTING and isinstance(item := arguments.get("item"), Item):
        is_worn = turn.state.get(EQUIPPED, item.id) and turn.place_of(item.id) == turn.actor.id
        if is_worn and is_awaited(turn, "remove", item) and (remove := turn.context.grammar.verbs.get("remove")):
            perform(turn, remove, item=item)
            return bool(turn.state.get(EQUIPPED, item.id)) or turn.place_of(item.id) != turn.actor.id
    return False


def action_of(command: Command) -> Action:
    """The action that performs a parsed command."""

    def action(turn: Turn) -> None:
        if command.verb.nature == "act" and not command.verb.chat:
            refuse_if_ended(turn)
        perform(turn, command.verb, **command.arguments)

    return action


class TurnRunner:
    """Numbers the turns, and rolls back any that is refused or raises."""

    def __init__(self, context: GameContext, last: int) -> None:
        self.context = context
        self.last = last

    def take(self, actor: str, action: Action, *, kind: TurnKind = "action", cause: str | None = None) -> LineResult:
        """Run a turn, and then those that it sets off, such as the steps of a follower."""
        reply = LineResult([])
        cause = cause or (actor if is_character(actor) else None)
        sequels: list[tuple[str, Action]] = []  # The next is the last.
        while True:
            turn = Turn(self.context, actor, self.last + 1, kind, cause)
            outcome, handoff = self._run(turn, action)
            reply.outcomes.append(outcome)
            reply.handoff = reply.handoff or handoff
            if outcome.record:
                self.last = outcome.record.number
            # Ahead of older sequels, so that followers keep up with each step of a long walk.
            sequels += turn.sequels[::-1]
            if not sequels:
                return reply
            actor, action = sequels.pop()
            kind, cause = "action", actor

    def _run(self, turn: Turn, action: Action) -> tuple[Outcome, Handoff | None]:
        try:
            had_ended = turn.kind == "action" and turn.has_ended
            action(turn)
            if turn.events_triggered < len(turn.events):
                react(turn)
            if had_ended and any(kind != PERSONA.name for kind, _subject, _detail in turn.written()):
                refuse_if_ended(turn)
            return turn.finish(), turn.handoff
        except Refusal as refusal:
            turn.take_back()
            turn.tell(refusal.reason)
        except Exception as error:
            turn.take_back()
            if isinstance(error, PluginFailed):
                logger.exception("The plug-in %s failed, and its turn was taken back.", error.plugin)
            else:
                logger.exception("A turn failed, and was taken back.")
            turn.tell(_("Something went wrong in the game, and nothing has changed. The fault has been logged."))
        return turn.finish(refused=True), None
