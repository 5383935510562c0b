"""One typed line, from aliases and answers through each command of its chain."""

from dataclasses import dataclass, field, replace

from mud.engine.actions import TurnRunner, action_of
from mud.engine.chinese.vocabulary import AGAIN, NO, YES
from mud.engine.commands.fallbacks import handoff_for
from mud.engine.core.grammar import Command, Noun
from mud.engine.core.keys import ALIAS
from mud.engine.core.outcomes import Handoff, Outcome, Reply
from mud.engine.core.things import Detail, Thing
from mud.engine.core.view import View
from mud.engine.improvisation import open_obstacles
from mud.engine.parser.conversation import Conversation, Guess, Unfinished, Which
from mud.engine.parser.disambiguation import called, choice_in
from mud.engine.parser.interactions import instead_of
from mud.engine.parser.matcher import Incomplete, Matcher, Missing
from mud.engine.parser.nouns import Ambiguous, WrongKind
from mud.engine.parser.parse import Reading, read
from mud.engine.words import first_word, joined, without_articles, words_of
from mud.text import Text, _, one_of

LONGEST_CHAIN = 30
MOST_CHOICES_LISTED = 8


@dataclass
class Play:
    turns: TurnRunner
    character: str
    conversation: Conversation
    narrator_first: bool = True  # False when the words come from the narrator, or there is none.
    reply: Reply = field(default_factory=Reply)
    chosen: frozenset[str] = frozenset()

    def matcher(self) -> Matcher:
        view = View(self.turns.context, self.character)
        return Matcher(view, self.turns.context.grammar, self.conversation.pronouns, self.chosen)

    def line(self, line: str) -> Reply:
        question, self.conversation.question = self.conversation.question, None
        if isinstance(question, Guess) and joined(words_of(line)) in ("no", "nope", *NO):
            self.reply.handoff = Handoff(question.typed)
            return self.reply
        line = (question and self._answered(question, line)) or self.unaliased(line)
        if _means_again(line):
            if not self.conversation.last_line:
                self._refuse(_("There is nothing to do again yet."))
                return self.reply
            line = self.conversation.last_line
        self.conversation.last_line = line
        previous = None
        for _count in range(LONGEST_CHAIN):
            reading = read(self.matcher(), line)
            if previous and _means_again(reading.text):
                reading = replace(read(self.matcher(), previous), rest=reading.rest)
            if not self.step(reading, line) or not reading.rest:
                return self.reply
            previous, line = reading.text, reading.rest
        self._refuse(_("A line can hold {limit} commands. The rest were not run.", limit=LONGEST_CHAIN))
        return self.reply

    def unaliased(self, line: str) -> str:
        """Once only, so that no alias can loop."""
        aliases = self.turns.context.state.details(ALIAS, self.character)
        first = first_word(line) if aliases else None
        return aliases[first.word] + line[first.end :] if first and first.word in aliases else line

    def _answered(self, question: Which | Unfinished | Guess, line: str) -> str | None:
        """The line to run, if this one answers the parser's question. Anything else drops the question."""
        words = without_articles(words_of(line))
        if isinstance(question, Guess):
            return question.meant if joined(words) in ("yes", "y", "yeah", "ok", *YES) else None
        if isinstance(question, Unfinished):
            whole = f"{question.line} {line}"
            alone, together = (read(self.matcher(), text) for text in (line, whole))
            stands_alone = isinstance(alone.match, Command) and not alone.correction
            return whole if isinstance(together.match, Command | Ambiguous) and not stands_alone else None
        if isinstance(question, Which) and (choice := choice_in(words, question.choices)):
            self.chosen = question.chosen | {choice.id}
            return question.line
        return None

    def step(self, reading: Reading, line: str) -> bool:
        """Act on the first command of `line`, and tell whether the chain goes on."""
        match = reading.match
        if reading.correction and isinstance(match, Command):
            return self._guess(reading, match, line)
        if isinstance(match, Command):
            return self._run(match, reading, line)
        if isinstance(match, Ambiguous):
            self.conversation.question = Which(line, match.choices, self.chosen)
            choices = (called(thing, match.choices) for thing in match.choices[:MOST_CHOICES_LISTED])
            self._refuse(_("Which do you mean, {choices}?", choices=one_of(choices)))
        elif isinstance(match, Incomplete):
            start = joined((*words_of(reading.text), *match.words))
            self.conversation.question = Unfinished(start)
            self._refuse(_("{Start} whom?", start=start) if match.wants_someone else _("{Start} what?", start=start))
        elif isinstance(match, WrongKind):
            refusal = Text(match.noun.wrong_kind.template, {"thing": match.thing.the})
            if isinstance(match.thing, Detail) and self.narrator_first:
                self.reply.handoff = Handoff(line, fallback=(refusal,))
            else:
                self._refuse(refusal)
        else:
            self.reply.handoff = handoff_for(self.matcher(), match if isinstance(match, Missing) else None, line)
        return False

    def _guess(self, reading: Reading, command: Command, line: str) -> bool:
        assert reading.correction
        meant = f"{reading.text}; {reading.rest}" if reading.rest else reading.text
        asked = _('Did you mean "{meant}"? Type yes if so.', meant=reading.text)
        if reading.correction.likely and command.verb.nature == "look" and not instead_of(self.matcher(), command):
            self.reply.outcomes.append(Outcome(self.character, {self.character: [_("({meant})", meant=reading.text)]}))
            return self._run(command, reading, line)
        if reading.correction.likely:
            self.conversation.question = Guess(line, meant)
            self._refuse(asked)
        else:
            self.reply.handoff = Handoff(line, fallback=(_('Perhaps you meant "{meant}".', meant=reading.text),))
        return False

    def _run(self, command: Command, reading: Reading, line: str) -> bool:
        commands = _one_for_each(command)
        if not commands:
            self._refuse(_("There is nothing here to do that with."))
            return False
        self._note_things(command)
        if self.narrator_first and self._is_the_narrators(commands[0]):
            self.reply.handoff = Handoff(line, "narrated", instead=reading.text)
            return False
        succeeded, room = True, self.matcher().view.room if len(commands) > 1 else None
        for single in commands:
            if room and not self._is_still_at_hand(single, room):
                continue
            preference = single.verb.nature == "aside"
            result = self.turns.take(self.character, action_of(single), kind="upkeep" if preference else "action")
            self.reply.outcomes += result.outcomes
            succeeded &= not any(outcome.refused for outcome in result.outcomes if outcome.actor == self.character)
            if result.handoff:
                self.reply.handoff = replace(result.handoff, line=line)
                return False
        return succeeded

    def _is_still_at_hand(self, command: Command, room: str) -> bool:
        """Doing something to one of several things may have set off a trigger that changed the scene."""
        view = self.matcher().view
        slots = {name: slot for name, slot in command.verb.slots.items() if isinstance(slot, Noun)}
        return view.room == room and all(
            any(thing.id == argument.id for thing in slots[name].among(view, command.arguments))
            for name, argument in command.arguments.items()
            if isinstance(argument, Thing) and name in slots
        )

    def _is_the_narrators(self, command: Command) -> bool:
        if command.verb.narrated == "never" or instead_of(matcher := self.matcher(), command):
            return False
        return command.verb.narrated == "always" or bool(open_obstacles(matcher.view))

    def _note_things(self, command: Command) -> None:
        # Slots are filled from the right, so the first one named is mentioned last.
        for argument in command.arguments.values():
            named = argument if isinstance(argument, list) else [argument]
            if things := [thing for thing in named if isinstance(thing, Thing)]:
                self.conversation.mention(things)

    def _refuse(self, reason: Text) -> None:
        self.reply.outcomes.append(Outcome(self.character, {self.character: [reason]}, refused=True))


def _one_for_each(command: Command) -> list[Command]:
    """A command for several things, as one for each."""
    for name, argument in command.arguments.items():
        if isinstance(argument, list):
            others = [other for other in command.arguments.values() if other is not argument]
            things = [thing for thing in argument if len(argument) == 1 or thing not in others]
            return [Command(command.verb, {**command.arguments, name: thing}) for thing in things]
    return [command]


def _means_again(line: str) -> bool:
    return joined(words_of(line)) in ("g", "again", *AGAIN)
