"""The append-only log of one owner's entries."""

from __future__ import annotations

import sys
import time
from collections import deque
from collections.abc import AsyncIterator, Callable, Collection, Mapping
from types import MappingProxyType
from typing import Any

from memory.entries import ROOT, Entry, Kind
from memory.lineage import Lineage
from memory.stores.store import Store

PAGE = 200
LONGEST_TAIL = 16
MAX_TEXT = 1_000_000
_NO_DATA: Mapping[str, Any] = MappingProxyType({})


class Log:
    """A tree of entries, whose newest is the head. The entries are in the store, not in RAM."""

    def __init__(self, store: Store, owner: str, head: int, lineage: Lineage) -> None:
        self.owner = owner
        self.lineage = lineage
        self.listener: Callable[[Entry], None] | None = None
        self._store = store
        self._head = head
        self._tails: dict[frozenset[Kind], deque[Entry]] = {}  # Short answers of `latest`, kept up to date.

    @classmethod
    async def open(cls, store: Store, owner: str) -> Log:
        head = await store.last_id(owner)
        rewinds = await store.read(owner, {Kind.REWIND}, ROOT, head, limit=head) if head else []
        return cls(store, owner, head, Lineage((entry.id, entry.data["to"]) for entry in rewinds))

    @property
    def head(self) -> int:
        """The newest entry's id. Use it as a bookmark to `rewind` to later."""
        return self._head

    def append(
        self,
        kind: Kind,
        text: str = "",
        *,
        speaker: str = "",
        data: Mapping[str, Any] | None = None,
        anchor: int | None = None,
        at: float | None = None,
    ) -> Entry:
        if len(text) > MAX_TEXT:
            raise ValueError(f"An entry holds at most {MAX_TEXT:,} characters.")
        entry_id = self._head + 1
        entry = Entry(
            entry_id,
            kind,
            entry_id if anchor is None else anchor,
            time.time() if at is None else at,
            speaker,
            # A model can send half a surrogate pair, which a database would refuse along with its whole transaction.
            text if text.isascii() else text.encode(errors="replace").decode(),
            data or _NO_DATA,
        )
        self._store.append(self.owner, entry)
        self._head = entry_id
        if self._tails:
            self._extend_tails(entry)
        if self.listener:
            self.listener(entry)
        return entry

    def rewind(self, bookmark: int, *, keep: bool = False) -> None:
        """Go back to a former `head`, on any branch. Later entries stay in the log, but are no longer visible.

        `keep` marks the branch that is left as one that an application should never prune.
        """
        self._check(bookmark)
        if bookmark not in (self._head, self.lineage.targets.get(self._head)):
            data = {"to": bookmark, "keep": True} if keep else {"to": bookmark}
            self.lineage.rewind(self.append(Kind.REWIND, data=data).id, bookmark)

    def as_of(self, bookmark: int) -> Log:
        """A copy for reading, as if rewound to `bookmark`."""
        self._check(bookmark)
        return Log(self._store, self.owner, self._head, self.lineage.rewound(self._head + 1, bookmark))

    async def latest(self, kinds: Collection[Kind], count: int) -> list[Entry]:
        """The last `count` entries of these kinds on the current branch, oldest first."""
        # Every prompt asks for a few, and a read of the store costs more than all the rest of building it.
        tail, head = self._tails.get(frozenset(kinds)), self._head
        if tail is not None and tail.maxlen == count:
            return list(tail)
        found: list[Entry] = []
        for first, last in reversed(self.lineage.runs()):
            if len(found) == count:
                break
            if first == last:  # Only a rewind, as each undone turn leaves.
                continue
            found += await self._store.read(self.owner, kinds, first, last, limit=count - len(found), newest_first=True)
        if count <= LONGEST_TAIL and head == self._head:
            self._tails[frozenset(kinds)] = deque(reversed(found), count)
        return found[::-1]

    async def before(self, kinds: Collection[Kind], entry_id: int, count: int) -> list[Entry]:
        """The last `count` entries of these kinds before `entry_id`, on every branch, oldest first."""
        return (await self._store.read(self.owner, kinds, ROOT, entry_id - 1, limit=count, newest_first=True))[::-1]

    async def pages(self, kinds: Collection[Kind], last: int = sys.maxsize) -> AsyncIterator[list[Entry]]:
        """Every entry of these kinds up to `last`, on every branch, oldest first."""
        first = ROOT
        while page := await self._store.read(self.owner, kinds, first, last, limit=PAGE):
            yield page
            first = page[-1].id + 1

    def _extend_tails(self, entry: Entry) -> None:
        if entry.kind is Kind.REWIND:
            self._tails.clear()
        for kinds, tail in self._tails.items():
            if entry.kind in kinds:
                tail.append(entry)

    def _check(self, bookmark: int) -> None:
        if not ROOT <= bookmark <= self._head:
            raise ValueError(f"The log has no entry {bookmark}.")
