"""One owner's memory. Writing is synchronous and cheap; nothing is read into RAM until the first `recall`."""

from __future__ import annotations

import asyncio
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from memory.contents import HELD, Contents
from memory.entries import Entry, Kind
from memory.facts import Basis, append_fact
from memory.log import Log
from memory.model import Model
from memory.recall import Recall
from memory.reflection import Reflection
from memory.search.embedding import Embedding, SharedEmbedder
from memory.search.words import Words
from memory.stores.store import Store


@dataclass(frozen=True, slots=True)
class Services:
    """What a library's memories share."""

    store: Store
    words: Words
    embedder: SharedEmbedder | None
    model: Model | None
    turns_per_extraction: int


class Memory:
    def __init__(self, log: Log, services: Services) -> None:
        self.log = log
        self._services = services
        self._loading: asyncio.Task[Recall] | None = None
        self._embedding: Embedding | None = None
        self._reflection: Reflection | None = None

    def add(
        self,
        kind: Kind,
        text: str,
        *,
        speaker: str = "",
        witnesses: Iterable[str] = (),
        data: Mapping[str, Any] | None = None,
        at: float | None = None,
    ) -> Entry:
        """Log a message, an event or a routine line.

        A message that calls tools has `data={"calls": [{"id": ...}]}`, and a result has `data={"call_id": ...}`.
        With `data={"embed": False}`, an entry is found by its words alone.
        """
        if seen_by := list(witnesses):
            data = {**(data or {}), "witnesses": seen_by}
        return self.log.append(kind, text, speaker=speaker, data=data, at=at)

    def set_fact(self, key: str, text: str, basis: Basis = Basis.TRUTH) -> Entry:
        """Add or replace a fact, or with no text delete it. Keys that start with `player.` make the profile."""
        return append_fact(self.log, key, text, basis)

    async def recall(self) -> Recall:
        loading = self._loading = self._loading or asyncio.create_task(self._load())
        return loading.result() if loading.done() else await asyncio.shield(loading)

    async def recall_at(self, bookmark: int) -> Recall:
        """A copy for reading, as if rewound to `bookmark`. It searches by words alone."""
        return await Memory(self.log.as_of(bookmark), replace(self._services, embedder=None, model=None)).recall()

    def reflect(self) -> None:
        """After a `recall`, start the summaries and fact extraction that are due. Nothing else calls the model."""
        if self._reflection:
            self._reflection.request()

    async def settle(self) -> None:
        """Wait until the background work has ended."""
        while tasks := self._tasks():
            await asyncio.wait(tasks)

    async def unload(self) -> None:
        """Stop the background work and free the RAM. What was left undone is taken up after the next `recall`."""
        tasks = self._tasks()
        self.log.listener = self._loading = self._embedding = self._reflection = None
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _tasks(self) -> list[asyncio.Task[Any]]:
        workers = [worker.task for worker in (self._embedding, self._reflection) if worker]
        return [task for task in (self._loading, *workers) if task and not task.done()]

    async def _load(self) -> Recall:
        services, log = self._services, self.log
        contents = Contents(log.lineage, services.words)
        indexes = (contents.notes, contents.told)
        embedding = Embedding(services.embedder, services.store, log.owner, indexes) if services.embedder else None
        arrivals: list[Entry] = []
        log.listener = arrivals.append
        try:
            async for page in log.pages(HELD, last=log.head):
                for entry in page:
                    contents.add(entry)
                await asyncio.sleep(0)
            if embedding:
                await embedding.load()
        except Exception:
            log.listener = self._loading = None
            raise

        def take_in(entry: Entry) -> None:
            if entry.kind in HELD:
                contents.add(entry)
                if embedding:
                    embedding.catch_up()

        log.listener = take_in
        for entry in arrivals:
            take_in(entry)
        if embedding:
            embedding.catch_up()
        self._embedding = embedding
        if services.model:
            self._reflection = Reflection(log, contents, services.model, services.turns_per_extraction)
        return Recall(log, contents, embedding)
