"""Resolves noun phrases to things: articles, adjectives, pronouns, ordinals, counts, lists and `all`."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from mud.engine.chinese.nouns import fits_name, plain_phrase
from mud.engine.core.grammar import Noun
from mud.engine.core.keys import SAMPLE, definition_of
from mud.engine.core.things import Character, Detail, Item, Npc, Thing
from mud.engine.core.view import View
from mud.engine.parser.conversation import pronouns_for
from mud.engine.words import ARTICLES, SMALL_WORDS, is_han, without_articles, words_of

LONGEST_PHRASE = 60
MOST_AT_ONCE = 100
SHORTEST_PREFIX = 3

NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_EVERY = {"all", "everything", "every", "each", "both"}
_SELF = {"me", "myself", "self"}
_GRAMMAR_WORDS = SMALL_WORDS | {".", ",", "except", "but"}

Phrase = tuple[str, ...]


class NoSuchThing(Exception):
    """Nothing in reach matches the words."""


@dataclass
class Ambiguous(Exception):
    """The words match several different things."""

    choices: tuple[Thing, ...]


@dataclass
class WrongKind(Exception):
    """The words match a thing of a kind that the slot does not accept."""

    thing: Thing
    noun: Noun


def number_in(word: str) -> int | None:
    if word in NUMBERS:
        return NUMBERS.index(word) + 1
    return int(word) if word.isdecimal() and len(word) < 14 else None


def ordinal_in(word: str) -> int | None:
    if word in ORDINALS:
        return ORDINALS.index(word) + 1
    written = re.fullmatch(r"(\d{1,4})(?:st|nd|rd|th)", word)
    return int(written[1]) if written else None


def answers_to(thing: Thing, words: Phrase) -> bool:
    """Whether the words are all or part of one of the thing's names."""
    if words and is_han(words[-1]):
        if isinstance(thing, Character):
            return words in thing.names.whole  # 小明 is not short for 小明明.
        return any(fits_name(words, name) for name in thing.names.whole)
    return thing.names.words.issuperset(words) and not SMALL_WORDS.issuperset(words)


@dataclass(slots=True)
class NounResolver:
    """Resolves the noun phrase of one slot against a pool of things."""

    view: View
    noun: Noun
    pool: Sequence[Thing]
    pronouns: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    chosen: frozenset[str] = frozenset()

    def things(self, words: Phrase) -> list[Thing]:
        """The things that the words name. The list is empty only for `all`; other failures raise."""
        if len(words) > LONGEST_PHRASE:
            raise NoSuchThing
        if only := self._plainly_named(words):
            return [only]
        if "." in words:
            words = self._without_stops(words)
        if is_han("".join(words)):
            words = plain_phrase(words, self._is_known)
        if not self.noun.many:
            found = self._group(words)
            if len(found) != 1:
                raise Ambiguous(tuple(found)) if found else NoSuchThing
            return found
        cut = next((at for at, word in enumerate(words) if at and word in ("except", "but")), None)
        if cut is None:
            return self._listed(words)[:MOST_AT_ONCE]
        exceptions = words[cut + 2 :] if words[cut + 1 : cut + 2] == ("for",) else words[cut + 1 :]
        spared = {thing.id for part in _parts(exceptions) for thing in self._spared(part)}
        return [thing for thing in self._listed(words[:cut]) if thing.id not in spared][:MOST_AT_ONCE]

    def _plainly_named(self, words: Phrase) -> Thing | None:
        """A short cut for the usual phrase: words of the name of one thing alone, which is of the right kind."""
        if not words or not _GRAMMAR_WORDS.isdisjoint(words) or not "".join(words).isascii():
            return None
        found = [thing for thing in self.pool if thing.names.words.issuperset(words)]
        is_plain = len(found) == 1 and isinstance(found[0], self.noun.kinds) and not isinstance(found[0], Detail)
        return found[0] if is_plain else None

    def _without_stops(self, words: Phrase) -> Phrase:
        """Drop full stops inside a name, as in "Mr. Vane". Any other one ends the command, so it raises."""
        neighbours = {pair for thing in self.pool for name in thing.names.whole for pair in pairwise(name)}
        if any(word == "." and words[at - 1 : at + 2 : 2] not in neighbours for at, word in enumerate(words)):
            raise NoSuchThing
        return tuple(word for word in words if word != ".")

    def _is_known(self, words: Phrase) -> bool:
        return any(answers_to(thing, words) or _starts_its_name(thing, words) for thing in self.pool)

    def _spared(self, words: Phrase) -> list[Thing]:
        """The things excluded by `except`. Excluding too much is harmless, so "except key" excludes every key."""
        return self._by_pronoun(words[0]) if words in (("it",), ("them",)) else self._named(words)

    def _listed(self, words: Phrase) -> list[Thing]:
        parts = _parts(words)
        if len(parts) > 1 and any(answers_to(thing, without_articles(words)) for thing in self.pool):
            parts = [words]  # One thing whose name has an "and".
        found = [thing for part in parts for thing in self._group(part)]
        return found if self.noun.in_stock else list({thing.id: thing for thing in found}.values())

    def _group(self, written: Phrase) -> list[Thing]:
        words = without_articles(written)
        if not words:
            raise NoSuchThing
        first, rest = words[0], words[1:]
        if not any(answers_to(thing, words) for thing in self.pool):
            if first in _EVERY:
                return self._every(rest[1:] if rest[:1] == ("of",) else rest)
            if not rest and first in _SELF:
                return self._of_the_kind([self.view.actor])
            if not rest and first in ("it", "them", "him", "her", "that", "this"):
                return self._of_the_kind(self._by_pronoun(first))
            if numbered := re.fullmatch(r"(\d{1,4})\.(.+)", first):
                return self._nth(int(numbered[1]), (numbered[2], *rest))
            if rest and first in ("other", "another"):
                return self._other(rest)
            if rest and (position := ordinal_in(first)):
                return self._nth(position, rest)
            if rest and (count := number_in(first)):
                return self._several(min(count, MOST_AT_ONCE), rest[1:] if rest[0] == "of" else rest)
        # "take a nap" must not take the napkin.
        found = self._best(self._named(words, by_prefix=not ARTICLES.intersection(written)), words)
        if self.noun.many and all(thing.names.plural_words.intersection(words) for thing in found):
            return found
        return self._alike(found)[:1]

    def _every(self, words: Phrase) -> list[Thing]:
        if not self.noun.many:
            raise NoSuchThing
        pool = self.pool if not words else self._spared(words)
        return [thing for thing in pool if isinstance(thing, self.noun.kinds) and self.noun.fits(self.view, thing)]

    def _by_pronoun(self, word: str) -> list[Thing]:
        meant = self.pronouns.get("it" if word in ("that", "this") else word, ())
        found = [thing for thing in self.pool if thing.id in meant]
        # After "buy pie", it is the pie that was bought and not the one on show.
        wares = {definition_of(instance) for instance in meant if instance.endswith(SAMPLE)}
        found = found or [thing for thing in self.pool if definition_of(thing.id) in wares][-1:]
        if not found and word in ("him", "her"):
            found = [thing for thing in self.pool if word in pronouns_for(thing)]
            found = found if len(found) == 1 else []
        if not found:
            raise NoSuchThing
        return found

    def _nth(self, position: int, words: Phrase) -> list[Thing]:
        found = self._preferred(self._named(words))
        if not 1 <= position <= len(found):
            raise NoSuchThing
        return [found[position - 1]]

    def _other(self, words: Phrase) -> list[Thing]:
        found, last = self._preferred(self._named(words)), self.pronouns.get("them", ())
        return self._alike([thing for thing in found if thing.id not in last] or found)[:1]

    def _several(self, count: int, words: Phrase) -> list[Thing]:
        found = self._alike(self._best(self._named(words), words))
        return found[:1] * count if self.noun.in_stock else found[:count]

    def _named(self, written: Phrase, *, by_prefix: bool = False) -> list[Thing]:
        words = without_articles(written)
        if not words or SMALL_WORDS.issuperset(words):
            raise NoSuchThing
        found = [thing for thing in self.pool if answers_to(thing, words)]
        if not found and is_han(words[-1]):
            found = [thing for thing in self.pool if _starts_its_name(thing, words)]
        elif not found:
            found = [thing for thing in self.pool if (thing.names.words | thing.names.plural_words) >= {*words}]
        if not found and by_prefix and all(len(word) >= SHORTEST_PREFIX for word in words):
            found = [thing for thing in self.pool if _starts_its_words(thing, words)]
        if not found:
            raise NoSuchThing
        return [thing.as_typed(words) if isinstance(thing, Detail) else thing for thing in found]

    def _of_the_kind(self, found: list[Thing]) -> list[Thing]:
        right = [thing for thing in found if isinstance(thing, self.noun.kinds)]
        if not right:
            raise WrongKind(found[0], self.noun)
        return right

    def _preferred(self, found: list[Thing]) -> list[Thing]:
        found = self._of_the_kind(found)
        return [thing for thing in found if self.noun.fits(self.view, thing)] or found

    def _best(self, found: list[Thing], words: Phrase) -> list[Thing]:
        found = self._preferred([thing for thing in found if thing.id in self.chosen] or found)
        # A whole name beats part of one, except that a player's name never hides the world's things.
        whole = [thing for thing in found if words in thing.names.whole]
        if not all(isinstance(thing, Character) for thing in whole):
            # Its own name beats another's alias: the bread, and not the waybread that is also called so.
            found = [thing for thing in whole if _is_own_name(thing, words)] or whole
        return [thing for thing in found if not isinstance(thing, Detail)] or found[:1]

    def _alike(self, found: list[Thing]) -> list[Thing]:
        kinds = {(type(thing), definition_of(thing.id) or thing.id): thing for thing in reversed(found)}
        if len(kinds) > 1:
            raise Ambiguous(tuple(thing for thing in found if thing in kinds.values()))
        return found


def _is_own_name(thing: Thing, words: Phrase) -> bool:
    return isinstance(thing, Item | Npc) and words == without_articles(words_of(thing.name))


def _starts_its_words(thing: Thing, words: Phrase) -> bool:
    return all(any(name.startswith(word) for name in thing.names.words) for word in words)


def _starts_its_name(thing: Thing, words: Phrase) -> bool:
    """Whether one character abbreviates an item's name, as 灯 for 灯笼. For NPCs, 打水 would attack the 水手."""
    return isinstance(thing, Item) and len(thing.name) == 2 and is_han(thing.name) and words == (thing.name[0],)


def _parts(words: Phrase) -> list[Phrase]:
    if words and "and" not in words and "," not in words:
        return [words]
    parts = [tuple(part.split()) for part in re.split(r"(?:^| )(?:, and|and|,)(?: |$)", " ".join(words))]
    if not all(parts):
        raise NoSuchThing
    return parts
