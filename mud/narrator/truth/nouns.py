"""Which of the world's items and rooms a noun phrase may mean."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from mud.content.world import World
from mud.narrator.truth.lexicon import Phrase, stems


class Nouns:
    def __init__(self, world: World) -> None:
        self.world = world
        self.items = _Index({name: (item.name, *item.aliases) for name, item in world.items.items()})
        self.rooms = _Index({name: (room.name, name.replace("_", " ")) for name, room in world.rooms.items()})


class _Index:
    def __init__(self, names: Mapping[str, tuple[str, ...]]) -> None:
        self._by_head: dict[str, dict[str, frozenset[str]]] = {}
        for definition, written in names.items():
            for head in heads_of_names(written):
                self._by_head.setdefault(head, {})[definition] = frozenset(stems(" ".join(written)))

    def meant_by(self, noun: Phrase) -> set[str]:
        """Those that share the most words with it, so that "the brass key" is not the iron one."""
        found = {name: words for head in heads_of(noun) for name, words in self._by_head.get(head, {}).items()}
        shared = {name: len(words.intersection(noun) - {"the", "a", "of"}) for name, words in found.items()}
        return {name for name, count in shared.items() if count == max(shared.values())}


def heads_of(noun: Phrase) -> set[str]:
    """ "A purse of gold" is about a purse, and about gold."""
    return {word for word, following in zip(noun, (*noun[1:], "of"), strict=False) if following == "of"}


def heads_of_names(names: Iterable[str]) -> set[str]:
    return {head for name in names for head in _heads_of_name(name)}


@lru_cache(maxsize=8192)
def _heads_of_name(name: str) -> frozenset[str]:
    return frozenset(heads_of(stems(name)))
