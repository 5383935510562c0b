"""Fitting the words of one command to the verbs' phrasings."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from mud.engine.parser.grammar import Command, Grammar, Noun, Pattern, Verb, Words
from mud.engine.parser.nouns import LONGEST_PHRASE, Ambiguous, Naming, Unnamed, WrongKind
from mud.engine.view import View
from mud.engine.words import ARTICLES, Token

ENDS_A_COMMAND = frozenset({".", "then"})

Spans: TypeAlias = dict[str, tuple[int, int]]


@dataclass(frozen=True, slots=True)
class Incomplete:
    """A phrasing that was cut off before a slot; `words` would have led up to it."""

    words: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Missing:
    """A phrasing fits, but for a noun that names nothing in reach."""

    verb: Verb
    noun: str


Match: TypeAlias = Command | Ambiguous | WrongKind | Incomplete | Missing
_BEST_FIRST = (Command, Ambiguous, WrongKind, Incomplete, Missing)


@dataclass
class Matcher:
    view: View
    grammar: Grammar
    pronouns: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    chosen: frozenset[str] = frozenset()

    def best(self, line: str, tokens: Sequence[Token], *, only: Verb | None = None) -> Match | None:
        """`tokens` are the part of `line` to fit. Spoken words run on to the end of the line."""
        found: list[Match] = []
        for pattern in self._patterns(tokens):
            if only not in (None, pattern.verb):
                continue
            for spans, wanted in _fits(pattern, tokens, 0, 0):
                match = self._fill(pattern.verb, line, tokens, spans)
                if isinstance(match, Command) and wanted is None:
                    return match
                if isinstance(match, Command) and wanted is not None:
                    found.append(Incomplete(wanted))
                elif match:
                    found.append(match)
        return min(found, key=_rank, default=None)

    def looks_like_a_command(self, line: str, tokens: Sequence[Token]) -> bool:
        """Whatever its nouns may name by the time that it runs."""
        worded = (pattern for pattern in self._patterns(tokens) if not isinstance(pattern.parts[0], str))
        fits = (wanted is None for pattern in worded for _spans, wanted in _fits(pattern, tokens, 0, 0))
        return any(fits) or isinstance(self.best(line, tokens), Command)

    def _patterns(self, tokens: Sequence[Token]) -> list[Pattern]:
        by_first_word = self.grammar.by_first_word
        return [*by_first_word.get(tokens[0].word, ()), *by_first_word[""]] if tokens else []

    def _fill(self, verb: Verb, line: str, tokens: Sequence[Token], spans: Spans) -> Match | None:
        arguments: dict[str, object] = {}
        # From the right, since "take X from Y" looks for X in Y.
        for name, (start, end) in sorted(spans.items(), key=lambda slot: slot[1], reverse=True):
            slot, written = verb.slots[name], line[tokens[start].start : tokens[end - 1].end]
            if isinstance(slot, Words):
                if slot.to_line_end and end == len(tokens):
                    written = line[tokens[start - 1].end :].strip()
                arguments[name] = slot.read(self.view, written)
                if arguments[name] is None:
                    return None
                continue
            naming = Naming(self.view, slot, slot.among(self.view, arguments), self.pronouns, self.chosen)
            try:
                things = naming.things(tuple(token.word for token in tokens[start:end]))
            except Unnamed:
                return Missing(verb, written) if start else None
            except (Ambiguous, WrongKind) as trouble:
                return trouble if start or isinstance(trouble, Ambiguous) else None
            arguments[name] = things if slot.many else things[0]
        return Command(verb, arguments)


def _rank(match: Match) -> tuple[int, int]:
    # Of two missing nouns the shorter is likelier the one meant: "key", not "key from chest".
    detail = len(match.noun) if isinstance(match, Missing) else len(match.words) if isinstance(match, Incomplete) else 0
    return _BEST_FIRST.index(type(match)), detail


def _fits(
    pattern: Pattern, tokens: Sequence[Token], part_at: int, at: int
) -> Iterator[tuple[Spans, tuple[str, ...] | None]]:
    """Each way to share the tokens among the pattern's slots, and the words still wanted if they ran out early."""
    rest = pattern.parts[part_at:]
    if at == len(tokens):
        slot_at = next((index for index, part in enumerate(rest) if isinstance(part, str)), None)
        if not rest:
            yield {}, None
        elif slot_at is not None and not isinstance(pattern.parts[0], str):
            yield {}, tuple(min(part, key=len) for part in rest[:slot_at])
        return
    if not rest:
        return
    part = rest[0]
    if isinstance(part, frozenset):
        if tokens[at].word in part:
            yield from _fits(pattern, tokens, part_at + 1, at + 1)
        return
    for end in _ends(pattern.verb.slots[part], tokens, at, is_last=len(rest) == 1):
        for spans, wanted in _fits(pattern, tokens, part_at + 1, end):
            yield {part: (at, end), **spans}, wanted


def _ends(slot: Noun | Words, tokens: Sequence[Token], start: int, *, is_last: bool) -> list[int]:
    if isinstance(slot, Words) and slot.to_line_end and is_last:
        return [len(tokens)]
    ends = []
    for end, token in enumerate(tokens[start : start + LONGEST_PHRASE], start + 1):
        # A full stop may be inside a name ("Mr. Vane"), but not at its edge.
        inside_a_name = isinstance(slot, Noun) and token.word == "." and end > start + 1
        if token.word in ENDS_A_COMMAND and not inside_a_name:
            break
        # In "tell her the news", the article belongs to what follows.
        dangles = isinstance(slot, Noun) and not is_last and end > start + 1 and token.word in ARTICLES
        if token.word != "." and not dangles and (not is_last or end == len(tokens)):
            ends.append(end)
    return ends[::-1]
