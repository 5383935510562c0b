"""A key-value table for small data that is not game state and that loads don't rewind, such as token usage."""

import json
from collections.abc import Sequence
from contextlib import suppress

from pydantic import JsonValue
from sqlalchemy import Connection, delete, func, insert, inspect, select

from mud.store.db.bulk import BulkStatement
from mud.store.db.commit_log import Stream, encode
from mud.store.db.committer import Committer
from mud.store.db.database import Database
from mud.store.db.encoding import digest_of, to_json
from mud.store.db.tables import commit_log, named_values

STREAM = "values"


class NamedValues:
    """Reads and writes JSON values in the `named_values` table."""

    def __init__(self, database: Database, committer: Committer) -> None:
        self._database = database
        self._committer = committer
        self._stream = value_stream(database)

    async def get(self, name: str) -> JsonValue:
        await self._committer.durable()
        async with self._database.reading() as connection:
            text = await connection.scalar(select(named_values.c.value).where(named_values.c.digest == digest_of(name)))
        value: JsonValue = json.loads(text or "null")
        return value

    def set(self, name: str, value: JsonValue) -> None:
        """Queue a write. None deletes the value."""
        self._committer.append(self._stream, (name, None if value is None else to_json(value)))


def value_stream(database: Database) -> Stream:
    """The commit log's stream of names, each with its new JSON text or None."""
    put = BulkStatement(database.upsert(named_values))

    def apply(connection: Connection, changes: Sequence[tuple[str, str | None]]) -> None:
        latest = dict(changes)
        put.execute(connection, [(digest_of(name), name, text) for name, text in latest.items() if text is not None])
        for name in [name for name, text in latest.items() if text is None]:
            connection.execute(delete(named_values).where(named_values.c.digest == digest_of(name)))

    return Stream(STREAM, apply, tuple)


async def read_value(database: Database, name: str) -> JsonValue:
    """A value as last committed, for a command that has no open store. The database may be an older release's."""
    async with database.transaction() as connection:
        text = await connection.scalar(select(named_values.c.value).where(named_values.c.digest == digest_of(name)))
        if await connection.run_sync(lambda plain: inspect(plain).has_table(commit_log.name)):
            for body in await connection.scalars(select(commit_log.c.body).order_by(commit_log.c.number)):
                with suppress(ValueError, TypeError, AttributeError):  # A damaged row must not stop a restore.
                    text = dict(json.loads(body).get(STREAM, ())).get(name, text)
    value: JsonValue = json.loads(text or "null")
    return value


async def write_value(database: Database, name: str, value: JsonValue) -> None:
    """Store a value in a database that no server is using."""
    text = to_json(value)
    async with database.writing() as connection:
        await connection.execute(
            database.upsert(named_values), {"digest": digest_of(name), "name": name, "value": text}
        )
        # Commits that wait in the log would overwrite it.
        if last := await connection.scalar(select(func.max(commit_log.c.number))):
            body = encode({value_stream(database): [(name, text)]})
            await connection.execute(insert(commit_log).values(number=last + 1, body=body))
