"""Small named values that belong to no turn and that no load takes back, such as token usage."""

import json
from functools import partial

from pydantic import JsonValue
from sqlalchemy import delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from mud.store.committer import Committer
from mud.store.database import Database
from mud.store.encoding import digest_of, to_json
from mud.store.tables import named_values


class Values:
    def __init__(self, database: Database, committer: Committer) -> None:
        self._database = database
        self._committer = committer

    async def get(self, name: str) -> JsonValue:
        await self._committer.durable()
        async with self._database.reading() as connection:
            text = await connection.scalar(select(named_values.c.value).where(named_values.c.digest == digest_of(name)))
        value: JsonValue = json.loads(text or "null")
        return value

    async def starting_with(self, prefix: str) -> dict[str, JsonValue]:
        await self._committer.durable()
        async with self._database.reading() as connection:
            rows = await connection.execute(select(named_values.c.name, named_values.c.value))
        # Not LIKE, which ignores letter case on SQLite alone.
        return {name: json.loads(value) for name, value in rows if name.startswith(prefix)}

    def set(self, name: str, value: JsonValue) -> None:
        """Queue it. None removes it."""
        self._committer.submit(partial(self._write, name, None if value is None else to_json(value)))

    async def _write(self, name: str, text: str | None, connection: AsyncConnection) -> None:
        if text is None:
            await connection.execute(delete(named_values).where(named_values.c.digest == digest_of(name)))
        else:
            row = {"digest": digest_of(name), "name": name, "value": text}
            await connection.execute(self._database.upsert(named_values), row)
