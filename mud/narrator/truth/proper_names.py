"""Finds people and places that a model made up, by their capital letters."""

import re

from mud.engine.words import words_of

# A capitalized word in mid-sentence. "I" and its contractions do not match.
_PROPER_NAME = re.compile(r"(?<=[a-z,;] )[A-Z][a-z]+")


def has_invented_name(sentence: str, source_text: str) -> bool:
    """Whether the sentence has a proper name that is nowhere in the text that it should rest on."""
    known = {word.partition("'")[0] for word in words_of(source_text)}
    return any(name.lower() not in known for name in _PROPER_NAME.findall(sentence))
