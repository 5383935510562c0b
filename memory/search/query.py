"""Turns a query's text into the inputs for ranking."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from memory.embedders.embedder import MAX_CHARACTERS, Vectors
from memory.search.dates import asks_when, period_named
from memory.search.index import SearchIndex

_MOST_TERMS = 64
_MOST_POSTINGS = 100_000  # Rarest terms first. Those left out are too common to tell entries apart.
_MAIN_SPEAKERS_SHARE = 0.2


@dataclass(frozen=True, slots=True)
class Query:
    """A parsed query with a snapshot of the index, so that a thread can rank while the index grows."""

    features: NDArray[np.void]
    visible: NDArray[np.intp]  # The positions of the entries that may be found, in order. Scores line up with this.
    postings: list[NDArray[np.int32]]
    speaker: int | None
    period: tuple[float, float] | None
    asks_when: bool
    vector: Vectors | None
    blocks: list[Vectors]

    @property
    def may_match(self) -> bool:
        """Whether it has anything to find an entry by."""
        return bool(self.postings or self.period) or self.speaker is not None or self.vector is not None


def prepare(index: SearchIndex, text: str, visible: NDArray[np.bool_], vector: Vectors | None, now: float) -> Query:
    text, features = text[:MAX_CHARACTERS], index.features
    terms = dict.fromkeys(index.analyzer.terms(text))
    named = {speaker: name for speaker, name in index.speaker_terms.items() if name and name <= terms.keys()}
    for speaker, name in named.items():
        # A main speaker's name turns up in what is said to them, which is not what was asked for.
        if np.mean(features["speaker"] == speaker) > _MAIN_SPEAKERS_SHARE and len(terms) > len(name):
            terms = dict.fromkeys(term for term in terms if term not in name)

    postings, room = [], _MOST_POSTINGS
    for term in sorted(filter(index.frequency, terms), key=index.frequency)[:_MOST_TERMS]:
        if room > 0:
            postings.append(index.postings(term))
            room -= index.frequency(term)
    return Query(
        features=features,
        visible=visible.nonzero()[0],
        postings=postings,
        speaker=next(iter(named)) if len(named) == 1 else None,
        period=period_named(text, now),
        asks_when=asks_when(text),
        vector=vector if index.blocks else None,
        blocks=list(index.blocks),
    )
