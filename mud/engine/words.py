"""Tokenising and normalising text, and English articles and plurals."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

ARTICLES = frozenset({"a", "an", "the", "some", "my", "this", "that", "these", "those"})
SMALL_WORDS = ARTICLES | {"of", "and", "in", "on", "with", "to", "at", "for", "from", "about"}
LONGEST_CACHED = 100  # So that no run of long lines can fill the RAM with their words.

_HAN = "\u3400-\u9fff\U00020000-\U0003ffff"
_ANY_HAN = re.compile(f"[{_HAN}]")
# An accent may be saved as a character of its own, which \w leaves out.
_LETTERS = rf"(?:[^\W{_HAN}][\u0300-\u036f\u3099\u309a]*)+"
_THEN = ("然后", "接着", "随后", "之后")
# "2.sword" is one token; any other full stop ends a command. Chinese has no spaces, so each character is a token.
_TOKEN = re.compile(
    rf"{'|'.join(_THEN)}|一下|(?:\d+[.．](?=[^\W\d]))?(?:{_LETTERS}(?:['’]{_LETTERS})*|[{_HAN}])"
    r"|[,，、;；.．。!！?？]"
)
_ASCII_TOKEN = re.compile(r"(?:\d+\.(?=[^\W\d]))?\w+(?:'\w+)*|[,;.!?]")
_MARKS = {"、": ",", "。": ".", "!": ".", ";": ".", **dict.fromkeys(_THEN, "then")}


class Token(NamedTuple):
    """A normalised word or punctuation mark, and its position in the line."""

    word: str
    start: int
    end: int


def tokens_of(line: str) -> tuple[Token, ...]:
    """Split a line into case-folded tokens. `!` and `;` become full stops."""
    return _cached_tokens_of(line) if len(line) <= LONGEST_CACHED else _tokens_of(line)


def _tokens_of(line: str) -> tuple[Token, ...]:
    if line.isascii():
        matches = _ASCII_TOKEN.finditer(line.lower())
        return tuple([Token(_MARKS.get(found[0], found[0]), *found.span()) for found in matches])
    # 一下 only softens a verb: 看一下 is 看.
    return tuple([Token(_folded(found[0]), *found.span()) for found in _TOKEN.finditer(line) if found[0] != "一下"])


_cached_tokens_of = lru_cache(maxsize=1024)(_tokens_of)


def first_word(line: str) -> Token | None:
    """The line's first word. A run of Chinese characters counts as one word."""
    found = re.match(r"\w+(?:['’]\w+)*", line)
    return Token(_folded(found[0]), 0, found.end()) if found else None


def is_han(text: str) -> bool:
    """Whether the text contains a Chinese character."""
    return not text.isascii() and _ANY_HAN.search(text) is not None


def joined(words: Iterable[str]) -> str:
    """Join words with spaces, except next to Chinese."""
    text = " ".join(words)
    return text if text.isascii() else re.sub(f"(?<=[{_HAN}]) | (?=[{_HAN}])", "", text)


def _folded(word: str) -> str:
    word = unicodedata.normalize("NFKC", word).casefold().replace("’", "'")
    return _MARKS.get(word, word)


def words_of(text: str) -> tuple[str, ...]:
    """The words of a name or phrase, without its punctuation."""
    return _cached_words_of(text) if len(text) <= LONGEST_CACHED else _words_of(text)


def _words_of(text: str) -> tuple[str, ...]:
    return tuple([token.word for token in tokens_of(text) if token.word not in ",.?"])


_cached_words_of = lru_cache(maxsize=2048)(_words_of)


def keywords(text: str) -> set[str]:
    """The content words of a text, for matching by subject. Chinese is taken as pairs of characters."""
    words = words_of(text)
    if text.isascii():
        return set(words) - SMALL_WORDS
    pairs = {one + other for one, other in pairwise(words) if is_han(one) and is_han(other)}
    return {word for word in words if len(words) == 1 or not is_han(word)} - SMALL_WORDS | pairs


def without_articles(words: tuple[str, ...]) -> tuple[str, ...]:
    return words if ARTICLES.isdisjoint(words) else tuple(word for word in words if word not in ARTICLES) or words


def mentions(text: str, phrase: str) -> bool:
    """Whether the text contains the phrase's words in order and adjacent, ignoring articles."""
    words, sought = without_articles(words_of(text)), without_articles(words_of(phrase))
    return bool(sought) and any(words[at : at + len(sought)] == sought for at in range(len(words)))


def is_same_answer(typed: str, expected: str) -> bool:
    """Whether two answers differ only in case, spacing, punctuation or a leading article. 12.5 is not 125."""
    return _answer_in(typed) == _answer_in(expected)


def _answer_in(text: str) -> str:
    folded = unicodedata.normalize("NFKC", text).casefold().strip(" \"'“”‘’「」")
    folded = re.sub(r"^(?:a|an|the) +(?=[^\W\d]{2})", "", folded)
    return "".join(re.findall(r"\w|^-(?=\d)|(?<=\d)\.(?=\d)", folded)) or folded


@lru_cache(maxsize=4096)
def spellings(key: str) -> tuple[str, ...]:
    """Split the key of a detail or topic, such as "rope, hawser", into its names."""
    return tuple(part.strip() for part in re.split("[,，]", key) if part.strip()) or (key,)


def bare(name: str) -> str:
    """A name without its leading article."""
    return re.sub(r"^(?:a|an|the|some) ", "", name, flags=re.IGNORECASE)


@lru_cache(maxsize=8192)
def plural_of(name: str) -> str:
    """The regular plural. Authors write `plural` for the rest."""
    head, of, tail = bare(name).partition(" of ")
    for ending, plural in ((r"(s|x|z|ch|sh)$", r"\1es"), (r"([^aeiou])y$", r"\1ies"), (r"([a-z])$", r"\1s")):
        if re.search(ending, head):
            return re.sub(ending, plural, head) + of + tail
    return name
