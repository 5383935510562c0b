"""BM25 at three sizes: an entry, an entry with its neighbours, and an episode. Hidden entries count for nothing."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from memory.search.query import Query

Scores = NDArray[np.float32]

_SATURATION = 1.2
_LENGTH_MATTERS = 0.5
_REACH = 2
_SPREAD = {-2: 0.2, -1: 0.4, 0: 1.0, 1: 0.6, 2: 0.4}  # How much a term counts for the entries before and after its own.


@dataclass(frozen=True, slots=True)
class WordScores:
    own: Scores
    nearby: Scores
    episodes: Scores  # One for each episode.


def score_words(query: Query, episode_of: NDArray[np.intp]) -> WordScores:
    count = len(query.shown)
    rank_of = np.full(len(query.traits), -1)
    rank_of[query.shown] = np.arange(count)
    lengths = query.traits["length"][query.shown]
    entry_norms, episode_norms = _norms(lengths), _norms(np.bincount(episode_of, lengths))

    own, episodes = np.zeros(count, np.float32), np.zeros(len(episode_norms), np.float32)
    nearby, spread = np.zeros(count + 2 * _REACH, np.float32), np.zeros(count + 2 * _REACH, np.float32)
    for places in query.postings:
        ranks = rank_of[places]
        ranks, times = np.unique(ranks[ranks >= 0], return_counts=True)
        rarity = _rarity(len(ranks), count)
        own[ranks] += rarity * times / (times + entry_norms[ranks])

        in_episode = np.bincount(episode_of[ranks], times, len(episodes))
        episodes += _rarity(np.count_nonzero(in_episode), len(episodes)) * in_episode / (in_episode + episode_norms)

        for offset, share in _SPREAD.items():
            spread[ranks + _REACH + offset] += share * times
        reached = np.flatnonzero(spread > 0)
        nearby[reached] += rarity * spread[reached] / (spread[reached] + 0.8)
        spread[reached] = 0
    return WordScores(own, nearby[_REACH:-_REACH], episodes)


def _rarity(having: int | np.integer, total: int) -> float:
    return math.log(1 + (total - having + 0.5) / (having + 0.5))


def _norms(lengths: NDArray[np.number]) -> Scores:
    relative = lengths / max(float(lengths.mean()), 1)
    return (_SATURATION * (1 - _LENGTH_MATTERS + _LENGTH_MATTERS * relative)).astype(np.float32)
