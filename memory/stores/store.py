"""The protocol that storage back ends implement."""

from __future__ import annotations

from collections.abc import AsyncIterator, Collection, Mapping
from typing import Protocol

from memory.entries import Entry, Kind


class StoreError(Exception):
    """The stored data is damaged, or was written by a newer release."""


class Store(Protocol):
    """Storage for logs and vectors. Writes return at once, and every read sees the writes made before it."""

    def append(self, owner: str, entry: Entry) -> None:
        """Add an entry whose id is above all of that owner's."""

    async def last_id(self, owner: str) -> int:
        """The id of the owner's newest entry, or 0."""

    async def read(
        self, owner: str, kinds: Collection[Kind], first: int, last: int, *, limit: int, newest_first: bool = False
    ) -> list[Entry]:
        """Up to `limit` entries of these kinds, with ids from `first` to `last` inclusive."""

    def add_vectors(self, owner: str, model: str, vectors: Mapping[int, bytes]) -> None:
        """Keep the vectors of these entries, which have none from this model yet."""

    def vectors(self, owner: str, model: str) -> AsyncIterator[dict[int, bytes]]:
        """The owner's vectors from this model, a page at a time."""

    async def drop_other_vectors(self, owner: str, model: str) -> None:
        """Delete the owner's vectors from every model but this one."""

    async def erase(self, owner: str) -> None:
        """Delete all that the owner has."""

    def release(self, owner: str) -> None:
        """Free whatever is held in RAM for the owner."""

    async def flush(self) -> None:
        """Wait until all that was written is on disk."""
