"""The parts that a model is asked to write, the rules that each must meet, and those accepted so far.

A name must be short, unlike any other, and free of words that the parser would take for part of a command. A passage
must be whole sentences that repeat no other. A part gets three tries, and then has stock text.
"""

import itertools
import re
import unicodedata
from dataclasses import dataclass, field
from typing import Literal

from rapidfuzz import fuzz

from mud.agent.prose import split_sentences
from mud.content.values import DIRECTIONS
from mud.engine.words import SMALL_WORDS, bare, words_of

LONGEST_NAME = 48
LONGEST_PROSE = 700
FEWEST_WORDS = 3
TOO_ALIKE = 85  # Percent.

Kind = Literal["title", "place", "person", "thing", "role", "word", "list", "prose", "speech"]
MOST_WORDS: dict[Kind, int] = {"title": 8, "place": 5, "person": 4, "thing": 4, "role": 4, "word": 1, "list": 8}
TYPED: tuple[Kind, ...] = ("person", "thing", "word")  # A player has to type these.

# The parser would take these for part of the command.
_RESERVED = {
    *(SMALL_WORDS - {"of", "the"}),
    *DIRECTIONS.values(),
    *("all", "everything", "it", "them", "him", "her", "me", "you", "i", "then", "but", "except", "please", "again"),
}
_NAME = re.compile(r"[^\W_]+(?:(?:[ '-]|\. |' )[^\W_]+)*")
_NAME_END = re.compile(r"[,;:(!?\"—–]| - |(?<!\bDr)(?<!\bMr)(?<!\bMs)(?<!\bSt)(?<!\bLt)(?<!\bMrs)(?<!\b[A-Z])\.")
_CLAUSE = re.compile(
    r" (?:that|which|who|where|with|made|in|on|at|to|for|from|and|or|is|are|named|called|by|under|near|behind) "
    r"|(?<=\w{3}) \w+(?:ing|ed) (?:the|an?|with|in|on|by|to|from) "
)
_ADJECTIVES = re.compile(r"^(?:(?:[Aa]n?|[Tt]he) )?(?:[a-z-]+,(?: |$))++(?!(?:an?|the) )")
_MARKUP = re.compile(r"<[^<>]*>|[*_`#{}\[\]<>|\\]")
_NOT_A_STORY = re.compile(r"https?:|www\.|\bas an ai\b|language model|\bI (?:can't|cannot) (?:assist|comply)", re.I)
_COMPASS = re.compile(r"\b(?:to|from|leads?|leading) (?:the )?(?:north|south|east|west)\b", re.I)
_SENTENCE_END = re.compile(r"[.!?…。！？][\"']?$")
_QUOTES = str.maketrans("‘’“”", "''\"\"")


class InvalidPart(Exception):
    """A model's text breaks its part's rules. The message tells the model why."""


@dataclass(frozen=True, slots=True)
class Part:
    """One name or passage to write. `{key}` in its texts stands for an earlier part."""

    key: str
    kind: Kind
    label: str
    stock: str  # Used if the model gives nothing valid.
    lead: str = ""  # How a small model's answer is made to begin.
    words: int = 10  # A small model's prose is stopped at the first full stop after this many.

    @property
    def is_name(self) -> bool:
        return self.kind in MOST_WORDS


@dataclass(slots=True)
class Manuscript:
    """The accepted text of each part, by its key."""

    parts: dict[str, Part] = field(default_factory=dict)
    texts: dict[str, str] = field(default_factory=dict)
    stock_keys: set[str] = field(default_factory=set)

    def __getitem__(self, key: str) -> str:
        return self.texts[key]

    def accept(self, part: Part, written: object) -> None:
        """Keep the text, tidied, or raise `InvalidPart`."""
        if not isinstance(written, str):
            raise InvalidPart("it must be a string")
        text = plain(written[: 4 * LONGEST_PROSE])
        others = [(self.parts[key], other) for key, other in self.texts.items() if key != part.key]
        if part.is_name:
            text = _valid_name(part.kind, text)
            rivals = (other for its, other in others if its.is_name and _must_differ(part, its))
            if any(_identity(_unnumbered(other)) == _identity(_unnumbered(text)) for other in rivals):
                raise InvalidPart("something else has that name")
        else:
            text = _valid_prose(part.kind, text)
            if any(fuzz.ratio(text, other) > TOO_ALIKE for its, other in others if not its.is_name):
                raise InvalidPart("it repeats an earlier part")
        self.parts[part.key], self.texts[part.key] = part, text

    def use_stock(self, part: Part) -> None:
        self.stock_keys.add(part.key)
        used = {_identity(text) for key, text in self.texts.items() if key != part.key}
        names = itertools.chain([part.stock], (f"{part.stock} {number}" for number in itertools.count(2)))
        text = next(name for name in names if _identity(name) not in used) if part.is_name else self.fill(part.stock)
        self.parts[part.key], self.texts[part.key] = part, text

    def fill(self, template: str) -> str:
        """A template as a sentence, with each `{key}` as it reads in one. A part not yet written is `<key>`."""
        text = re.sub(r"\{(\w+)\}", lambda found: self.phrase(found[1]), template)
        return re.sub(r"(^\"?|[.!?] )(the )", lambda found: f"{found[1]}The ", text)

    def phrase(self, key: str) -> str:
        if key not in self.texts:
            return f"<{key}>"
        text, kind = self.texts[key], self.parts[key].kind
        is_owned = kind == "place" and text.split()[0].endswith("'s")
        return f"the {bare(text)}" if kind in ("place", "thing", "role") and not is_owned else text


def plain(text: str) -> str:
    """One line with no control characters, markup or braces, which the engine would fill in."""
    text = " ".join(unicodedata.normalize("NFC", text).translate(_QUOTES).split())
    return " ".join(_MARKUP.sub(" ", "".join(filter(str.isprintable, text)).replace("*", "")).split())


def is_finished(part: Part, begun: str) -> bool:
    """Whether a model that is still writing has written all that the part needs."""
    if "\n" in begun.lstrip():
        return True
    text = plain(begun)
    if part.is_name:
        return part.kind not in ("title", "list") and _cut_name(part.kind, text) != _whole_name(text)
    if part.kind == "speech" and text.count('"') > 1:
        return True
    is_title = re.search(r"\b(?:Dr|Mrs?|Ms|St|Lt|[A-Z])\.$", text)
    return len(text.split()) >= part.words and bool(_SENTENCE_END.search(text)) and not is_title


def _must_differ(one: Part, other: Part) -> bool:
    return {one.kind, other.kind} <= {"place", "person", "thing"}


def _identity(name: str) -> frozenset[str]:
    return frozenset(words_of(name)) - SMALL_WORDS


def _unnumbered(name: str) -> str:
    return re.sub(r" \d+$", "", name)


def _whole_name(text: str) -> str:
    """Without the commas of "small, wooden crate", which would otherwise end it at "small"."""
    return _ADJECTIVES.sub(lambda found: found[0].replace(",", ""), text.lstrip("\"' "))


def _cut_name(kind: Kind, text: str) -> str:
    """A name without the explanation that models like to add."""
    name = _NAME_END.split(_whole_name(text))[0]
    return name if kind == "place" else _CLAUSE.split(name)[0]


def _valid_name(kind: Kind, text: str) -> str:
    if kind == "person":
        text = re.sub(r" [\"'][\w ]+[\"'](?= \w)", "", text)  # A nickname.
    name = (text.replace('"', "") if kind in ("title", "list") else _cut_name(kind, text)).strip(" .'")
    if kind in ("thing", "role"):
        name = _common_noun(re.sub(r"^\w+'s ", "", bare(name)) if kind == "role" else name)
    if not _identity(name) or _NOT_A_STORY.search(name):
        raise InvalidPart("it must be a name")
    if len(name.split()) > MOST_WORDS[kind] or len(name) > LONGEST_NAME + 32 * (kind in ("title", "list")):
        raise InvalidPart(f"it must be a short name, of at most {MOST_WORDS[kind]} words")
    if kind not in ("title", "list") and not _NAME.fullmatch(name):
        raise InvalidPart("it must have only letters, digits, spaces, hyphens and apostrophes")
    if kind in TYPED and (reserved := _RESERVED.intersection(words_of(name))):
        raise InvalidPart(f"it must not have the word {min(reserved)!r}")
    if kind == "person" and bare(name) != name:
        return f"the {bare(name).title()}"
    if kind in ("title", "place", "person"):
        words = name.split()
        return " ".join(
            word if at and word in SMALL_WORDS else word[0].upper() + word[1:] for at, word in enumerate(words)
        )
    return name


def _common_noun(name: str) -> str:
    """Lower case and with no article or owner, so that it reads well after "a" and "the"."""
    head, of, tail = re.sub(r"^[A-Z]\w+'s (?=[a-z])", "", bare(bare(name))).partition(" of ")
    if tail[:1].isupper():  # A title, such as the Eye of Ra.
        return head + of + tail
    return " ".join(word if word[1:].isupper() else word.lower() for word in head.split()) + of + tail


def _valid_prose(kind: Kind, text: str) -> str:
    if kind == "speech":
        quoted = re.search(r'"([^"]+)', text)
        text = re.sub(r",$", ".", (quoted[1] if quoted and text[0] == '"' else text.replace('"', "'")).strip())
    if _NOT_A_STORY.search(text):
        raise InvalidPart("it must be part of the story")
    # Exits are the map's to tell, and a sentence with no end was cut off.
    sentences = (sentence.strip() for sentence in split_sentences(text))
    kept = ""
    for sentence in sentences:
        if _SENTENCE_END.search(sentence) and not _COMPASS.search(sentence):
            if len(kept) + len(sentence) >= LONGEST_PROSE:
                break
            kept = f"{kept} {sentence}".strip()
    words = words_of(kept)
    if len(words) < FEWEST_WORDS or len(set(words)) * 3 < len(words):
        raise InvalidPart("it must be whole sentences, which name no compass direction")
    kept = kept[0].upper() + kept[1:]
    return f'"{kept}"' if kind == "speech" else kept
