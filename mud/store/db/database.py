"""Database URLs, SQLAlchemy engines and connections."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, ColumnElement, Executable, Insert, NullPool, Table, create_engine, event, make_url
from sqlalchemy.dialects import mysql, sqlite
from sqlalchemy.exc import ArgumentError
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from mud.store.db.mysql_connection import MYSQL_OPTIONS, MySqlConnector, is_worth_logging
from mud.store.db.sqlite_thread import ThreadedConnection
from mud.store.errors import DatabaseError, DatabaseUnavailable, cause_of, is_transient

SQLITE_FILE = "hearthwick.db"
TIMEOUT_SECONDS = 30
ROWS_PER_PAGE = 100  # About a millisecond's work.

# Given the row that was offered, the columns to set in the one that is there, in order.
Merge = Callable[[Any], list[tuple[str, ColumnElement[Any]]]]


def file_url(path: Path) -> URL:
    return URL.create("sqlite+aiosqlite", database=str(path))


def locate(db: str | None, data: Path) -> URL:
    """The database URL for the given `--db` and `--data`."""
    if not db:
        return file_url(data / SQLITE_FILE)
    # The text is not repeated in messages, since it may hold a password.
    expected = "A database URL looks like mysql://user:pass@host:port/name or sqlite:///path/to/file.db."
    try:
        scheme, separator, rest = db.strip().partition("://")
        url = make_url(scheme.lower() + separator + rest)
    except (ArgumentError, ValueError):
        raise DatabaseError(f"The database URL can't be read. {expected}") from None
    if url.get_backend_name() not in ("sqlite", "mysql", "mariadb"):
        raise DatabaseError(f"Hearthwick can't use a {url.get_backend_name()} database. {expected}")
    if not url.database or url.database == ":memory:":
        raise DatabaseError(f"The database URL names no database. {expected}")
    if url.get_backend_name() == "sqlite":
        return file_url(Path(url.database).expanduser())
    if "@" in (url.host or ""):
        raise DatabaseError("The database URL has more than one @. In a password, write it as %40.")
    # MySQL's own tools, and the URLs that hosts hand out, write ssl-mode.
    url = url.set(query={name.lower().replace("-", "_"): value for name, value in url.query.items()})
    if unknown := sorted(set(url.query) - MYSQL_OPTIONS):
        raise DatabaseError(
            f"The database URL can't have {unknown[0]}. It can have: {', '.join(sorted(MYSQL_OPTIONS))}."
        )
    return url.set(drivername="mysql+aiomysql").update_query_dict({"charset": "utf8mb4"})


class Database:
    """A SQLite or MySQL database's connection pool. It hides the differences between the two."""

    def __init__(self, url: URL, shown_as: str = "") -> None:
        self.url = url
        self._shown_as = shown_as
        self.file = Path(url.database or "") if url.get_backend_name() == "sqlite" else None
        self._peeking: sqlite3.Connection | None = None
        if self.file:
            # No overflow: each connection has a thread, and opening and closing them fragments the heap.
            self.engine = create_async_engine(url, hide_parameters=True, pool_size=5, max_overflow=0)
            event.listen(self.engine.sync_engine, "connect", _keep_few_pages)
            # The driver begins no transaction of its own here, so that a commit to the log is a single statement.
            self.writing_engine = create_engine(
                url.set(drivername="sqlite"),
                hide_parameters=True,
                poolclass=NullPool,
                connect_args={"isolation_level": None},
            )
            event.listen(self.writing_engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
            for engine in (self.engine.sync_engine, self.writing_engine):
                event.listen(engine, "connect", _sync_every_commit)
        else:
            self.engine = create_async_engine(
                url,
                hide_parameters=True,
                pool_pre_ping=True,  # MySQL drops connections that have been idle.
                isolation_level="REPEATABLE READ",
                async_creator=MySqlConnector(url).connect,
            )
            self.writing_engine = self.engine.sync_engine
            logging.getLogger("sqlalchemy.pool.impl.AsyncAdaptedQueuePool").addFilter(is_worth_logging)

    def __str__(self) -> str:
        return self._shown_as or str(self.file or self.url.set(drivername="mysql", query={}))  # It hides the password.

    async def connect_for_commits(self) -> AsyncConnection | ThreadedConnection:
        return ThreadedConnection(self.writing_engine) if self.file else await self.engine.connect()

    @contextmanager
    def translating_errors(self) -> Iterator[None]:
        """Turn transient driver errors into DatabaseUnavailable."""
        try:
            yield
        except DatabaseError:
            raise
        except Exception as error:
            if not is_transient(error):
                raise
            raise DatabaseUnavailable(f"The database {self} can't be used: {cause_of(error)}") from error

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[AsyncConnection]:
        """A connection for a short read, with a timeout, since a player may be waiting."""
        with self.translating_errors():
            async with asyncio.timeout(TIMEOUT_SECONDS), self.engine.connect() as connection:
                yield connection

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[AsyncConnection]:
        """A transaction for a short write that is not part of a turn."""
        async with self.reading() as connection, connection.begin():
            yield connection

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[AsyncConnection]:
        """A transaction for long work, with a consistent view of the database and no timeout."""
        with self.translating_errors():
            async with self.engine.begin() as connection:
                if self.file:
                    await connection.exec_driver_sql("BEGIN")  # Left to itself, the driver begins at the first write.
                yield connection

    def peek(self, sql: str) -> Any:
        """The one value of a tiny query, if it can be had without waiting, or else None, as it always is on MySQL.

        It is for polling. A read through the pool costs as much as ten turns.
        """
        if not self.file:
            return None
        try:
            if self._peeking is None:
                self._peeking = sqlite3.connect(f"{self.file.resolve().as_uri()}?mode=rw", timeout=0, uri=True)
            return self._peeking.execute(sql).fetchall()[0][0]
        except sqlite3.Error:
            return None

    def upsert(self, table: Table, merge: Merge | None = None) -> Insert:
        """An insert that replaces, or merges with, the row that has its primary key."""

        def replace(offered: Any) -> list[tuple[str, ColumnElement[Any]]]:
            return [(column.name, offered[column.name]) for column in table.columns if not column.primary_key]

        merge = merge or replace
        if self.file:
            lite = sqlite.insert(table)
            return lite.on_conflict_do_update(index_elements=table.primary_key, set_=dict(merge(lite.excluded)))
        served = mysql.insert(table)
        return served.on_duplicate_key_update(merge(served.inserted))

    async def aclose(self) -> None:
        if self._peeking:
            self._peeking.close()
            self._peeking = None
        await self.engine.dispose()


async def pages(
    connection: AsyncConnection, query: Executable, size: int = ROWS_PER_PAGE
) -> AsyncGenerator[Sequence[Any], None]:
    """Stream a long result, yielding to the event loop after each page."""
    async with connection.stream(query) as result:
        async for page in result.partitions(size):
            yield page
            await asyncio.sleep(0)


def _keep_few_pages(connection: Any, _record: object) -> None:
    """A reader's cache is emptied whenever the writer commits, so the default of 2 MiB each would gain nothing."""
    cursor = connection.cursor()
    cursor.execute("PRAGMA cache_size = -256")
    cursor.close()


def _sync_every_commit(connection: Any, _record: object) -> None:
    cursor = connection.cursor()
    cursor.execute("PRAGMA synchronous = FULL")
    cursor.close()
