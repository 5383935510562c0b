"""The command interpreter: expands aliases, takes answers to the parser's questions, and runs a line's commands."""

from dataclasses import replace

from mud.engine.actions import TurnRunner, action_of
from mud.engine.chinese.vocabulary import NO, YES
from mud.engine.commands.fallbacks import handoff_for
from mud.engine.core.grammar import Command, Noun
from mud.engine.core.keys import ALIAS
from mud.engine.core.outcomes import Handoff, LineResult, Outcome
from mud.engine.core.things import Detail, Thing
from mud.engine.core.view import View
from mud.engine.improvisation import open_obstacles
from mud.engine.parser.conversation import CompletionQuestion, ParserMemory, TypoQuestion, WhichQuestion
from mud.engine.parser.disambiguation import choice_in, choice_label
from mud.engine.parser.interactions import instead_of
from mud.engine.parser.matcher import IncompleteCommand, Matcher, MissingNoun
from mud.engine.parser.nouns import Ambiguous, WrongKind
from mud.engine.parser.parse import ParseResult, means_again, parse
from mud.engine.parser.prose import LONGEST_CHAIN, is_prose
from mud.engine.words import first_word, joined, without_articles, words_of
from mud.text import Text, _, one_of

MOST_CHOICES_LISTED = 8
_NONE_CHOSEN: frozenset[str] = frozenset()


class Interpreter:
    """Runs one line for one character, and collects what came of it in `reply`."""

    __slots__ = ("character", "chosen", "memory", "narrator_first", "reply", "turns")

    def __init__(self, turns: TurnRunner, character: str, memory: ParserMemory, narrator_first: bool = True) -> None:
        self.turns = turns
        self.character = character
        self.memory = memory
        self.narrator_first = narrator_first  # False when the words come from the narrator, or there is none.
        self.reply = LineResult([])
        self.chosen = _NONE_CHOSEN

    def matcher(self) -> Matcher:
        view = View(self.turns.context, self.character)
        return Matcher(view, self.turns.context.grammar, self.memory.pronouns, self.chosen)

    def line(self, line: str, *, has_narrator: bool = False) -> LineResult:
        """Run a line. With a narrator, prose is handed over whole. Without one, whatever parses is run."""
        question, self.memory.question = self.memory.question, None
        if isinstance(question, TypoQuestion) and joined(words_of(line)) in ("no", "nope", *NO):
            self.reply.handoff = Handoff(question.typed)
            return self.reply
        typed, line = line, (question and self._answered(question, line)) or self.unaliased(line)
        if means_again(line):
            if not self.memory.last_line:
                self._refuse(_("There is nothing to do again yet."))
                return self.reply
            line = self.memory.last_line
        self.memory.last_line = line
        previous = None
        for _count in range(LONGEST_CHAIN):
            parsed = parse(matcher := self.matcher(), line)
            # An answer to the parser's own question has been confirmed as a command.
            if (
                has_narrator
                and previous is None
                and (line == typed or not question)
                and is_prose(matcher, line, parsed)
            ):
                self.reply.handoff = Handoff(line)
                return self.reply
            if previous and means_again(parsed.text):
                parsed = replace(parse(self.matcher(), previous), rest=parsed.rest)
            if not self.step(parsed, line) or not parsed.rest:
                return self.reply
            previous, line = parsed.text, parsed.rest
        self._refuse(_("A line can hold {limit} commands. The rest were not run.", limit=LONGEST_CHAIN))
        return self.reply

    def unaliased(self, line: str) -> str:
        """Expand a leading alias. The result is not expanded again, so aliases cannot loop."""
        aliases = self.turns.context.state.details(ALIAS, self.character)
        first = first_word(line) if aliases else None
        return aliases[first.word] + line[first.end :] if first and first.word in aliases else line

    def _answered(self, question: WhichQuestion | CompletionQuestion | TypoQuestion, line: str) -> str | None:
        """The line to run, if this one answers the parser's question. Anything else drops the question."""
        words = without_articles(words_of(line))
        if isinstance(question, TypoQuestion):
            return question.meant if joined(words) in ("yes", "y", "yeah", "ok", *YES) else None
        if isinstance(question, CompletionQuestion):
            whole = f"{question.line} {line}"
            alone, together = (parse(self.matcher(), text) for text in (line, whole))
            stands_alone = isinstance(alone.match, Command) and not alone.correction
            return whole if isinstance(together.match, Command | Ambiguous) and not stands_alone else None
        if isinstance(question, WhichQuestion) and (choice := choice_in(words, question.choices)):
            self.chosen = question.chosen | {choice.id}
            return question.line
        return None

    def step(self, parsed: ParseResult, line: str) -> bool:
        """Act on the first command of `line`, and tell whether the chain goes on."""
        match = parsed.match
        if parsed.correction:
            return self._guess(parsed, line)
        if isinstance(match, Command):
            return self._run(match, parsed, line)
        if isinstance(match, Ambiguous):
            self.memory.question = WhichQuestion(line, match.choices, self.chosen)
            choices = (choice_label(thing, match.choices) for thing in match.choices[:MOST_CHOICES_LISTED])
            self._refuse(_("Which do you mean, {choices}?", choices=one_of(choices)))
        elif isinstance(match, IncompleteCommand):
            start = joined((*words_of(parsed.text), *match.words))
            self.memory.question = CompletionQuestion(start)
            self._refuse(_("{Start} whom?", start=start) if match.wants_someone else _("{Start} what?", start=start))
        elif isinstance(match, WrongKind):
            refusal = Text(match.noun.wrong_kind.template, {"thing": match.thing.the})
            if isinstance(match.thing, Detail) and self.narrator_first:
                self.reply.handoff = Handoff(line, fallback=(refusal,))
            else:
                self._refuse(refusal)
        else:
            self.reply.handoff = handoff_for(self.matcher(), match if isinstance(match, MissingNoun) else None, line)
        return False

    def _guess(self, parsed: ParseResult, line: str) -> bool:
        assert parsed.correction
        command = parsed.match
        meant = f"{parsed.text}; {parsed.rest}" if parsed.rest else parsed.text
        asked = _('Did you mean "{meant}"? Type yes if so.', meant=parsed.text)
        if parsed.correction.likely and isinstance(command, Command) and self._only_looks(command):
            self.reply.outcomes.append(Outcome(self.character, {self.character: [_("({meant})", meant=parsed.text)]}))
            return self._run(command, parsed, line)
        if parsed.correction.likely:
            self.memory.question = TypoQuestion(line, meant)
            self._refuse(asked)
        else:
            self.reply.handoff = Handoff(line, fallback=(_('Perhaps you meant "{meant}".', meant=parsed.text),))
        return False

    def _only_looks(self, command: Command) -> bool:
        return command.verb.nature == "look" and not instead_of(self.matcher(), command)

    def resume(self, command: Command, line: str) -> None:
        """Run a command that was parsed before the narrator's turn, if its things are still at hand."""
        room = self.matcher().view.room
        if all(self._is_still_at_hand(single, room) for single in _one_for_each(command)):
            self._run(command, ParseResult(command, line), line)
        else:
            self._refuse(_("That is not something that can be done here."))

    def _run(self, command: Command, parsed: ParseResult, line: str) -> bool:
        commands = _one_for_each(command)
        if not commands:
            self._refuse(_("There is nothing here to do that with."))
            return False
        if command.arguments:
            self._note_things(command)
        if self.narrator_first and command.verb.narrated != "never" and self._is_the_narrators(commands[0]):
            self.reply.handoff = Handoff(line, "narrated", instead=parsed.text, command=command)
            return False
        succeeded, room = True, self.matcher().view.room if len(commands) > 1 else None
        for single in commands:
            if room and not self._is_still_at_hand(single, room):
                continue
            preference = single.verb.nature == "aside"
            result = self.turns.take(self.character, action_of(single), kind="upkeep" if preference else "action")
            self.reply.outcomes += result.outcomes
            for outcome in result.outcomes:
                if outcome.refused and outcome.actor == self.character:
                    succeeded = False
            if result.handoff:
                self.reply.handoff = replace(result.handoff, line=line)
                return False
        return succeeded

    def _is_still_at_hand(self, command: Command, room: str) -> bool:
        """Whether the command's things are still in reach. A trigger or another player may have moved them."""
        view = self.matcher().view
        slots = {name: slot for name, slot in command.verb.slots.items() if isinstance(slot, Noun)}
        return view.room == room and all(
            any(thing.id == argument.id for thing in slots[name].among(view, command.arguments))
            for name, argument in command.arguments.items()
            if isinstance(argument, Thing) and name in slots
        )

    def _is_the_narrators(self, command: Command) -> bool:
        """Whether a verb that may be narrated goes to the narrator now, before its default rule."""
        if instead_of(matcher := self.matcher(), command):
            return False
        return command.verb.narrated == "always" or bool(open_obstacles(matcher.view))

    def _note_things(self, command: Command) -> None:
        # Slots are filled from the right, so the first one named is mentioned last.
        for argument in command.arguments.values():
            if isinstance(argument, str):
                continue
            named = argument if isinstance(argument, list) else [argument]
            if things := [thing for thing in named if isinstance(thing, Thing)]:
                self.memory.mention(things)

    def _refuse(self, reason: Text) -> None:
        self.reply.outcomes.append(Outcome(self.character, {self.character: [reason]}, refused=True))


def _one_for_each(command: Command) -> list[Command]:
    """Split a command on several things into one command for each."""
    for name, argument in command.arguments.items():
        if isinstance(argument, list):
            things = argument
            if len(things) > 1:
                others = [other for other in command.arguments.values() if other is not argument]
                things = [thing for thing in argument if thing not in others]
            return [Command(command.verb, {**command.arguments, name: thing}) for thing in things]
    return [command]
