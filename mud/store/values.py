"""A key-value table for small data that is not game state and that loads don't rewind, such as token usage."""

import json

from pydantic import JsonValue
from sqlalchemy import delete, select

from mud.store.db.committer import Committer
from mud.store.db.database import Database
from mud.store.db.encoding import digest_of, to_json
from mud.store.db.tables import named_values


class NamedValues:
    """Reads and writes JSON values in the `named_values` table."""

    def __init__(self, database: Database, committer: Committer) -> None:
        self._database = database
        self._committer = committer
        self._put = database.upsert(named_values)

    async def get(self, name: str) -> JsonValue:
        await self._committer.durable()
        async with self._database.reading() as connection:
            text = await connection.scalar(select(named_values.c.value).where(named_values.c.digest == digest_of(name)))
        value: JsonValue = json.loads(text or "null")
        return value

    def set(self, name: str, value: JsonValue) -> None:
        """Queue a write. None deletes the value."""
        if value is None:
            self._committer.execute(delete(named_values).where(named_values.c.digest == digest_of(name)))
        else:
            self._committer.execute(self._put, [{"digest": digest_of(name), "name": name, "value": to_json(value)}])
