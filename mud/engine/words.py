"""Splitting typed and authored text into comparable words, and the English of articles and plurals."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

ARTICLES = frozenset({"a", "an", "the", "some", "my", "this", "that", "these", "those"})
SMALL_WORDS = ARTICLES | {"of", "and", "in", "on", "with", "to", "at", "for", "from", "about"}

# "2.sword" is one token; any other full stop ends a command.
_TOKEN = re.compile(r"(?:\d+[.．](?=[^\W\d]))?\w+(?:['’]\w+)*|[,，、;；.．。!！?？]")
_MARKS = {"、": ",", "。": ".", "!": ".", ";": "."}


class Token(NamedTuple):
    word: str
    start: int
    end: int


def tokens_of(line: str) -> list[Token]:
    return [Token(_folded(found[0]), found.start(), found.end()) for found in _TOKEN.finditer(line)]


def _folded(word: str) -> str:
    word = unicodedata.normalize("NFKC", word).casefold().replace("’", "'")
    return _MARKS.get(word, word)


@lru_cache(maxsize=8192)
def words_of(text: str) -> tuple[str, ...]:
    """The words of a name or short phrase, without its punctuation."""
    return tuple(token.word for token in tokens_of(text) if token.word not in ",.?")


def without_articles(words: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(word for word in words if word not in ARTICLES) or words


def mentions(text: str, phrase: str) -> bool:
    """Whether the text has the phrase's words, in a row."""
    words, sought = without_articles(words_of(text)), without_articles(words_of(phrase))
    return bool(sought) and any(words[at : at + len(sought)] == sought for at in range(len(words)))


def spellings(key: str) -> list[str]:
    """The words that a detail or topic answers to, from a key such as "rope, hawser"."""
    return [part.strip() for part in re.split("[,，]", key) if part.strip()] or [key]


def bare(name: str) -> str:
    return re.sub(r"^(?:a|an|the|some) ", "", name, flags=re.IGNORECASE)


def plural_of(name: str) -> str:
    """The regular plural. Authors write `plural` for the rest."""
    head, of, tail = bare(name).partition(" of ")
    for ending, plural in ((r"(s|x|z|ch|sh)$", r"\1es"), (r"([^aeiou])y$", r"\1ies"), (r"([a-z])$", r"\1s")):
        if re.search(ending, head):
            return re.sub(ending, plural, head) + of + tail
    return name
