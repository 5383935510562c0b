"""Locks that allow only one server on a database.

Both kinds are released when their process dies, so a restart after a kill needn't wait.
"""

import sqlite3
from pathlib import Path

from sqlalchemy import Connection, func, select

from mud.store.db.encoding import digest_of

WAIT_SECONDS = 1  # Long enough for the system to clear up after a process that was just killed.


class FileLock:
    """A portable lock for SQLite: an exclusive transaction on an empty file beside the database."""

    def __init__(self, database: Path) -> None:
        self._path = Path(f"{database.resolve()}.lock")
        self._holder: sqlite3.Connection | None = None

    def take(self, _connection: Connection) -> bool:
        if self._holder is None:
            self._holder = self._hold()
        return self._holder is not None

    def _hold(self) -> sqlite3.Connection | None:
        holder = sqlite3.connect(self._path, timeout=WAIT_SECONDS, check_same_thread=False)
        try:
            holder.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            holder.close()
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            return None
        return holder

    def release(self) -> None:
        if self._holder:
            self._holder.close()
            self._holder = None


class ConnectionLock:
    """MySQL's named lock, held by the connection that commits and taken again whenever that is replaced."""

    def __init__(self, database: str, lapse_seconds: int) -> None:
        self._lapse_seconds = lapse_seconds
        self._name = f"hearthwick.{digest_of(database).hex()}"

    def take(self, connection: Connection) -> bool:
        connection.exec_driver_sql(f"SET SESSION wait_timeout = {self._lapse_seconds}")
        return bool(connection.scalar(select(func.get_lock(self._name, WAIT_SECONDS))))

    def release(self) -> None:
        """Do nothing, since closing the connection releases the lock."""
