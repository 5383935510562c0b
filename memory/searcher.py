"""Search of a memory's messages and events, facts, and history."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from memory.contents import LogContents
from memory.entries import Entry, Kind
from memory.forgetting import redacted
from memory.search.index import SearchIndex
from memory.search.query import prepare
from memory.search.ranking import Method, rank
from memory.search.vector_indexer import VectorIndexer

MOST_RANKED_ON_THE_LOOP = 2000  # About a millisecond's work. For fewer, a thread would cost more than it saves.


class Searcher:
    """Ranked search of the visible entries. It is `Recall.search`."""

    def __init__(self, contents: LogContents, indexer: VectorIndexer | None) -> None:
        self._contents = contents
        self._indexer = indexer

    async def told(
        self,
        query: str,
        limit: int,
        *,
        witness: str | None = None,
        skip: Collection[int] = (),
        method: Method = "hybrid",
    ) -> list[Entry]:
        """Messages and events, best first, except the ids in `skip`. With `witness`, only those that they saw."""
        if method == "embeddings" and not self._indexer:
            return []
        index = self._contents.told
        visible = self._contents.visible_mask(index) & ~index.mask_of(skip)
        if witness is not None:
            seen = np.zeros(len(visible), np.bool_)
            seen[self._contents.witnessed.get(witness, [])] = True
            visible &= seen
        return await self._search(index, query, visible, limit, method)

    async def facts(self, query: str, limit: int) -> list[Entry]:
        """Current facts, best first."""
        return await self._among_notes(self._contents.facts(), query, limit)

    async def history(self, query: str, limit: int) -> list[Entry]:
        """History entries, best first."""
        entries = await self._among_notes(self._contents.visible(Kind.HISTORY), query, limit)
        return [kept for entry in entries if (kept := redacted(self._contents, entry)).text]

    async def _among_notes(self, entries: list[Entry], query: str, limit: int) -> list[Entry]:
        if not entries:
            return []
        index = self._contents.notes
        return await self._search(index, query, index.mask_of([entry.id for entry in entries]), limit)

    async def _search(
        self, index: SearchIndex, text: str, visible: NDArray[np.bool_], limit: int, method: Method = "hybrid"
    ) -> list[Entry]:
        if not np.count_nonzero(visible) or not text.strip():
            return []
        # So few would all be found by meaning, and a new player's first turn should not wait to learn their order.
        take_all = bool(self._indexer and self._indexer.is_loading and visible.sum() <= limit)
        indexer = None if take_all or method == "bm25" else self._indexer
        vector = await indexer.query_vector(text) if indexer else None
        # Entries may have been added meanwhile.
        if added := len(index.entries) - len(visible):
            visible = np.pad(visible, (0, added))
        query = prepare(index, text, visible, vector, time.time())
        if not query.may_match and not take_all:
            return []
        is_small = len(index.entries) <= MOST_RANKED_ON_THE_LOOP
        places = rank(query, limit, method) if is_small else await asyncio.to_thread(rank, query, limit, method)
        distinct: dict[str, Entry] = {}
        for place in [*places, *query.visible] if take_all else places:
            if self._contents.is_visible(entry := index.entries[place]):
                distinct.setdefault(entry.words, entry)
        return list(distinct.values())[:limit]
