"""The search index."""

from __future__ import annotations

from array import array
from collections import OrderedDict
from collections.abc import Collection
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from memory.embedders.embedder import Vectors
from memory.entries import Entry
from memory.search.analyzer import TextAnalyzer
from memory.search.dates import mentions_time

_BLOCK = 1024  # Vectors are kept in blocks so that growing never copies them.
_PAUSE = 30 * 60
_LONGEST_EPISODE = 64
_INDEXED_CHARACTERS = 20_000
_CONTEXT_CHARACTERS = 200

FEATURES = np.dtype(
    [
        ("id", "i8"),
        ("anchor", "i8"),
        ("at", "f8"),
        ("wording", "i8"),  # Equal for entries that repeat each other.
        ("speaker", "i4"),
        ("episode", "i4"),  # A run of entries without a long pause.
        ("length", "f4"),
        ("new_terms", "f4"),
        ("opens", "?"),  # Among the first entries after a long pause.
        ("asks", "?"),
        ("only_asks", "?"),
        ("mentions_time", "?"),
        ("follows", "?"),  # The entry before it was said just before it, on the same branch.
        ("embedded", "?"),
    ],
    align=True,
)


class SearchIndex:
    """An inverted index, with ranking features and a vector for each entry.

    It only grows: a rewind hides entries, and rebuilds nothing. An entry's `place` is its position in `entries`.
    """

    def __init__(self, analyzer: TextAnalyzer) -> None:
        self.analyzer = analyzer
        self.entries: list[Entry] = []
        self.speakers: dict[str, int] = {}
        self.speaker_terms: dict[int, frozenset[str]] = {}  # By the numbers in `speakers`.
        self.unembedded: OrderedDict[int, int] = OrderedDict()  # Entry id to position, oldest first.
        self.blocks: list[Vectors] = []
        self._features = np.zeros(16, dtype=FEATURES)
        self._postings: dict[str, array[int]] = {}
        self._since_pause = 0
        self._episode = -1
        self._interrupted = True

    @property
    def features(self) -> NDArray[np.void]:
        return self._features[: len(self.entries)]

    def add(self, entry: Entry) -> None:
        place, text = len(self.entries), entry.text[:_INDEXED_CHARACTERS]
        terms, known_terms = self.analyzer.terms(text), len(self._postings)
        for term in terms:
            if (places := self._postings.get(term)) is None:
                places = self._postings[term] = array("i")
            places.append(place)

        if (speaker := self.speakers.get(entry.speaker)) is None:
            speaker = self.speakers[entry.speaker] = len(self.speakers)
            self.speaker_terms[speaker] = frozenset(self.analyzer.terms(entry.speaker))

        paused = not place or abs(entry.at - self.entries[-1].at) > _PAUSE
        self._since_pause = 0 if paused else self._since_pause + 1
        self._episode += self._since_pause % _LONGEST_EPISODE == 0
        if place == len(self._features):
            self._features = np.concatenate([self._features, np.zeros_like(self._features)])
        self._features[place] = (
            entry.id,
            entry.anchor,
            entry.at,
            hash(entry.words),
            speaker,
            self._episode,
            len(terms),
            len(self._postings) - known_terms,
            self._since_pause < 2,
            "?" in text or "？" in text,
            text.rstrip().endswith(("?", "？")),
            mentions_time(text),
            not (paused or self._interrupted) and _wants_vector(self.entries[-1]),
            False,
        )
        self._interrupted = False
        self.entries.append(entry)
        if _wants_vector(entry):
            self.unembedded[entry.id] = place

    def interrupt(self) -> None:
        """Record that the next entry does not continue the last one's conversation."""
        self._interrupted = True

    def mask_of(self, ids: Collection[int]) -> NDArray[np.bool_]:
        """For each entry, whether its id is one of `ids`."""
        mask = np.zeros(len(self.entries), np.bool_)
        if ids and self.entries:
            # Ids only rise, so they can be bisected, which is several times quicker than `np.isin`.
            known, wanted = self.features["id"], np.fromiter(ids, np.int64, len(ids))
            places = known.searchsorted(wanted)
            mask[places[known.take(places, mode="clip") == wanted]] = True
        return mask

    def frequency(self, term: str) -> int:
        return len(self._postings.get(term, ()))

    def postings(self, term: str) -> NDArray[np.int32]:
        """The positions of the entries that contain a term, once for each occurrence."""
        return np.array(self._postings[term], dtype=np.int32)

    def containing_all(self, terms: Collection[str]) -> list[Entry]:
        if not terms or not all(map(self.frequency, terms)):
            return []
        return [
            self.entries[place] for place in reduce(np.intersect1d, (np.unique(self.postings(term)) for term in terms))
        ]

    def passages(self, place: int) -> list[str]:
        """The texts to embed for an entry: alone, and after the entry before it, since "Yes, twice" says little."""
        words = self.entries[place].words
        if not self._features[place]["follows"]:
            return [words]
        before = self.entries[place - 1]
        context = before.text[-_CONTEXT_CHARACTERS:]
        return [words, f"{before.speaker}: {context}\n{words}" if before.speaker else f"{context}\n{words}"]

    def set_vector(self, entry_id: int, vector: NDArray[np.floating]) -> None:
        place = self.unembedded.pop(entry_id)
        while len(self.blocks) <= place // _BLOCK:
            self.blocks.append(np.zeros((_BLOCK, len(vector)), dtype=np.float32))
        self.blocks[place // _BLOCK][place % _BLOCK] = vector
        self._features["embedded"][place] = True

    def drop_vectors(self) -> None:
        self.blocks = []
        self._features["embedded"] = False
        self.unembedded = OrderedDict(
            (entry.id, place) for place, entry in enumerate(self.entries) if _wants_vector(entry)
        )


def _wants_vector(entry: Entry) -> bool:
    return bool(entry.data.get("embed", True))
