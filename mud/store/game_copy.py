"""Copies a whole game from one database to another."""

from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from typing import Any

from sqlalchemy import Table, delete, insert, select

from mud.store.db import schema, tables
from mud.store.db.database import Database, pages
from mud.store.db.writer import exclusive_access
from mud.store.errors import DatabaseError


async def copy_game(source: Database, target: Database) -> None:
    """Copy every table. Neither database may be in use, and the target must hold no game."""
    if source.url == target.url:
        raise DatabaseError("The source and the target are the same database.")
    if await schema.revision_of(source) is None:
        raise DatabaseError(f"There is no game in {source}.")
    async with exclusive_access(source), exclusive_access(target):
        if await is_played(target):
            raise DatabaseError(f"The database {target} already holds a game. Copy into an empty one.")
        await replace_contents(source, target)


async def is_played(database: Database) -> bool:
    """Whether the database has any accounts or world state."""
    async with database.reading() as connection:
        columns = (tables.accounts.c.digest, tables.state.c.digest, tables.commit_log.c.number)
        return any([await connection.scalar(select(column).limit(1)) for column in columns])


async def replace_contents(source: Database, target: Database, which: Sequence[Table] = tables.CONTENTS) -> None:
    """Replace the target's tables atomically, from a consistent read of the source, which may be in use."""
    async with target.transaction() as connection, aclosing(_contents(source, which)) as contents:
        for table in which:
            await connection.execute(delete(table))
        async for table, rows in contents:
            await connection.execute(insert(table), rows)


async def _contents(
    source: Database, which: Sequence[Table]
) -> AsyncGenerator[tuple[Table, list[dict[str, Any]]], None]:
    async with source.transaction() as connection:
        for table in which:
            async with aclosing(pages(connection, select(table))) as paged:
                async for page in paged:
                    yield table, [row._asdict() for row in page]
