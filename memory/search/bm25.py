"""BM25 scores for each entry, each entry with its neighbours, and each episode. Hidden entries are ignored."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from memory.search.query import Query

Scores = NDArray[np.float32]

_K1 = 1.2
_B = 0.5
_REACH = 2
_SPREAD = {-2: 0.2, -1: 0.4, 0: 1.0, 1: 0.6, 2: 0.4}  # How much a term counts for the entries before and after its own.


@dataclass(frozen=True, slots=True)
class WordScores:
    """The BM25 scores for one query."""

    own: Scores
    nearby: Scores
    episodes: Scores  # One for each episode.


def score_words(query: Query, episode_of: NDArray[np.intp]) -> WordScores:
    count = len(query.visible)
    rank_of = np.full(len(query.features), -1)
    rank_of[query.visible] = np.arange(count)
    lengths = query.features["length"][query.visible]
    entry_norms, episode_norms = _norms(lengths), _norms(np.bincount(episode_of, lengths))

    own, episodes = np.zeros(count, np.float32), np.zeros(len(episode_norms), np.float32)
    nearby, spread = np.zeros(count + 2 * _REACH, np.float32), np.zeros(count + 2 * _REACH, np.float32)
    for places in query.postings:
        ranks = rank_of[places]
        ranks, times = _counted(ranks[ranks >= 0])
        if not len(ranks):
            continue
        idf = _idf(len(ranks), count)
        own[ranks] += idf * times / (times + entry_norms[ranks])

        in_episode = np.bincount(episode_of[ranks], times, len(episodes))
        episodes += _idf(np.count_nonzero(in_episode), len(episodes)) * in_episode / (in_episode + episode_norms)

        for offset, share in _SPREAD.items():
            spread[ranks + (_REACH + offset)] += share * times
        reached = (spread > 0).nonzero()[0]
        near = spread[reached]
        nearby[reached] += idf * near / (near + 0.8)
        spread[reached] = 0
    return WordScores(own, nearby[_REACH:-_REACH], episodes)


def _counted(ranks: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The distinct values of an ascending array, and how often each comes. `np.unique` would sort it again."""
    is_edge = np.empty(len(ranks) + 1, np.bool_)
    is_edge[0] = is_edge[-1] = True
    is_edge[1:-1] = ranks[1:] != ranks[:-1]
    edges = is_edge.nonzero()[0]
    return ranks[edges[:-1]], edges[1:] - edges[:-1]


def _idf(having: int | np.integer, total: int) -> float:
    return math.log(1 + (total - having + 0.5) / (having + 0.5))


def _norms(lengths: NDArray[np.number]) -> Scores:
    relative = lengths / max(float(lengths.sum() / len(lengths)), 1)
    return (_K1 * (1 - _B + _B * relative)).astype(np.float32)
