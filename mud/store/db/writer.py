"""The one connection through which a server commits."""

import asyncio
import secrets
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, closing
from typing import TypeVar

from sqlalchemy import Connection, bindparam, delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from mud.store.db import commit_log, schema, tables
from mud.store.db.database import TIMEOUT_SECONDS, Database
from mud.store.db.lock import ConnectionLock, FileLock
from mud.store.db.sqlite_thread import ThreadedConnection
from mud.store.db.tables import commits
from mud.store.errors import DatabaseError, DatabaseInUse, DatabaseUnavailable

LAPSE_SECONDS = 30  # MySQL frees the lock of a machine that vanished without closing its connection.

T = TypeVar("T")
Work = Callable[[Connection], object]  # It may run in another thread, so it must touch only what is its own.

_ADVANCE = (
    update(commits)
    .where(commits.c.writer == bindparam("me"), commits.c.serial == bindparam("last"))
    .values(serial=commits.c.serial + 1)
)

_EMPTY_LOG = delete(tables.commit_log)
# It adds nothing if another writer has taken over.
_APPEND = "INSERT INTO commit_log (number, body) SELECT ?, ? FROM commits WHERE writer = ? AND serial = ?"


class WriterSuperseded(DatabaseError):
    """Something else wrote the database while this server was cut off from it, so its state in memory is stale."""


class DatabaseWriter:
    """Holds the database's lock, and applies each commit exactly once, even when the connection drops."""

    def __init__(self, database: Database, lapse_seconds: int = LAPSE_SECONDS) -> None:
        self.database = database
        self._lock = (
            FileLock(database.file) if database.file else ConnectionLock(database.url.database or "", lapse_seconds)
        )
        self._connection: AsyncConnection | ThreadedConnection | None = None
        self._token = secrets.token_hex(16)
        self._serial = 0
        self._log_rows = 0
        self._append = _APPEND if database.file else _APPEND.replace("?", "%s")
        self.needs_keeping_alive = not database.file
        self._has_claimed = False
        self.last_cpu_seconds = 0.0  # Of the last transaction. It stays 0 for MySQL, whose work is done elsewhere.

    async def claim(self) -> None:
        """Lock the database, create or upgrade its tables, and register as its only writer."""
        await schema.revision_of(self.database)
        try:
            with self.database.translating_errors():
                if self.database.file:
                    self.database.file.parent.mkdir(parents=True, exist_ok=True)
                    self.database.file.touch(mode=0o600)  # It holds password hashes and private chat.
                held = await self._connect()
                if self.database.file:
                    await held.run_sync(_use_write_ahead_log)
                await schema.make_current(self.database)
                async with self.database.writing() as connection:
                    await connection.execute(delete(commits))
                    await connection.execute(insert(commits).values(writer=self._token, serial=0))
            self._has_claimed = True
        except BaseException:
            await self.close()
            raise

    async def read_log(self, streams: Mapping[str, commit_log.Stream]) -> commit_log.Items:
        async with self.database.reading() as connection:
            rows = await connection.scalars(select(tables.commit_log.c.body).order_by(tables.commit_log.c.number))
        try:
            return commit_log.decode(rows, streams)
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise DatabaseError(f"The commit log of {self.database} is damaged. Restore a backup.") from error

    async def append_to_log(self, body: str) -> bool:
        """Commit one row, with one prepared statement on the driver. Returns False if this writer was superseded."""
        self._log_rows += 1
        values = self._log_rows, body, self._token, self._serial

        def append(connection: Connection) -> bool:
            driver = connection.connection.dbapi_connection
            assert driver
            cursor = driver.cursor()
            cursor.execute(self._append, values)
            driver.commit()
            return cursor.rowcount == 1

        return await self._run(append)

    async def commit(self, work: Work) -> None:
        """Run `work` in a transaction. After a failure, call again with the same work: it is applied once."""

        def apply_once(connection: Connection) -> None:
            if connection.execute(_ADVANCE, {"me": self._token, "last": self._serial}).rowcount:
                work(connection)
            else:  # The last try got through, and only its answer was lost.
                self._expect(connection, self._serial + 1)

        await self._transact(apply_once)
        self._serial += 1

    async def keep_alive(self) -> None:
        """Use or replace an idle MySQL connection, since the lock lasts only as long as the connection does."""
        if self.needs_keeping_alive:
            await self._transact(lambda connection: self._expect(connection, self._serial))

    async def close(self) -> None:
        await self._disconnect()
        self._lock.release()

    async def _transact(self, work: Work) -> None:
        def transaction(connection: Connection) -> None:
            began = time.thread_time()
            with connection.begin():
                work(connection)
            if self.database.file:
                self.last_cpu_seconds = time.thread_time() - began

        await self._run(transaction)

    async def _run(self, job: Callable[[Connection], T]) -> T:
        try:
            if isinstance(self._connection, ThreadedConnection):  # No timeout could interrupt its thread.
                return await self._connection.run_sync(job)
            async with asyncio.timeout(TIMEOUT_SECONDS):
                return await (self._connection or await self._connect()).run_sync(job)
        except BaseException:
            await self._disconnect()
            raise

    def _expect(self, connection: Connection, serial: int) -> None:
        found = connection.scalar(select(commits.c.serial).where(commits.c.writer == self._token))
        if found != serial:
            raise WriterSuperseded(f"The database {self.database} was changed by something else while it was away.")

    async def _connect(self) -> AsyncConnection | ThreadedConnection:
        self._connection = connection = await self.database.connect_for_commits()
        try:
            taken = await connection.run_sync(self._lock.take)
        except sqlite3.Error as error:
            raise DatabaseUnavailable(f"The database {self.database} can't be locked: {error}") from error
        if not taken:
            # The holder may be this server's own dead connection, which is worth waiting out. A successor isn't.
            if self._has_claimed and await connection.run_sync(_last_writer) != self._token:
                raise WriterSuperseded(f"Another server took over the database {self.database}.")
            raise DatabaseInUse(
                f"Another Hearthwick server is already using the database {self.database}. "
                "Stop it first, or choose another --data or --db."
            )
        await connection.run_sync(Connection.commit)
        return connection

    async def _disconnect(self) -> None:
        connection, self._connection = self._connection, None
        if connection is not None:
            await connection.invalidate()  # Back in the pool, it would go on holding MySQL's lock.
            await connection.close()


def empty_log(connection: Connection) -> None:
    connection.execute(_EMPTY_LOG)


def _use_write_ahead_log(connection: Connection) -> None:
    with closing(connection.connection.cursor()) as cursor:  # On the driver, since it can't be done in a transaction.
        cursor.execute("PRAGMA journal_mode = WAL")


def _last_writer(connection: Connection) -> str | None:
    writer: str | None = connection.scalar(select(commits.c.writer))
    return writer


@asynccontextmanager
async def exclusive_access(database: Database) -> AsyncIterator[None]:
    """Lock every server out of the database, for work that doesn't go through a Committer."""
    writer = DatabaseWriter(database, lapse_seconds=24 * 3600)
    await writer.claim()
    try:
        yield
    finally:
        await writer.close()
