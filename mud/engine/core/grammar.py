"""Verbs, their slots and phrasings, and the grammar that indexes them for the parser."""

from __future__ import annotations

import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import Any, Literal, TypeAlias

from mud.engine.chinese.phrasings import PHRASINGS
from mud.engine.core.things import Character, Detail, Door, Item, Npc, Thing
from mud.engine.words import is_han
from mud.text import Text, _

Arguments = Mapping[str, object]  # The filled slots of a command, by name.
_View: TypeAlias = Any  # A `View` holds the game's grammar, so this module cannot import it.


@dataclass(frozen=True)
class Noun:
    """A slot that names a thing of these `kinds`.

    `fits(view, thing)` says which are preferred, and which `all` means. `among(view, slots)` lists the candidates, in
    place of what is in reach. With `many`, the verb runs once for each thing named.
    """

    kinds: tuple[type, ...] = (Item, Npc, Character, Door, Detail)
    # Which things `all` means, and which are preferred when a word names several.
    fits: Callable[[_View, Thing], bool] = lambda view, thing: True
    # Where to look, given the slots to its right.
    among: Callable[[_View, Arguments], Sequence[Thing]] = lambda view, arguments: view.reach()
    many: bool = False  # It takes several, and the verb runs once for each.
    in_stock: bool = False  # There are as many as are asked for.
    wrong_kind: Text = field(default_factory=lambda: _("You cannot do that to {thing}."))


@dataclass(frozen=True)
class Words:
    """A slot of text as typed, which `read(view, text)` turns into a value, or into None if it does not fit."""

    read: Callable[[_View, str], object] = lambda view, text: text
    to_line_end: bool = False  # Speech keeps its full stops and its "then"; anything else ends there.


SPEECH = Words(to_line_end=True)
"""A slot for the rest of the line, as typed."""

# look: changes nothing, so a guess at a typo does no harm. act: a deed in the world.
# aside: out of character, such as help or a preference; the narrator cannot run it, and no load takes it back.
Nature = Literal["look", "act", "aside"]


@dataclass(frozen=True, eq=False)
class Verb:
    """An in-world command: its phrasings, their slots, and the function that carries it out."""

    name: str
    carry_out: Callable[..., None]
    phrasings: tuple[str, ...] = ()
    slots: Mapping[str, Noun | Words] = field(default_factory=dict)
    nature: Nature = "act"
    chat: bool = False  # Only talk between players, so it need not wait for the narrator.
    # When a narrator should have it first: always, or where it may be meant for an obstacle.
    narrated: Literal["never", "always", "at_obstacles"] = "never"
    plugin: str = ""  # The name of the plug-in that added it.
    page: str = ""  # The title of its page of the help, if not its module's docstring.
    # Not part of the standard game, so it is tried first, has no stock Chinese, and the narrator must be told of it.
    is_custom: bool = False
    risky: bool = False  # Hostile or hard to take back, so it is never run from an abbreviation.
    secret: bool = False  # Only its exact phrasings run it, and nothing lists or suggests them.
    authored: str = ""  # Its id, if it is one of the world's own verbs.
    # Whether it takes a command that fits it. If not, the line goes on to other verbs.
    applies: Callable[[_View, Arguments], bool] | None = None

    @cached_property
    def takes_free_text(self) -> bool:
        return any(isinstance(slot, Words) and slot.read is Words.read for slot in self.slots.values())

    @property
    def help(self) -> str:
        return (self.carry_out.__doc__ or "").strip()

    @property
    def help_page(self) -> str:
        return self.page or sys.modules[self.carry_out.__module__].__doc__ or ""

    @property
    def usages(self) -> list[str]:
        """The plainest form of each phrasing, such as "give ITEM to RECEIVER"."""
        needed = ([part for part in phrasing.split() if not part.endswith("?")] for phrasing in self.phrasings)
        return [
            " ".join(part.strip("{}").upper() if part.startswith("{") else part.split("|")[0] for part in parts)
            for parts in needed
        ]


def verb(
    *phrasings: str,
    nature: Nature = "act",
    chat: bool = False,
    narrated: Literal["never", "always", "at_obstacles"] = "never",
    risky: bool = False,
    **slots: Noun | Words,
) -> Callable[[Callable[..., None]], Verb]:
    """Make a function a verb. In a phrasing, `a|b` is either word, `a?` may be left out, and `{name}` is a slot."""

    def declare(function: Callable[..., None]) -> Verb:
        return Verb(function.__name__.rstrip("_"), function, phrasings, slots, nature, chat, narrated, risky=risky)

    return declare


@dataclass(slots=True)  # Treat it as immutable. Freezing would triple its cost.
class Command:
    """A parsed command: a verb with its slots filled."""

    verb: Verb
    arguments: Arguments = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Pattern:
    """One expansion of a phrasing, in which no part is optional."""

    verb: Verb
    parts: tuple[frozenset[str] | str, ...]  # A choice of words, or a slot's name.
    unspaced: bool = False  # Chinese, where a word is as many tokens as it has characters.
    needs: tuple[frozenset[str], ...] = ()  # A line that lacks a word of each of these can at most begin it.


class Grammar:
    """A game's verbs by name, and their patterns by first word."""

    def __init__(self, verbs: Iterable[Verb], *, left_out: Iterable[Verb] = (), unspaced: bool = False) -> None:
        self.unspaced = unspaced
        self.verbs = {verb.name: verb for verb in verbs}
        self.by_first_word: dict[str, list[Pattern]] = defaultdict(list)  # Under "" if it starts with a slot.
        self.first_words: dict[Verb, set[str]] = defaultdict(set)
        self.words: set[str] = set()
        self.by_first_word[""] = []
        for declared in self.verbs.values():
            for parts in (parts for phrasing in self.phrasings_of(declared) for parts in _expanded(phrasing)):
                first = parts[0] if isinstance(parts[0], frozenset) else {""}
                first = {word[:1] if is_han(word[:1]) else word for word in first} if unspaced else first
                self.first_words[declared] |= first
                self.words.update(*(part for part in parts if isinstance(part, frozenset)))
                needs = () if unspaced else tuple(part for part in parts[1:] if isinstance(part, frozenset))
                for word in first:
                    self.by_first_word[word].append(Pattern(declared, parts, unspaced, needs))
        for patterns in self.by_first_word.values():
            patterns.sort(key=_precedence)
        # Words that begin only verbs that this world does without. They are real words, and no typos for others.
        firsts = (parts[0] for declared in left_out for phrasing in declared.phrasings for parts in _expanded(phrasing))
        words = {word for first in firsts if isinstance(first, frozenset) for word in first}
        self.left_out_words: frozenset[str] = frozenset(words.difference(self.by_first_word))

    @cached_property
    def chinese(self) -> Grammar:
        """The same verbs by their Chinese phrasings. It is kept apart, so that an English line never tries them."""
        return Grammar(self.verbs.values(), unspaced=True)

    def phrasings_of(self, declared: Verb) -> tuple[str, ...]:
        """The verb's phrasings in this grammar's language. A custom verb lists those of both together."""
        if declared.is_custom:
            return tuple(phrasing for phrasing in declared.phrasings if is_han(phrasing) == self.unspaced)
        return PHRASINGS.get(declared.name, ()) if self.unspaced else declared.phrasings

    def completions(self, prefix: str) -> list[str]:
        """The first words that begin so, one for each verb."""
        words = sorted((word for word in self.listed_words if word.startswith(prefix)), key=len, reverse=True)
        return sorted({self.listed_words[word]: word for word in words}.values())

    @cached_property
    def listed_words(self) -> dict[str, Verb]:
        """The first words of the verbs that are no secret, each with the last verb that is tried for it."""
        by_word = self.by_first_word.items()
        return {word: pattern.verb for word, patterns in by_word for pattern in patterns if not pattern.verb.secret}

    @cached_property
    def one_word_commands(self) -> dict[str, Command]:
        """The words that are a whole command in any scene, such as `look`, unless an author's phrasing overrides it."""
        commands = {}
        for word, patterns in self.by_first_word.items():
            first = next((pattern for pattern in patterns if len(pattern.parts) == 1), None)
            if word.isascii() and word.isalpha() and word.islower() and first and first.verb.applies is None:
                commands[word] = Command(first.verb)
        return commands

    @cached_property
    def custom_verbs(self) -> list[Verb]:
        """The in-world verbs that the world or the admin's plug-ins add."""
        return [verb for verb in self.verbs.values() if verb.is_custom and verb.nature != "aside"]


def _precedence(pattern: Pattern) -> tuple[bool, int, bool]:
    """`look in X` is tried before `look X`, and anything before a slot that takes the rest of the line."""
    words = sum(isinstance(part, frozenset) for part in pattern.parts)
    return _takes_the_rest(pattern), -words, not pattern.verb.is_custom


def _takes_the_rest(pattern: Pattern) -> bool:
    last = pattern.parts[-1]
    return isinstance(last, str) and isinstance(pattern.verb.slots[last], Words)


def _expanded(phrasing: str) -> Iterable[tuple[frozenset[str] | str, ...]]:
    """The phrasing with and without each of its optional parts."""
    choices: list[list[frozenset[str] | str | None]] = []
    for part in phrasing.split():
        written = part.strip("{}?") if part.startswith("{") else frozenset(part.rstrip("?").split("|"))
        choices.append([written, None] if part.endswith("?") else [written])
    return (tuple(filter(None, parts)) for parts in product(*choices))
