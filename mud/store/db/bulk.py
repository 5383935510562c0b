"""Reads and writes many rows with few prepared statements."""

import sqlite3
from collections.abc import Collection, Sequence
from itertools import chain
from typing import Any, TypeVar, cast

from sqlalchemy import Connection, Insert

MOST_ROWS = 256  # In one SQLite statement.

T = TypeVar("T")


def padded(values: Collection[T]) -> list[T]:
    """The values for an IN, with the last repeated up to a power of two.

    SQLite's driver keeps a prepared statement for each length, which would come to megabytes on each connection.
    """
    listed = list(values)
    return listed + listed[-1:] * ((1 << (len(listed) - 1).bit_length()) - len(listed))


class BulkStatement:
    """An insert or upsert of whole rows, compiled once for each database."""

    def __init__(self, statement: Insert) -> None:
        self._statement = statement
        self._columns = [column.name for column in statement.table.columns]
        self._sql: dict[str, str] = {}

    def execute(self, connection: Connection, rows: Sequence[tuple[Any, ...]]) -> None:
        """Write rows, each a tuple in the order of the table's columns."""
        dialect = connection.dialect
        if dialect.name not in self._sql:
            self._sql[dialect.name] = str(self._statement.compile(dialect=dialect, column_keys=self._columns))
        if dialect.name == "sqlite":
            self._execute_on_sqlite(connection, self._sql[dialect.name], rows)
        elif rows:  # MySQL's driver joins the rows into long statements by itself.
            connection.exec_driver_sql(self._sql[dialect.name], list(rows))

    def _execute_on_sqlite(self, connection: Connection, sql: str, rows: Sequence[tuple[Any, ...]]) -> None:
        # Not executemany, which gives up the GIL for each row, and then queues for it behind a busy event loop.
        marks = f"({', '.join('?' * len(self._columns))})"
        driver = cast("sqlite3.Connection", connection.connection.dbapi_connection)
        most = min(MOST_ROWS, driver.getlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER) // len(self._columns))
        done = 0
        while done < len(rows):
            # A power of two, so that the driver needs to keep few prepared statements.
            count = 1 << min(len(rows) - done, most).bit_length() - 1
            values = tuple(chain.from_iterable(rows[done : done + count]))
            connection.exec_driver_sql(sql.replace(marks, ",".join([marks] * count), 1), values)
            done += count
