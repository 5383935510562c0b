"""Runs actions as turns. Players, NPCs and the narrator all take this path."""

import logging
from collections import deque

from mud.engine.core.context import GameContext
from mud.engine.core.grammar import Command, Verb
from mud.engine.core.keys import is_character
from mud.engine.core.outcomes import Handoff, LineResult, Outcome, Refusal, TurnKind
from mud.engine.core.registry import PluginFailed
from mud.engine.core.turn import Action, Turn
from mud.engine.parser.interactions import has_phrasings_here, instead_of
from mud.engine.parser.matcher import Matcher
from mud.engine.rules.triggers import react
from mud.text import _

logger = logging.getLogger(__name__)


def perform(turn: Turn, verb: Verb, /, **arguments: object) -> None:
    """Carry out a verb, typed or implied, unless the author wrote something in its place."""
    authored = has_phrasings_here(turn) and instead_of(Matcher(turn, turn.context.grammar), Command(verb, arguments))
    if authored:
        authored.verb.carry_out(turn, **authored.arguments)
    else:
        verb.carry_out(turn, **arguments)
    react(turn)


def action_of(command: Command) -> Action:
    """The action that performs a parsed command."""
    return lambda turn: perform(turn, command.verb, **command.arguments)


class TurnRunner:
    """Numbers the turns, and rolls back any that is refused or raises."""

    def __init__(self, context: GameContext, last: int) -> None:
        self.context = context
        self.last = last

    def take(self, actor: str, action: Action, *, kind: TurnKind = "action", cause: str | None = None) -> LineResult:
        """Run a turn, and then those that it sets off, such as the steps of a follower."""
        reply = LineResult()
        waiting = deque([(actor, action, kind, cause or (actor if is_character(actor) else None))])
        while waiting:
            actor, action, kind, cause = waiting.popleft()
            turn = Turn(self.context, actor, self.last + 1, kind, cause)
            outcome, handoff = self._run(turn, action)
            reply.outcomes.append(outcome)
            reply.handoff = reply.handoff or handoff
            if outcome.record:
                self.last = outcome.record.number
            # Ahead of older sequels, so that followers keep up with each step of a long walk.
            if turn.sequels:
                waiting.extendleft((who, sequel, "action", who) for who, sequel in reversed(turn.sequels))
        return reply

    def _run(self, turn: Turn, action: Action) -> tuple[Outcome, Handoff | None]:
        try:
            action(turn)
            react(turn)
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
