"""Holds a small model's prose to its prompt. What it invents shows as words that the prompt does not have."""

import re

from mud.engine.words import words_of
from mud.narrator.pick.spellings import stems_of

SHORTEST_COUNTED = 4  # Shorter words are mostly grammar.
MOST_NEW_IN_A_CLAUSE = 1
MOST_NEW_IN_AN_ANSWER = 4
# A capitalized word in mid-sentence. "I" and its contractions do not match.
_PROPER_NAME = re.compile(r"(?<=[a-z,;] )[A-Z][a-z]+")
_CLAUSE_START = re.compile(r"(?=[,;] | (?:while|as) )")


def has_no_new_name(source: str, sentence: str) -> bool:
    """Whether every proper name of the sentence is in the source."""
    known = {word.partition("'")[0] for word in words_of(source)}
    return all(name.lower() in known for name in _PROPER_NAME.findall(sentence))


def is_grounded_answer(source: str, sentence: str) -> bool:
    return has_no_new_name(source, sentence) and _new_words(source, sentence) <= MOST_NEW_IN_AN_ANSWER


def grounded_part(source: str, sentence: str) -> str:
    """The sentence up to the first later clause that strays from the source."""
    kept, *later = _CLAUSE_START.split(sentence)
    for clause in later:
        if _new_words(source, clause) > MOST_NEW_IN_A_CLAUSE and kept.count('"') % 2 == 0:
            return kept.rstrip(",;") + "."
        kept += clause
    return kept


def _new_words(source: str, text: str) -> int:
    return sum(len(stem) >= SHORTEST_COUNTED for stem in stems_of(text) - stems_of(source))
