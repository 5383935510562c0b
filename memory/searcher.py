"""The three searches: of what was told, of facts, and of history."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from memory.contents import Contents
from memory.entries import Entry, Kind
from memory.forgetting import scrubbed
from memory.search.index import Index
from memory.search.query import prepare
from memory.search.ranking import Method, rank
from memory.search.vector_indexer import Embedding


class Searcher:
    def __init__(self, contents: Contents, embedding: Embedding | None) -> None:
        self._contents = contents
        self._embedding = embedding

    async def told(
        self,
        query: str,
        limit: int,
        *,
        witness: str | None = None,
        skip: Collection[int] = (),
        method: Method = "hybrid",
    ) -> list[Entry]:
        """Messages and events, best first: those that `witness` saw if one is named, less the ids in `skip`."""
        index = self._contents.told
        shown = self._contents.shown_in(index) & ~np.isin(index.traits["id"], list(skip))
        if witness is not None:
            seen = np.zeros_like(shown)
            seen[self._contents.witnessed.get(witness, [])] = True
            shown &= seen
        return await self._search(index, query, shown, limit, method)

    async def facts(self, query: str, limit: int) -> list[Entry]:
        return await self._among_notes(self._contents.facts(), query, limit)

    async def history(self, query: str, limit: int) -> list[Entry]:
        entries = await self._among_notes(self._contents.shown(Kind.HISTORY), query, limit)
        return [kept for entry in entries if (kept := scrubbed(self._contents, entry)).text]

    async def _among_notes(self, entries: list[Entry], query: str, limit: int) -> list[Entry]:
        index = self._contents.notes
        return await self._search(index, query, np.isin(index.traits["id"], [entry.id for entry in entries]), limit)

    async def _search(
        self, index: Index, text: str, shown: NDArray[np.bool_], limit: int, method: Method = "hybrid"
    ) -> list[Entry]:
        if not shown.any() or not text.strip():
            return []
        # So few would all be found by meaning, and a new player's first turn should not wait to learn their order.
        take_all = bool(self._embedding and self._embedding.is_loading and shown.sum() <= limit)
        embedding = None if take_all or method == "bm25" else self._embedding
        vector = await embedding.query_vector(text) if embedding else None
        # Entries may have been added meanwhile.
        shown = np.pad(shown, (0, len(index.entries) - len(shown)))
        query = prepare(index, text, shown, vector, time.time())
        places = await asyncio.to_thread(rank, query, limit, method)
        distinct: dict[str, Entry] = {}
        for place in [*places, *query.shown] if take_all else places:
            if self._contents.shows(entry := index.entries[place]):
                distinct.setdefault(entry.words, entry)
        return list(distinct.values())[:limit]
