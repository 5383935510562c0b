"""The SQL store: two tables, on SQLite, MySQL or MariaDB."""

from __future__ import annotations

import asyncio
import json
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Mapping, Sequence
from typing import Any, Protocol

import sqlalchemy as sql
from sqlalchemy import exc
from sqlalchemy.dialects import mysql
from sqlalchemy.ext.asyncio import AsyncEngine

from memory.compact_json import to_json
from memory.entries import ROOT, Entry, Kind

log = logging.getLogger(__name__)

Work = Callable[[sql.Connection], object]
_VECTORS_PER_PAGE = 500
_BAD_ROW = (exc.IntegrityError, exc.DataError, UnicodeError, OverflowError)
_LONG_TEXT = sql.Text().with_variant(mysql.LONGTEXT(), "mysql", "mariadb")


def _name(length: int) -> sql.String:
    """A string type that compares exactly. MySQL's default collation would let `Zoe` read `Zoë`'s memories."""
    return sql.String(length).with_variant(mysql.VARCHAR(length, collation="utf8mb4_bin"), "mysql", "mariadb")


metadata = sql.MetaData()
_entries = sql.Table(
    "memory_entries",
    metadata,
    sql.Column("owner", _name(128), primary_key=True),
    sql.Column("id", sql.Integer, primary_key=True, autoincrement=False),
    sql.Column("kind", sql.String(16), nullable=False),
    sql.Column("anchor", sql.Integer, nullable=False),
    sql.Column("at", sql.Double, nullable=False),
    sql.Column("speaker", sql.Text, nullable=False),
    sql.Column("text", _LONG_TEXT, nullable=False),
    sql.Column("data", _LONG_TEXT),
    sql.Index("ix_memory_entries_kind", "owner", "kind", "id"),
    mysql_charset="utf8mb4",
)
_vectors = sql.Table(
    "memory_vectors",
    metadata,
    sql.Column("owner", _name(128), primary_key=True),
    sql.Column("model", _name(191), primary_key=True),
    sql.Column("id", sql.Integer, primary_key=True, autoincrement=False),
    sql.Column("vector", sql.LargeBinary, nullable=False),
    mysql_charset="utf8mb4",
)


class WriteQueue(Protocol):
    """Queues writes in order. An application passes its own so that memories commit along with its other data."""

    def insert(self, table: sql.Table, row: dict[str, Any], /) -> object: ...

    def submit(self, work: Work, /) -> object: ...

    def durable(self) -> Awaitable[None]: ...


class SqlStore:
    """A Store in a SQL database. Create the tables of `metadata` with `create_tables`, or in your own migrations."""

    def __init__(self, engine: AsyncEngine, writer: WriteQueue | None = None) -> None:
        self._engine = engine
        self._writer = writer or _DefaultWriteQueue(engine)

    async def create_tables(self) -> None:
        """Create the two tables, if they are missing."""
        async with self._engine.begin() as connection:
            await connection.run_sync(metadata.create_all)

    def append(self, owner: str, entry: Entry) -> None:
        row = {
            "owner": owner,
            "id": entry.id,
            "kind": str(entry.kind),
            "anchor": entry.anchor,
            "at": entry.at,
            "speaker": entry.speaker.encode(errors="replace").decode(),  # No database takes half a surrogate pair.
            "text": entry.text,
            "data": to_json(dict(entry.data)) if entry.data else None,
        }
        self._writer.insert(_entries, row)

    async def last_id(self, owner: str) -> int:
        rows = await self._fetch(sql.select(sql.func.max(_entries.c.id)).where(_entries.c.owner == owner))
        return rows[0][0] or ROOT

    async def read(
        self, owner: str, kinds: Collection[Kind], first: int, last: int, *, limit: int, newest_first: bool = False
    ) -> list[Entry]:
        column = _entries.c
        rows = await self._fetch(
            sql.select(column.id, column.kind, column.anchor, column.at, column.speaker, column.text, column.data)
            .where(column.owner == owner, column.kind.in_(sorted(map(str, kinds))), column.id.between(first, last))
            .order_by(column.id.desc() if newest_first else column.id)
            .limit(limit)
        )
        return [
            Entry(entry_id, Kind(kind), anchor, at, speaker, text, json.loads(data) if data else {})
            for entry_id, kind, anchor, at, speaker, text, data in rows
        ]

    def add_vectors(self, owner: str, model: str, vectors: Mapping[int, bytes]) -> None:
        for entry_id, vector in vectors.items():
            self._writer.insert(_vectors, {"owner": owner, "model": model, "id": entry_id, "vector": vector})

    async def vectors(self, owner: str, model: str) -> AsyncIterator[dict[int, bytes]]:
        column = _vectors.c
        query = sql.select(column.id, column.vector).where(column.owner == owner, column.model == model)
        after = ROOT
        while rows := await self._fetch(query.where(column.id > after).order_by(column.id).limit(_VECTORS_PER_PAGE)):
            yield {row.id: row.vector for row in rows}
            after = rows[-1].id

    async def drop_other_vectors(self, owner: str, model: str) -> None:
        await self._delete(_vectors.delete().where(_vectors.c.owner == owner, _vectors.c.model != model))

    async def erase(self, owner: str) -> None:
        await self._delete(*(table.delete().where(table.c.owner == owner) for table in (_entries, _vectors)))

    def release(self, owner: str) -> None:
        """Do nothing, since this store caches no entries."""

    async def flush(self) -> None:
        await self._writer.durable()

    async def _fetch(self, query: sql.Executable) -> Sequence[Any]:
        await self._writer.durable()
        async with self._engine.connect() as connection:
            return (await connection.execute(query)).all()

    async def _delete(self, *statements: sql.Delete) -> None:
        def work(connection: sql.Connection) -> None:
            for statement in statements:
                connection.execute(statement)

        self._writer.submit(work)
        await self._writer.durable()


class _DefaultWriteQueue:
    """Commits soon after a write. Failed writes stay queued, and `durable` retries them or raises.

    A row that the database can never take is logged and dropped, since it would block all later writes.
    """

    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine
        self._queue: list[Work | tuple[sql.Table, list[dict[str, Any]]]] = []
        self._committing: asyncio.Task[None] | None = None

    def insert(self, table: sql.Table, row: dict[str, Any]) -> None:
        last = self._queue[-1] if self._queue else None
        if isinstance(last, tuple) and last[0] is table:
            last[1].append(row)
        else:
            self._queue.append((table, [row]))
        self._commit_soon()

    def submit(self, work: Work) -> None:
        self._queue.append(work)
        self._commit_soon()

    async def durable(self) -> None:
        await asyncio.shield(self._commit_soon())

    def _commit_soon(self) -> asyncio.Task[None]:
        if self._committing is None or self._committing.done():
            self._committing = asyncio.create_task(self._commit())
        return self._committing

    async def _commit(self) -> None:
        while self._queue:
            batch, self._queue = self._queue, []
            step = None
            try:
                async with self._engine.begin() as connection:
                    for step in batch:
                        await (
                            connection.execute(step[0].insert(), step[1])
                            if isinstance(step, tuple)
                            else connection.run_sync(step)
                        )
            except BaseException as error:
                self._queue[:0] = batch
                if not isinstance(step, tuple) or not isinstance(error, _BAD_ROW):
                    raise
                self._narrow_down(step, error)

    def _narrow_down(self, step: tuple[sql.Table, list[dict[str, Any]]], error: BaseException) -> None:
        """Halve rows that have a bad one among them, or drop it if it is alone."""
        table, rows = step
        at = next(at for at, queued in enumerate(self._queue) if queued is step)
        half = len(rows) // 2
        self._queue[at : at + 1] = [(table, rows[:half]), (table, rows[half:])] if half else []
        if not half:  # The error's own text would quote the row, which is private.
            log.error("Row %s of %s was dropped: %s", rows[0]["id"], table.name, type(error).__name__)
