"""The things that a noun can name: items, NPCs, characters, doors and scenery.

These are immutable handles. Whatever changes about a thing is in the state.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import TypeAlias

from mud.content.definitions import DoorDefinition, ItemDefinition, NpcDefinition, ThingDefinition
from mud.engine.words import bare, plural_of, spellings, without_articles, words_of
from mud.text import Text, _, verbatim


@dataclass(frozen=True, slots=True)
class Names:
    """The words that match a thing: whole names, their single words, and plurals."""

    whole: frozenset[tuple[str, ...]]
    words: frozenset[str]
    plural_words: frozenset[str]


@lru_cache(maxsize=8192)
def _names(name: str, aliases: tuple[str, ...] = (), plural: str | None = None) -> Names:
    whole = frozenset(without_articles(words_of(written)) for written in (name, *aliases))
    words = frozenset(word for phrase in whole for word in phrase)
    plurals = [plural or plural_of(name), *map(plural_of, aliases)]
    return Names(whole, words, frozenset(word for written in plurals for word in words_of(written)) - words)


@lru_cache(maxsize=8192)
def definite(name: str) -> Text:
    """The name with "the", unless it is a proper name."""
    common = bare(name) != name or name[0].islower()
    return _("the {name}", name=bare(name)) if common else verbatim(name)


@lru_cache(maxsize=8192)
def indefinite(name: str) -> Text:
    """The name with "a" or "an", unless it is a proper name or has an article."""
    if bare(name) != name or not name[0].islower():
        return verbatim(name)
    return _("an {name}", name=name) if name[0] in "aeiou" else _("a {name}", name=name)


class _DefinedThing:
    """The names of a thing that has a definition in the world's files."""

    definition: ThingDefinition

    @property
    def name(self) -> str:
        return self.definition.name

    @cached_property
    def the(self) -> Text:
        return verbatim(self.name) if self.definition.proper else definite(self.name)

    @cached_property
    def a(self) -> Text:
        return verbatim(self.name) if self.definition.proper else indefinite(self.name)

    @property
    def plural(self) -> str:
        return self.definition.plural or plural_of(self.definition.name)

    @cached_property
    def names(self) -> Names:
        return _names(self.definition.name, self.definition.aliases, self.definition.plural)


@dataclass(frozen=True)
class Item(_DefinedThing):
    """One instance of an item definition.

    Its `id` differs from the definition's if it is personal, counted, created or placed by `contents`, so compare
    `definition_of(item.id)`.
    """

    id: str
    definition: ItemDefinition


@dataclass(frozen=True)
class Npc(_DefinedThing):
    """One instance of an NPC definition."""

    id: str
    definition: NpcDefinition


@dataclass(frozen=True)
class Character:
    """A player's character."""

    id: str
    name: str

    @cached_property
    def the(self) -> Text:
        return verbatim(self.name)

    @cached_property
    def names(self) -> Names:
        # "player crowbar" tells a character from the item of that name.
        # It is not left to `_names`, whose cache would keep the name of every guest who ever came.
        words = words_of(self.name)
        whole = frozenset({without_articles(words), without_articles(("player", *words))})
        return Names(whole, frozenset(word for phrase in whole for word in phrase), frozenset())


@dataclass(frozen=True, slots=True)
class Door:
    """A door, as seen from the exit in `direction`."""

    id: str
    definition: DoorDefinition
    direction: str = ""

    @property
    def name(self) -> str:
        return self.definition.name

    @property
    def the(self) -> Text:
        return definite(self.name)

    @property
    def names(self) -> Names:
        return _names(self.name, (*self.definition.aliases, f"{self.direction} door"))


@dataclass(frozen=True, slots=True)
class Detail:
    """Scenery that can only be looked at."""

    id: str  # Its key in the room's details.
    text: str
    spelling: int = field(default=0, compare=False)  # Which of its words the player used.

    def as_typed(self, words: tuple[str, ...]) -> "Detail":
        typed = (at for at, spelling in enumerate(spellings(self.id)) if set(words) <= set(words_of(spelling)))
        return replace(self, spelling=next(typed, 0))

    @property
    def name(self) -> str:
        return spellings(self.id)[self.spelling]

    @property
    def the(self) -> Text:
        return definite(self.name)

    @property
    def names(self) -> Names:
        return _names(self.name, spellings(self.id))


class Listing:
    """The visible items and NPCs directly in one place, in the author's order."""

    __slots__ = ("containers", "item_lines", "items", "npcs", "things")

    def __init__(self, things: Iterable[Item | Npc] = ()) -> None:
        self.things = tuple(things)
        self.items: list[Item] = []
        self.npcs: list[Npc] = []
        self.containers: list[Item] = []
        self.item_lines: list[Text] | None = None  # Kept here by a room's description, if they suit every reader.
        for thing in self.things:
            if isinstance(thing, Npc):
                self.npcs.append(thing)
                continue
            self.items.append(thing)
            if thing.definition.container:
                self.containers.append(thing)


Being: TypeAlias = Character | Npc
Thing: TypeAlias = Item | Npc | Character | Door | Detail
"""Anything that a noun can name; a `Detail` is a room's scenery.

Each has `.id`, `.name` and `.the` ("the lantern"), and items, NPCs and doors have `.definition`.
"""
