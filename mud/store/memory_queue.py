"""Passes the memory library's writes to the committer, and decides which of them an answer waits for."""

from collections.abc import Awaitable
from typing import Any

from sqlalchemy import Table

from memory import Kind
from mud.store.db.committer import Committer
from mud.store.db.writer import Work

# Routine lines and events only echo a turn, and are committed with it if it changed anything. Vectors, which have no
# kind, can be worked out again, as can cuts and summaries. A line to the narrator is committed with its answer.
_UNHURRIED_KINDS = (Kind.ROUTINE, Kind.EVENT, Kind.USER, Kind.CUT, Kind.EXTRACTED, Kind.HISTORY, Kind.SUMMARY)
_UNHURRIED = frozenset({*(kind.value for kind in _UNHURRIED_KINDS), None})


class MemoryQueue:
    """The `WriteQueue` of the game's `SqlStore`."""

    def __init__(self, committer: Committer) -> None:
        self._committer = committer

    def insert(self, table: Table, row: dict[str, Any], /) -> None:
        self._committer.insert(table, row, urgent=row.get("kind") not in _UNHURRIED)

    def submit(self, work: Work, /) -> Awaitable[None]:
        return self._committer.submit(work)

    def durable(self) -> Awaitable[None]:
        return self._committer.durable()
