"""Ranks entries by a weighted sum of signals: embedding similarity, BM25, neighbouring entries, speaker and time."""

from __future__ import annotations

import math
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from memory.search.bm25 import Scores, score_words
from memory.search.dates import DAY
from memory.search.query import Query

Method = Literal["hybrid", "bm25", "embeddings"]

# Each signal's weight with embeddings, and without them.
WEIGHTS = {
    "meaning": (0.95, 0.0),
    "words": (0.1, 0.2),
    "words nearby": (0.3, 0.5),
    "words in the episode": (0.2, 0.45),
    "best in the episode": (0.45, 0.3),
    "answers a match": (0.3, 0.7),
    "follows a match": (0.15, 0.3),
    "precedes a match": (0.15, 0.05),
    "named speaker": (2.0, 2.5),
    "in the named period": (2.3, 2.5),
    "near the named period": (3.0, 3.0),
    "tells when, as asked": (1.8, 1.8),
    "tells when": (0.4, 0.4),
    "brings new words": (0.4, 0.4),
    "opens a sitting": (0.6, 0.45),
    "only asks": (-0.5, -0.6),
}
# In a long log, one chance match of a rare word is hundreds of deviations out, and would drown every other signal.
_WIDEST_ENTRY, _WIDEST_EPISODE = 8, 3
_SPARE = 20  # Sorted for each one wanted, so that one pass is usually enough.


def rank(query: Query, limit: int, method: Method = "hybrid") -> list[int]:
    """The index positions of the best entries, best first."""
    if not len(query.visible):
        return []
    if method == "embeddings":
        embedded = _embedded(query)
        return _best_distinct(query, query.visible[embedded], _meaning(query, embedded)[embedded], limit)
    found, signal = signals(query)
    if method == "hybrid":
        column = 1 if query.vector is None else 0
        scores = np.zeros(len(query.visible), np.float32)
        for name, values in signal.items():
            scores += np.float32(WEIGHTS[name][column]) * values
    else:
        scores = signal["words"]
    return _best_distinct(query, query.visible[found], scores[found], limit)


def _best_distinct(query: Query, places: NDArray[np.intp], scores: Scores, limit: int) -> list[int]:
    """The best positions, counting entries with identical text only once."""
    wording, taken = query.features["wording"], _SPARE * limit
    best: dict[int, int] = {}
    while len(places) and len(best) < limit:
        top = np.argpartition(-scores, taken)[:taken] if len(places) > taken else np.arange(len(places))
        in_order = places[top[np.lexsort((-top, -scores[top]))]]
        for words, place in zip(wording[in_order].tolist(), in_order.tolist(), strict=True):
            best.setdefault(words, place)
        if len(best) >= limit or len(top) == len(places):
            break
        unseen = ~np.isin(wording[places], list(best))
        places, scores = places[unseen], scores[unseen]
    return list(best.values())[:limit]


def signals(query: Query) -> tuple[NDArray[np.bool_], dict[str, NDArray[Any]]]:
    """A mask of the entries that match at all, and each signal's value for each entry."""

    def feature(name: str) -> NDArray[Any]:
        return query.features[name][query.visible]

    episodes = feature("episode")
    starts = episodes != np.concatenate([[-1], episodes[:-1]])
    episode_of = starts.cumsum() - 1
    words = score_words(query, episode_of)
    embedded = _embedded(query)
    meaning, own_words = _meaning(query, embedded), _z_scores(words.own, _WIDEST_ENTRY)
    match = 0.7 * meaning + 0.3 * own_words
    signal = {
        "meaning": meaning,
        "words": own_words,
        "words nearby": _z_scores(words.nearby, _WIDEST_ENTRY),
        "words in the episode": _z_scores(words.episodes, _WIDEST_EPISODE)[episode_of],
        "best in the episode": np.maximum.reduceat(match, starts.nonzero()[0])[episode_of],
        "answers a match": _shifted(np.maximum(match, 0) * feature("asks"), 1) * ~starts,
        "follows a match": _shifted(match, 2),
        "precedes a match": _shifted(match[::-1], 1)[::-1],
        "tells when": feature("mentions_time"),
        "brings new words": np.log1p(feature("new_terms")),
        "opens a sitting": feature("opens"),
        "only asks": feature("only_asks"),
    }
    found = embedded | (words.nearby > 0)
    if query.speaker is not None:
        signal["named speaker"] = feature("speaker") == query.speaker
        found |= signal["named speaker"]
    if query.asks_when:
        signal["tells when, as asked"] = signal["tells when"]
    if query.period:
        early, late = np.maximum(query.period[0] - feature("at"), 0), np.maximum(feature("at") - query.period[1], 0)
        signal["in the named period"] = early + late == 0
        # People tell of a day in the week after it, and seldom before.
        signal["near the named period"] = np.exp(-np.minimum(early / (2 * DAY) + late / (7 * DAY), 20))
        found |= signal["near the named period"] > 0.3
    return found, signal


def _embedded(query: Query) -> NDArray[np.bool_]:
    embedded: NDArray[np.bool_] = query.features["embedded"][query.visible] & (query.vector is not None)
    return embedded


def _meaning(query: Query, embedded: NDArray[np.bool_]) -> Scores:
    """Embedding similarity, as z-scores. An entry that has no vector yet counts as average."""
    scores = np.zeros(len(query.visible), np.float32)
    if query.vector is not None and embedded.any():
        # Not `@`: BLAS would wake a thread on every core for a job that memory bandwidth limits.
        similarity = np.concatenate([np.vecdot(block, query.vector) for block in query.blocks])
        scores[embedded] = _z_scores(similarity[query.visible[embedded]], _WIDEST_ENTRY)
    return scores


def _z_scores(scores: Scores, widest: float) -> Scores:
    """Z-scores, shrunk if the highest would pass `widest`."""
    # On a short array, `mean` and `std` spend far longer on their options than on the sums.
    centred: Scores = scores - scores.sum() / len(scores)
    deviation = math.sqrt((centred * centred).sum() / len(scores))
    return centred / np.float32(max(deviation, float(centred.max()) / widest, 1e-6))


def _shifted(scores: Scores, steps: int) -> Scores:
    return np.concatenate([np.zeros(steps, np.float32), scores])[: len(scores)]
