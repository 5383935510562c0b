"""Finds which of many keys a text mentions, in time that follows the text's length and not their number."""

import re
import unicodedata

from memory.tokens import CJK

# Scripts that put no spaces between words, or that join endings to them, and emoji: each character is a token.
_SINGLE = CJK + "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u2600-\u27bf\U0001f300-\U0001faff"
_TOKEN = re.compile(rf"[{_SINGLE}]|[^\W{_SINGLE}]+")

Phrase = tuple[str, ...]


class KeywordMatcher:
    """A set of phrases, matched as whole words. An English plural matches its singular."""

    def __init__(self, *, case_sensitive: bool) -> None:
        self._case_sensitive = case_sensitive
        self._is_whole: dict[Phrase, bool] = {}  # Each phrase, and each start of one.

    def add(self, key: str) -> Phrase:
        """Add a key, and return the form in which `found_in` gives it."""
        phrase = self._tokens(key)
        for length in range(1, len(phrase)):
            self._is_whole.setdefault(phrase[:length], False)
        if phrase:
            self._is_whole[phrase] = True
        return phrase

    def found_in(self, text: str) -> set[Phrase]:
        tokens = self._tokens(text) if self._is_whole else ()
        found = set()
        for start in range(len(tokens)):
            for end in range(start + 1, len(tokens) + 1):
                is_whole = self._is_whole.get(tokens[start:end])
                if is_whole is None:
                    break
                if is_whole:
                    found.add(tokens[start:end])
        return found

    def _tokens(self, text: str) -> Phrase:
        text = unicodedata.normalize("NFKC", text)
        return tuple(map(_singular, _TOKEN.findall(text if self._case_sensitive else text.casefold())))


def _singular(word: str) -> str:
    """A form that a regular plural shares with its singular. It need not be a word: "witche" stands for both."""
    if len(word) <= 3 and not word.endswith(("s", "x", "z")):
        return word
    if word.endswith(("ss", "us", "x", "z", "ch", "sh")):
        return word + "e"
    if word.endswith("y"):
        return word[:-1] + "ie"
    return word.removesuffix("s") if len(word) > 3 else word
