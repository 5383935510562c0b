"""The library's entry point, which opens and closes each owner's memory."""

from __future__ import annotations

from memory.embedders.embedder import Embedder
from memory.embedders.shared import SharedEmbedder
from memory.log import Log
from memory.memory import Memory, SharedServices
from memory.model import Model
from memory.search.analyzer import TextAnalyzer
from memory.stores.store import Store

LONGEST_OWNER = 128


class Library:
    """The memories in one store, one for each owner. No memory can see another's entries."""

    def __init__(
        self,
        store: Store,
        *,
        embedder: Embedder | None = None,
        model: Model | None = None,
        language: str = "en",
        turns_per_extraction: int = 1,
        unload_after: float | None = None,
    ) -> None:
        """With no `embedder`, search uses keywords only. With no `model`, nothing is summarised or extracted.

        `unload_after` is for a long-running server. RAM then holds only a log's current branch, and only until that
        many seconds pass with no `recall`. A `Recall` is then good only until the next rewind or unloading, so ask
        for it again at each use.
        """
        shared = SharedEmbedder(embedder) if embedder else None
        self._services = SharedServices(
            store, TextAnalyzer(language), shared, model, turns_per_extraction, unload_after
        )
        self._store = store
        self._open: dict[str, Memory] = {}

    async def open(self, owner: str) -> Memory:
        """The owner's memory, which is empty if they are new."""
        if not 0 < len(owner) <= LONGEST_OWNER or owner != owner.strip():
            raise ValueError(f"An owner's name has 1 to {LONGEST_OWNER} characters, and no spaces around it.")
        if owner not in self._open:
            self._open.setdefault(owner, Memory(await Log.open(self._store, owner), self._services))
        return self._open[owner]

    async def close(self, owner: str) -> None:
        """Free the owner's RAM. Their `Memory` must not be used afterwards."""
        self._store.release(owner)
        if memory := self._open.pop(owner, None):
            await memory.unload()

    async def erase(self, owner: str) -> None:
        """Delete all that is stored for the owner."""
        await self.close(owner)
        await self._store.erase(owner)

    async def shut_down(self) -> None:
        """Close every memory and the embedder. The caller must still flush the store."""
        for owner in list(self._open):
            await self.close(owner)
        if self._services.embedder:
            await self._services.embedder.embedder.close()
