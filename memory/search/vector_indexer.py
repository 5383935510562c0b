"""Embeds new entries in the background, and embeds queries.

An entry's vector is the mean of its own and that of itself after the line that it answers. Vectors are stored with
their model's name, and are rebuilt when the model changes.
"""

from __future__ import annotations

import asyncio
import time
from collections.abc import Sequence

import numpy as np

from memory.embedders.embedder import EmbedderError, Vectors
from memory.embedders.shared import SharedEmbedder
from memory.search.index import SearchIndex
from memory.stores.store import Store

LOADING_SECONDS = 15
QUERY_SECONDS = 5
BACKLOG_SECONDS = 2
_BATCH_CHARACTERS = 3000  # Small, because a player's query waits behind one batch.
_STORED_AS = "<f2"


class VectorIndexer:
    """Loads, computes and stores the vectors for one owner's search indexes."""

    def __init__(self, shared: SharedEmbedder, store: Store, owner: str, indexes: Sequence[SearchIndex]) -> None:
        self._shared = shared
        self._embedder = shared.embedder
        self._store = store
        self._owner = owner
        self._indexes = indexes
        self._width = 0
        self._waited_for_backlog = False
        self.task: asyncio.Task[None] | None = None

    async def load(self) -> None:
        async for page in self._store.vectors(self._owner, self._embedder.name):
            for entry_id, stored in page.items():
                self._place(entry_id, stored)
            await asyncio.sleep(0)
        if not self._width and any(index.entries for index in self._indexes):
            await self._store.drop_other_vectors(self._owner, self._embedder.name)

    @property
    def is_loading(self) -> bool:
        return self._embedder.state == "loading"

    def catch_up(self) -> None:
        """Start embedding the entries that have no vector, unless that is under way."""
        if (self.task is None or self.task.done()) and any(index.unembedded for index in self._indexes):
            self.task = asyncio.create_task(self._embed_backlog())

    async def query_vector(self, query: str) -> Vectors | None:
        """The query's vector, or None if the embedder cannot answer soon.

        While the model loads, one query waits longer.
        """
        self.catch_up()
        loading = self.is_loading
        if (loading and self._shared.waited_for_loading) or time.monotonic() < self._shared.skip_until:
            return None
        try:
            async with asyncio.timeout(LOADING_SECONDS if loading else QUERY_SECONDS):
                vector: Vectors = (await self._embedder.embed([query], as_query=True))[0]
        except TimeoutError:
            self._shared.waited_for_loading |= loading
            self._shared.skip_until = time.monotonic() + QUERY_SECONDS
            return None
        except EmbedderError as error:
            self._shared.report(error)
            self._shared.skip_until = time.monotonic() + QUERY_SECONDS
            return None
        await self._expect_width(len(vector))
        self.catch_up()
        if self.task and not self._waited_for_backlog:
            self._waited_for_backlog = True
            await asyncio.wait([self.task], timeout=BACKLOG_SECONDS)
        return vector

    async def _embed_backlog(self) -> None:
        try:
            while True:
                async with self._shared.batch_lock:
                    if not (batch := self._next_batch()):
                        return
                    vectors = await self._embedder.embed([text for passages in batch.values() for text in passages])
                await self._expect_width(vectors.shape[1])
                groups = np.split(vectors, np.cumsum([len(passages) for passages in batch.values()])[:-1])
                stored = {
                    key: rows.mean(0).astype(_STORED_AS).tobytes() for key, rows in zip(batch, groups, strict=True)
                }
                self._store.add_vectors(self._owner, self._embedder.name, stored)
                for entry_id, vector in stored.items():
                    self._place(entry_id, vector)
                await asyncio.sleep(0)  # A cached batch never waits, and would hold the loop.
        except EmbedderError as error:
            self._shared.report(error)

    def _next_batch(self) -> dict[int, list[str]]:
        batch, room = {}, _BATCH_CHARACTERS
        for index in self._indexes:
            for entry_id, place in index.unembedded.items():
                if room <= 0:
                    break
                batch[entry_id] = index.passages(place)
                room -= sum(len(passage) + 20 for passage in batch[entry_id])
        return batch

    def _place(self, entry_id: int, stored: bytes) -> None:
        vector = np.frombuffer(stored, dtype=_STORED_AS)
        self._width = len(vector)
        for index in self._indexes:
            if entry_id in index.unembedded:
                index.set_vector(entry_id, vector)

    async def _expect_width(self, width: int) -> None:
        """Drop all vectors if their dimension has changed, since the name then refers to a different model."""
        if self._width not in (0, width):
            self._width = 0
            for index in self._indexes:
                index.drop_vectors()
            await self._store.drop_other_vectors(self._owner, model="")
