"""Runs commands that a model chose for a player or an NPC, within what a model is allowed to do."""

from mud.engine.actions import TurnRunner, action_of
from mud.engine.commands.interpreter import Interpreter
from mud.engine.core.grammar import Command
from mud.engine.core.outcomes import Outcome
from mud.engine.core.things import Character, Npc
from mud.engine.core.view import View
from mud.engine.parser.interactions import INTERACT, instead_of
from mud.engine.parser.matcher import Matcher
from mud.engine.parser.parse import ParseResult, parse
from mud.engine.parser.prose import is_prose
from mud.engine.rules.attitudes import WARY, attitude_of
from mud.engine.verbs.social.talk import listener_here
from mud.text import Text, _

LONGEST_COMMAND = 500


def _refused(actor: str, *reasons: Text) -> list[Outcome]:
    return [Outcome(actor, {actor: reasons}, refused=True)]


def _one_line(command: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in command).strip()


def act_for_player(interpreter: Interpreter, command: str) -> list[Outcome]:
    """Run one in-world command or interaction id. Chains, guesses and out-of-world verbs are refused."""
    matcher, command = interpreter.matcher(), _one_line(command)
    interaction = matcher.view.world.interactions.get(command)
    if len(command) > LONGEST_COMMAND or command.startswith(("/", "／")):
        return _refused(interpreter.character, _("That is not something that can be done in the world."))
    # A secret's id, or one from another room, gets the same answer as one that does not exist.
    if interaction and not interaction.secret and interaction.room in (None, matcher.view.room):
        parsed = ParseResult(Command(INTERACT, {"name": command}), command)
    else:
        parsed = parse(matcher, command)
    if parsed.rest:
        return _refused(interpreter.character, _("One command at a time."))
    if parsed.correction or (isinstance(parsed.match, Command) and parsed.match.verb.nature == "aside"):
        return _refused(interpreter.character, _("That is not something that can be done in the world."))
    interpreter.step(parsed, command)
    return _without_narrator(interpreter)


def run_parsed(interpreter: Interpreter, command: Command, line: str) -> list[Outcome]:
    """Run the command that a handoff carries, for a narrator that is off or has failed."""
    interpreter.resume(command, line)
    return _without_narrator(interpreter)


def _without_narrator(interpreter: Interpreter) -> list[Outcome]:
    """The interpreter's outcomes, with any handoff replaced by its fallback message."""
    outcomes, handoff = interpreter.reply.outcomes, interpreter.reply.handoff
    if handoff and not any(outcome.report for outcome in outcomes):
        lines = handoff.fallback or (_("That is not something that can be done here."),)
        outcomes.append(
            Outcome(interpreter.character, {interpreter.character: lines}, refused=handoff.reason != "speech")
        )
        return [outcome for outcome in outcomes if outcome.told or outcome.events or outcome.record]
    return outcomes


def act_for_npc(turns: TurnRunner, npc: str, command: str, cause: str) -> list[Outcome]:
    """Run a command for an NPC. It may speak, gesture, walk where it wanders, or attack whoever provoked it."""
    view, command = View(turns.context, npc), _one_line(command)
    actor = view.actor
    if isinstance(actor, Npc) and view.room in view.world.rooms and not view.is_hidden(actor):
        parsed = parse(Matcher(view, turns.context.grammar), command[:LONGEST_COMMAND])
        match = parsed.match
        if isinstance(match, Command) and not parsed.correction and _is_open_to(view, actor, match, cause):
            return turns.take(npc, action_of(match), kind="timer", cause=cause).outcomes
    return _refused(npc, _("That is not something that can be done here."))


def _is_open_to(view: View, npc: Npc, command: Command, cause: str) -> bool:
    if command.verb.name == "attack":
        target = command.arguments["target"]
        provoked = isinstance(target, Character) and target.id == cause and attitude_of(view, npc, cause) <= WARY
        return provoked and bool(npc.definition.hp)
    if command.verb.name == "go":
        way, wanders = view.here.exits.get(str(command.arguments["direction"])), npc.definition.wanders
        return bool(way and wanders and (not wanders.rooms or way.to in wanders.rooms))
    return command.verb.chat and command.verb.nature == "act"


def is_chat(interpreter: Interpreter, line: str) -> bool:
    """Whether the line is only talk between players, which need not wait for the narrator."""
    matcher = interpreter.matcher()
    parsed = parse(matcher, line := interpreter.unaliased(line))
    command = parsed.match
    if not isinstance(command, Command) or not command.verb.chat or parsed.rest or parsed.correction:
        return False
    if is_prose(matcher, line, parsed):
        return False
    if any(isinstance(argument, Npc) for argument in command.arguments.values()) or instead_of(matcher, command):
        return False
    return command.verb.name != "say" or listener_here(matcher.view, str(command.arguments["words"])) is None
