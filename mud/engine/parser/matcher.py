"""Matches the tokens of one command against the verbs' patterns, and fills their slots."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TypeAlias

from mud.engine.chinese.vocabulary import opens_speech
from mud.engine.core.grammar import Command, Grammar, Noun, Pattern, Verb, Words
from mud.engine.core.things import Character, Npc
from mud.engine.core.view import View
from mud.engine.parser.nouns import LONGEST_PHRASE, Ambiguous, NoSuchThing, NounResolver, WrongKind
from mud.engine.words import ARTICLES, SMALL_WORDS, Token, is_han

ENDS_A_COMMAND = frozenset({".", "then"})
LONGEST_CHINESE_WORD = 6
MOST_WORDS_CACHED = 3  # Short lines are the ones that are typed again.

Spans: TypeAlias = dict[str, tuple[int, int]]


@dataclass(frozen=True, slots=True)
class IncompleteCommand:
    """A command that stops before a slot. `words` are the pattern's remaining words up to that slot."""

    words: tuple[str, ...]
    wants_someone: bool = False


@dataclass(frozen=True, slots=True)
class MissingNoun:
    """A pattern matched, except for a noun that names nothing in reach."""

    verb: Verb
    noun: str


Fit: TypeAlias = tuple[Spans, IncompleteCommand | None]
Match: TypeAlias = Command | Ambiguous | WrongKind | IncompleteCommand | MissingNoun
_BEST_FIRST = (Command, Ambiguous, WrongKind, IncompleteCommand, MissingNoun)


@dataclass(slots=True)
class Matcher:
    """Matches commands for one actor in the current scene."""

    view: View
    grammar: Grammar
    pronouns: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    chosen: frozenset[str] = frozenset()

    def best(self, line: str, tokens: Sequence[Token], *, only: Verb | None = None) -> Match | None:
        """The best match for `tokens`, which are part of `line`. A speech slot runs to the end of the line."""
        is_chinese = is_han(line)
        whole_fits = _cached_whole_fits if len(tokens) <= MOST_WORDS_CACHED else _whole_fits
        # Most lines are whole commands, so phrasings that they could only begin wait until none has fitted.
        near_misses: dict[int, list[Match]] = {}
        for rank, pattern, fits in whole_fits(self.grammar, tuple(tokens), is_chinese):
            if only is None or pattern.verb is only:
                tried = self._try(pattern, line, tokens, fits)
                if isinstance(tried, Command):
                    return tried
                near_misses[rank] = tried
        found: list[Match] = []
        for rank, pattern in enumerate(_patterns(self.grammar, tokens, is_chinese)):
            if rank in near_misses:
                found += near_misses[rank]
            # A phrasing that opens with a slot is never taken for the start of a command.
            elif (only is None or pattern.verb is only) and not isinstance(pattern.parts[0], str):
                tried = self._try(pattern, line, tokens, _fits(pattern, tokens, 0, 0))
                assert not isinstance(tried, Command)
                found += tried
        return min(found, key=_rank, default=None)

    def _try(self, pattern: Pattern, line: str, tokens: Sequence[Token], fits: Iterable[Fit]) -> Command | list[Match]:
        near_misses: list[Match] = []
        for spans, wanted in fits:
            match = self._fill(pattern, line, tokens, spans) if spans else Command(pattern.verb)
            if isinstance(match, Command):
                if wanted is not None:
                    near_misses.append(wanted)
                elif pattern.verb.applies is None or pattern.verb.applies(self.view, match.arguments):
                    return match
            # 给老王 is cut short, and no attempt to pay him.
            elif match and not (wanted and pattern.unspaced and isinstance(match, WrongKind)):
                near_misses.append(match)
        return [miss for miss in near_misses if not _gives_away(pattern.verb, miss)] if near_misses else near_misses

    def looks_like_a_command(self, line: str, tokens: Sequence[Token]) -> bool:
        """Whether the tokens fit a pattern, whether or not their nouns are in reach now."""
        patterns = _patterns(self.grammar, tokens, is_han(line))
        worded = (pattern for pattern in patterns if not isinstance(pattern.parts[0], str))
        fits = (wanted is None for pattern in worded for _spans, wanted in _fits(pattern, tokens, 0, 0))
        return any(fits) or isinstance(self.best(line, tokens), Command)

    def _fill(self, pattern: Pattern, line: str, tokens: Sequence[Token], spans: Spans) -> Match | None:
        verb = pattern.verb
        arguments: dict[str, object] = {}
        for name in _filling_order(pattern, spans) if len(spans) > 1 else spans:
            start, end = spans[name]
            slot, written = verb.slots[name], line[tokens[start].start : tokens[end - 1].end]
            if isinstance(slot, Words):
                if slot.to_line_end and end == len(tokens):
                    if pattern.unspaced and len(spans) == 1 and not opens_speech(line, tokens[:start]):
                        return None
                    written = line[tokens[start - 1].end :].strip()
                arguments[name] = slot.read(self.view, written)
                if arguments[name] is None:
                    return None
                continue
            resolver = NounResolver(self.view, slot, slot.among(self.view, arguments), self.pronouns, self.chosen)
            try:
                things = resolver.things(tuple([token.word for token in tokens[start:end]]))
            except NoSuchThing:
                return MissingNoun(verb, written) if start else None
            except (Ambiguous, WrongKind) as trouble:
                return trouble if start or isinstance(trouble, Ambiguous) else None
            arguments[name] = things if slot.many else things[0]
        return Command(verb, arguments)


def _filling_order(pattern: Pattern, spans: Spans) -> list[str]:
    slots = pattern.verb.slots
    # From the right, since "take X from Y" looks for X in Y. Chinese puts Y first, so it follows the verb's order.
    names = reversed([name for name in slots if name in spans] if pattern.unspaced else spans)
    # Words come first of all, since a phrasing that they do not fit has nothing to say about its nouns.
    return sorted(names, key=lambda name: isinstance(slots[name], Noun))


def _gives_away(verb: Verb, miss: Match) -> bool:
    """Whether asking for the rest of a world's verb, as in "Whisper swordfish to whom?", would spell out its answer."""
    if not isinstance(miss, IncompleteCommand) or not verb.authored:
        return False
    return verb.secret or not SMALL_WORDS.issuperset(miss.words)


def _patterns(grammar: Grammar, tokens: Sequence[Token], is_chinese: bool) -> list[Pattern]:
    if not tokens:
        return []
    english = grammar.by_first_word
    patterns = [*english.get(tokens[0].word, ()), *english[""]]
    if is_chinese:
        chinese = grammar.chinese.by_first_word
        return [*chinese.get(tokens[0].word, ()), *patterns, *chinese[""]]
    return patterns


def _whole_fits(
    grammar: Grammar, tokens: tuple[Token, ...], is_chinese: bool
) -> Iterator[tuple[int, Pattern, Iterable[Fit]]]:
    """The patterns that the tokens could complete, with their ranks. It ignores the scene, so it can be cached."""
    words, count = {token.word for token in tokens}, len(tokens)
    for rank, pattern in enumerate(_patterns(grammar, tokens, is_chinese)):
        if len(pattern.parts) <= count:
            for needed in pattern.needs:
                if words.isdisjoint(needed):
                    break
            else:
                # An English pattern was found by its first word, so that need not be tried again.
                fitted = 0 if pattern.unspaced or isinstance(pattern.parts[0], str) else 1
                yield rank, pattern, _fits(pattern, tokens, fitted, fitted)


@lru_cache(maxsize=2048)
def _cached_whole_fits(
    grammar: Grammar, tokens: tuple[Token, ...], is_chinese: bool
) -> list[tuple[int, Pattern, Iterable[Fit]]]:
    return [(rank, pattern, tuple(fits)) for rank, pattern, fits in _whole_fits(grammar, tokens, is_chinese)]


def _rank(match: Match) -> tuple[int, int]:
    # Of two missing nouns the shorter is likelier the one meant: "key", not "key from chest".
    detail = (
        len(match.noun)
        if isinstance(match, MissingNoun)
        else len(match.words)
        if isinstance(match, IncompleteCommand)
        else 0
    )
    return _BEST_FIRST.index(type(match)), detail


def _fits(pattern: Pattern, tokens: Sequence[Token], part_at: int, at: int) -> Iterator[Fit]:
    """Each way to divide the tokens among the pattern's slots, with what is missing if they run out."""
    rest = pattern.parts[part_at:]
    if at == len(tokens):
        slot_at = next((index for index, part in enumerate(rest) if isinstance(part, str)), None)
        if not rest:
            yield {}, None
        # In Chinese the verb may be what is missing, and 把灯笼 could go on in a dozen ways.
        elif slot_at is not None and not isinstance(pattern.parts[0], str) and not (pattern.unspaced and slot_at):
            slot = pattern.verb.slots[str(rest[slot_at])]
            wants_someone = pattern.unspaced and isinstance(slot, Noun) and {Npc, Character}.issuperset(slot.kinds)
            yield {}, IncompleteCommand(tuple(min(part, key=len) for part in rest[:slot_at]), wants_someone)
        return
    if not rest:
        return
    part = rest[0]
    if isinstance(part, frozenset):
        if pattern.unspaced and len(tokens[at].word) > 1 and tokens[at].word in part:
            yield from _fits(pattern, tokens, part_at + 1, at + 1)  # A number or Latin word in a Chinese phrasing.
        elif pattern.unspaced:
            ahead = "".join(token.word[0] for token in tokens[at : at + LONGEST_CHINESE_WORD])
            for length in (length for length in range(len(ahead), 0, -1) if ahead[:length] in part):
                yield from _fits(pattern, tokens, part_at + 1, at + length)
        elif tokens[at].word in part:
            yield from _fits(pattern, tokens, part_at + 1, at + 1)
        return
    ends = _ends(pattern.verb.slots[part], tokens, at, is_last=len(rest) == 1)
    if len(rest) == 1:
        if ends:
            yield {part: (at, len(tokens))}, None
        return
    if isinstance(rest[1], str) and is_han(tokens[at].word):
        ends = _between_slots(ends, tokens, unspaced=pattern.unspaced)
    for end in ends:
        for spans, wanted in _fits(pattern, tokens, part_at + 1, end):
            yield {part: (at, end), **spans}, wanted


def _between_slots(ends: list[int], tokens: Sequence[Token], *, unspaced: bool) -> list[int]:
    """Where one Chinese slot may end before another: at a space, so "tell 小明 明天见" is not for 小明明."""
    gaps = [end for end in ends if end == len(tokens) or tokens[end - 1].end < tokens[end].start]
    if not unspaced:
        return gaps[::-1]
    return [end for end in ends if not gaps or end <= gaps[-1]]


def _is_inside_a_number(tokens: Sequence[Token], at: int) -> bool:
    """Whether this is the point of a number such as 121.5."""
    if not 0 < at < len(tokens) - 1:
        return False
    before, after = tokens[at - 1], tokens[at + 1]
    return before.end + 1 == after.start and before.word.isdigit() and after.word.isdigit()


def _ends(slot: Noun | Words, tokens: Sequence[Token], start: int, *, is_last: bool) -> list[int]:
    """The positions at which a slot could end, longest first."""
    if isinstance(slot, Words) and slot.to_line_end and is_last:
        return [len(tokens)]
    ends = []
    for end, token in enumerate(tokens[start : start + LONGEST_PHRASE], start + 1):
        # A full stop may be inside a name ("Mr. Vane"), but not at its edge.
        inside_a_name = isinstance(slot, Noun) and token.word == "." and end > start + 1
        if token.word in ENDS_A_COMMAND and not inside_a_name and not _is_inside_a_number(tokens, end - 1):
            break
        # In "tell her the news", the article belongs to what follows.
        dangles = isinstance(slot, Noun) and not is_last and end > start + 1 and token.word in ARTICLES
        if token.word != "." and not dangles and (not is_last or end == len(tokens)):
            ends.append(end)
    return ends[::-1]
