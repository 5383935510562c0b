"""Reads the journal, for loads, undo and exports."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import delete, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from mud.engine.core.keys import Key, Value
from mud.store.db.bulk import padded
from mud.store.db.committer import Committer
from mud.store.db.database import Database, pages
from mud.store.db.encoding import key_from, stored_key, value_from
from mud.store.db.tables import game, journal, past, state, touches
from mud.store.journal.entries import JournalEntry, Touch, entries_from

ENTRIES_PER_PAGE = 256  # About a millisecond's work.


@dataclass(frozen=True, slots=True)
class UndoPoint:
    """The serialised room and Saveables from just before a typed line."""

    turn: int  # The first turn of a typed line.
    text: str


class JournalReader:
    """Queries the journal's tables and drops old rows. Each read sees all that was committed when it began."""

    def __init__(self, database: Database, committer: Committer) -> None:
        self._database = database
        self._committer = committer

    async def entries(self, character: str, after: int) -> list[JournalEntry]:
        """The character's entries after a turn, oldest first."""
        query = (
            select(journal.c.turn, journal.c.part, journal.c.entry)
            .where(journal.c.character == character, journal.c.turn > after)
            .order_by(journal.c.turn, journal.c.part)
        )
        async with self._database.reading() as connection:
            return [entry async for page in pages(connection, query, ENTRIES_PER_PAGE) for entry in entries_from(page)]

    async def touches(self, keys: Collection[Key], besides: str) -> dict[Key, Touch]:
        """For each key, the last touch by any other character."""
        found = {}
        asked = list(keys)
        async with self._database.reading() as connection:
            for start in range(0, len(asked), ENTRIES_PER_PAGE):
                by_digest = {stored_key(key)[0]: key for key in asked[start : start + ENTRIES_PER_PAGE]}
                for row in await connection.execute(select(touches).where(touches.c.digest.in_(padded(by_digest)))):
                    if row.character != besides:
                        found[by_digest[row.digest]] = Touch(row.turn, row.character)
                    elif row.earlier_character:
                        found[by_digest[row.digest]] = Touch(row.earlier_turn, row.earlier_character)
        return found

    async def overwritten_since(self, bookmark: int) -> dict[Key, Value | None]:
        """For each key that has been written since a save, its value at that save."""
        async with self._database.reading() as connection:
            return await _overwritten_since(connection, bookmark)

    async def world_at(self, bookmark: int) -> tuple[dict[Key, Value], int]:
        """The whole state at a save, and the seed."""
        async with self._database.transaction() as connection:
            seed = (await connection.execute(select(game.c.seed))).scalar_one()
            rows = await connection.execute(select(state.c.key, state.c.value))
            values = {key_from(key): value_from(value) for key, value in rows}
            values |= await _overwritten_since(connection, bookmark)
        return {key: value for key, value in values.items() if value is not None}, seed

    async def undo_points(self, character: str, most: int) -> list[UndoPoint]:
        """The character's last undo points, newest first."""
        query = (
            select(journal.c.turn, journal.c.undo_point)
            .where(journal.c.character == character, journal.c.undo_point.is_not(None))
            .order_by(journal.c.turn.desc())
            .limit(most)
        )
        async with self._database.reading() as connection:
            return [UndoPoint(*row) for row in await connection.execute(query)]

    def forget(self, character: str, up_to: int) -> None:
        self._committer.execute(delete(journal).where(journal.c.character == character, journal.c.turn <= up_to))


async def _overwritten_since(connection: AsyncConnection, bookmark: int) -> dict[Key, Value | None]:
    # Each later save or load adds a row for the same key, so the database picks the first.
    first = (
        select(past.c.digest, func.min(past.c.turn).label("turn"))
        .where(past.c.turn > bookmark)
        .group_by(past.c.digest)
        .subquery()
    )
    query = select(past.c.key, past.c.value).join(
        first, (past.c.digest == first.c.digest) & (past.c.turn == first.c.turn)
    )
    rows = pages(connection, query.order_by(past.c.turn), ENTRIES_PER_PAGE)
    return {key_from(key): value_from(value) async for page in rows for key, value in page}
