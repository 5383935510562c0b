"""The index of one world's lore: its entries by key, and by the words of their text."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

from memory.search.analyzer import TextAnalyzer
from mud.content.definitions import LoreEntry
from mud.content.world import World
from mud.narrator.lore.keywords import KeywordMatcher, Phrase

# A word that more entries than this hold says little about any of them.
COMMON_SHARE = 0.05
COMMON_AT_LEAST = 4

Key = tuple[bool, Phrase]  # With whether its case counts.

_SECONDARY_LOGIC: dict[str, Callable[[Iterable[bool]], bool]] = {
    "any": any,
    "all": all,
    "not_any": lambda present: not any(present),
    "not_all": lambda present: not all(present),
}


@dataclass(frozen=True, slots=True)
class IndexedEntry:
    """A lore entry that is in play."""

    id: str
    definition: LoreEntry
    secondary_keys: tuple[Key, ...]

    @property
    def is_found_by_meaning(self) -> bool:
        """Secondary keys say exactly when an entry is wanted, so a likeness must not get round them."""
        return self.definition.by_meaning and not self.secondary_keys and not self.definition.always

    def secondary_keys_allow(self, mentioned: set[Key]) -> bool:
        logic = _SECONDARY_LOGIC[self.definition.secondary_logic]
        return not self.secondary_keys or logic(key in mentioned for key in self.secondary_keys)


class LoreIndex:
    """Built once for each loaded world, on any thread. Entries are numbered by their `order`, highest first."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.analyzer = TextAnalyzer(world.settings.language)
        self.entries: list[IndexedEntry] = []
        self._matchers = {cased: KeywordMatcher(case_sensitive=cased) for cased in (False, True)}
        self._by_key: dict[Key, list[int]] = defaultdict(list)
        self._by_term: dict[str, list[int]] = defaultdict(list)
        for id_, definition in sorted(world.lore.items(), key=lambda pair: -pair[1].order):
            if definition.enabled and definition.text:
                self._add(id_, definition)
        self.always = [entry for entry in self.entries if entry.definition.always]

    def keys_in(self, text: str) -> set[Key]:
        return {(cased, phrase) for cased, matcher in self._matchers.items() for phrase in matcher.found_in(text)}

    def with_keys(self, keys: Iterable[Key]) -> Iterable[IndexedEntry]:
        """The entries that have any of these as a key, highest `order` first."""
        numbers = set(chain.from_iterable(self._by_key.get(key, ()) for key in keys))
        return map(self.entries.__getitem__, sorted(numbers))

    def sharing_words(self, line: str) -> Iterable[IndexedEntry]:
        """The entries that share two uncommon words with the line, most first. One will do if it has no keys."""
        common = max(COMMON_AT_LEAST, COMMON_SHARE * len(self.entries))
        holders = (self._by_term.get(term, ()) for term in self._terms(line))
        shared = Counter(chain.from_iterable(numbers for numbers in holders if len(numbers) <= common))
        ranked = sorted(shared, key=lambda number: (-shared[number], number))
        return (self.entries[at] for at in ranked if shared[at] > 1 or not self.entries[at].definition.keys)

    def _add(self, id_: str, definition: LoreEntry) -> None:
        number, entry = (
            len(self.entries),
            IndexedEntry(id_, definition, self._keys(definition, definition.secondary_keys)),
        )
        self.entries.append(entry)
        for key in self._keys(definition, definition.keys):
            self._by_key[key].append(number)
        for term in self._terms(definition.text) if entry.is_found_by_meaning else ():
            self._by_term[term].append(number)

    def _keys(self, definition: LoreEntry, written: Sequence[str]) -> tuple[Key, ...]:
        cased = definition.case_sensitive
        return tuple((cased, self._matchers[cased].add(key)) for key in written)

    def _terms(self, text: str) -> set[str]:
        return {term for term in self.analyzer.terms(text) if len(term) > 1}
