"""One owner's memory: adding to it, loading it and running its background work."""

from __future__ import annotations

import asyncio
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from importlib import import_module
from typing import TYPE_CHECKING, Any

from memory.embedders.shared import SharedEmbedder
from memory.entries import Entry, Kind
from memory.facts import Basis, append_fact
from memory.log import Log
from memory.model import Model
from memory.recall import Recall
from memory.search.analyzer import TextAnalyzer
from memory.stores.store import Store

if TYPE_CHECKING:
    from memory.loader import LoadedMemory
    from memory.reflection.runner import ReflectionRunner
    from memory.search.vector_indexer import VectorIndexer


@dataclass(frozen=True, slots=True)
class SharedServices:
    """The store, models and settings that all of a library's memories use."""

    store: Store
    analyzer: TextAnalyzer
    embedder: SharedEmbedder | None
    model: Model | None
    turns_per_extraction: int
    unload_after: float | None = None


class Memory:
    """One owner's memory. Writing is synchronous and cheap; nothing is read into RAM until the first `recall`."""

    def __init__(self, log: Log, services: SharedServices) -> None:
        self.log = log
        """Its entries. `log.head` is a bookmark, which `log.rewind(bookmark)` goes back to."""
        self._services = services
        self._loading: asyncio.Task[Recall] | None = None
        self._loaded: LoadedMemory | None = None
        self._idle_timer: asyncio.TimerHandle | None = None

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
        """The read interface. The first call loads the log into RAM."""
        self._restart_idle_timer()
        loading = self._loading = self._loading or asyncio.create_task(self._load())
        return loading.result() if loading.done() else await asyncio.shield(loading)

    async def recall_at(self, bookmark: int) -> Recall:
        """A copy for reading, as if rewound to `bookmark`. It searches by keywords only."""
        copy = Memory(self.log.as_of(bookmark), replace(self._services, embedder=None, model=None))
        try:
            return await copy.recall()
        finally:
            await copy.unload()  # Nothing is added to the copy, so there is nothing to follow.

    def reflect(self) -> None:
        """After a `recall`, start the summaries and fact extraction that are due. Nothing else calls the model."""
        if self._loaded and self._loaded.reflection:
            self._loaded.reflection.request()

    async def settle(self) -> None:
        """Wait until the background work has ended."""
        while tasks := self._tasks():
            await asyncio.wait(tasks)

    async def unload(self) -> None:
        """Stop the background work and free the RAM. Unfinished work resumes after the next `recall`."""
        tasks = self._tasks()
        self._drop()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _drop(self) -> None:
        for task in self._tasks():
            task.cancel()
        for worker in self._workers():
            worker.task = None  # Its CancelledError would refer back to the worker, and so keep the whole index.
        if self._idle_timer:
            self._idle_timer.cancel()
        self.log.listener = self._loading = self._loaded = self._idle_timer = None

    def _restart_idle_timer(self) -> None:
        if self._idle_timer:
            self._idle_timer.cancel()
        if (seconds := self._services.unload_after) is not None:
            self._idle_timer = asyncio.get_running_loop().call_later(seconds, self._drop_unless_busy)

    def _drop_unless_busy(self) -> None:
        if self._tasks():
            self._restart_idle_timer()
        else:
            self._drop()

    def _workers(self) -> list[VectorIndexer | ReflectionRunner]:
        workers = (self._loaded.indexer, self._loaded.reflection) if self._loaded else ()
        return [worker for worker in workers if worker]

    def _tasks(self) -> list[asyncio.Task[Any]]:
        tasks = (self._loading, *(worker.task for worker in self._workers()))
        return [task for task in tasks if task and not task.done()]

    async def _load(self) -> Recall:
        # A process that only logs is spared numpy, and one that recalls is not stalled by importing it.
        await asyncio.to_thread(import_module, "memory.loader")
        from memory.loader import load

        services = self._services
        try:
            while self._loaded is None:
                self._loaded = await load(
                    self.log,
                    store=services.store,
                    analyzer=services.analyzer,
                    embedder=services.embedder,
                    model=services.model,
                    turns_per_extraction=services.turns_per_extraction,
                    outdated=None if services.unload_after is None else self._drop,
                )
        except Exception:
            self.log.listener = self._loading = None
            raise
        return self._loaded.recall
