"""Indexes of a world's names, to find which items, rooms or NPCs a noun phrase may mean."""

from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache

from mud.content.world import World
from mud.engine.words import is_han, without_articles
from mud.narrator.truth.lexicon import Phrase, stems


class WorldNames:
    """The name indexes of one world. It is rebuilt after a reload."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.items = _Index({name: (item.name, *item.aliases) for name, item in world.items.items()})
        self.rooms = _Index({name: (room.name, name.replace("_", " ")) for name, room in world.rooms.items()})

    # These four are for Chinese prose, and are built when there first is some.
    @cached_property
    def things(self) -> "NameFinder":
        return NameFinder((item.name, *item.aliases) for item in self.world.items.values())

    @cached_property
    def people(self) -> "NameFinder":
        return NameFinder((npc.name, *npc.aliases) for npc in self.world.npcs.values())

    @cached_property
    def places(self) -> "NameFinder":
        return NameFinder((room.name,) for room in self.world.rooms.values())

    @cached_property
    def openings(self) -> "NameFinder":
        containers = ((item.name, *item.aliases) for item in self.world.items.values() if item.container)
        return NameFinder((*containers, *((door.name, *door.aliases) for door in self.world.doors.values())))


class NameFinder:
    """Finds names in text that has no spaces."""

    def __init__(self, names: Iterable[tuple[str, ...]]) -> None:
        whole = {without_articles(stems(name)) for written in names for name in written}
        # A Chinese name ends with what the thing is: 铜钥匙 may be called 钥匙.
        self._names = whole | {name[-2:] for name in whole if name and is_han(name[-1])}
        self._longest = max(map(len, self._names), default=0)

    def last_in(self, text: str) -> Phrase:
        """The last name in the text, and the longest that ends there."""
        words = stems(text)
        ends = range(len(words), 0, -1)
        phrases = (words[start:end] for end in ends for start in range(max(0, end - self._longest), end))
        return next((phrase for phrase in phrases if phrase in self._names), ())

    def begins(self, text: str) -> bool:
        """Whether the text begins with a name."""
        words = stems(text)
        return any(words[:length] in self._names for length in range(1, self._longest + 1))


class _Index:
    """Definitions, by the head nouns of their names."""

    def __init__(self, names: Mapping[str, tuple[str, ...]]) -> None:
        self._by_head: dict[str, dict[str, frozenset[str]]] = {}
        self._words = {definition: frozenset(stems(" ".join(written))) for definition, written in names.items()}
        for definition, written in names.items():
            for head in heads_of_names(written):
                self._by_head.setdefault(head, {})[definition] = self._words[definition]

    def named_first(self, phrase: Phrase) -> tuple[Phrase, set[str]]:
        """The first name in a phrase that may run on into a verb, and what it may mean: "key" in "the key is cold"."""
        for end in range(1, len(phrase) + 1):
            if phrase[end - 1] in self._by_head and (end == len(phrase) or phrase[end] not in self._by_head):
                return phrase[:end], self.meant_by(phrase[:end])
        return (), set()

    def words_for(self, definitions: Iterable[str]) -> set[str]:
        """The stems of all the names of these definitions."""
        return {word for definition in definitions for word in self._words[definition]}

    def meant_by(self, noun: Phrase) -> set[str]:
        """The definitions that share the most words with a noun, so that "the brass key" is not the iron one."""
        found = {name: words for head in heads_of(noun) for name, words in self._by_head.get(head, {}).items()}
        shared = {name: len(words.intersection(noun) - {"the", "a", "of"}) for name, words in found.items()}
        return {name for name, count in shared.items() if count == max(shared.values())}


def heads_of(noun: Phrase) -> set[str]:
    """The head nouns of a phrase: in "a purse of gold", both "purse" and "gold"."""
    return {word for word, following in zip(noun, (*noun[1:], "of"), strict=False) if following == "of"}


def heads_of_names(names: Iterable[str]) -> set[str]:
    return {head for name in names for head in _heads_of_name(name)}


@lru_cache(maxsize=8192)
def _heads_of_name(name: str) -> frozenset[str]:
    return frozenset(heads_of(stems(name)))
