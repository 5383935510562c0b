"""Typo correction against the verbs, exits and things in reach."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from rapidfuzz import process
from rapidfuzz.distance import OSA

from mud.engine.core.world_index import ANYWHERE
from mud.engine.parser.matcher import Matcher
from mud.engine.words import SMALL_WORDS, Token, joined

LONGEST_LINE = 7
MOST_TYPOS = 2
GUESSES_A_WORD = 3


@dataclass(frozen=True, slots=True)
class Correction:
    """A line as typed, and what it may have been meant to be."""

    typed: str
    line: str
    # "bake apple" is one letter from "take apple", but is likelier an idea than a typo.
    likely: bool


def corrections(matcher: Matcher, tokens: Sequence[Token]) -> Iterator[Correction]:
    """Corrected versions of a short line, the likeliest first."""
    if len(tokens) > LONGEST_LINE:
        return
    view, typed = matcher.view, [token.word for token in tokens]
    authored = {word for room in (view.room, ANYWHERE) for word in view.layout.phrasings.get(room, ())}
    starts = {*matcher.grammar.listed_words, *view.here.exits, *authored}
    names = [name for thing in view.reach() for name in thing.names.whole if name]
    last_words = {name[-1] for name in names} | {*view.here.exits}
    nouns = {word for name in names for word in name} | last_words | SMALL_WORDS
    choices = []
    for position, word in enumerate(typed):
        vocabularies = (starts, matcher.grammar.left_out_words) if position == 0 else (nouns, matcher.grammar.words)
        known = any(word in vocabulary for vocabulary in vocabularies)
        # "wear crown" is not a typo for "wear brown", though there is a brown loaf.
        meant = starts if position == 0 else last_words if position == len(typed) - 1 else nouns
        choices.append([word] if known or len(word) < 3 else _near(word, meant) or [word])
    if not 1 <= sum(words != [word] for words, word in zip(choices, typed, strict=True)) <= MOST_TYPOS:
        return
    for guess in product(*choices):
        yield Correction(joined(typed), " ".join(guess), all(map(_is_likely_typo, typed, guess)))


def _near(word: str, vocabulary: set[str]) -> list[str]:
    candidates = sorted(known for known in vocabulary if len(known) > 2)
    found = process.extract(word, candidates, scorer=OSA.distance, score_cutoff=1 + (len(word) > 7), limit=None)
    return sorted((known for known, *_ in found), key=lambda known: not _is_likely_typo(word, known))[:GUESSES_A_WORD]


def _is_likely_typo(typed: str, meant: str) -> bool:
    """Whether letters were swapped, doubled or left out, or one is wrong in a long word."""
    if typed == meant + "s":  # "smiles" is a pose.
        return False
    return set(typed) == set(meant) or (set(typed) < set(meant) and len(typed) < len(meant) > 4) or len(meant) > 6
