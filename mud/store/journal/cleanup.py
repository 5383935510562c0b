"""Deletes journal rows that no save needs, in small batches that no player's output waits for."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from sqlalchemy import Connection, Executable, Row, bindparam, delete, select, update

from mud.store.db.committer import Committer
from mud.store.db.database import ROWS_PER_PAGE, Database, pages
from mud.store.db.encoding import stored_key
from mud.store.db.pacing import paced
from mud.store.db.tables import journal, past, slots, state, touches
from mud.store.journal.entries import ANYTHING, JournalEntry

ENTRIES_PER_DELETE = 500  # Each delete forces a table update, which costs more than this many rows do.

_THE_ENTRY = (
    journal.c.character == bindparam("whose"),
    journal.c.turn == bindparam("at"),
    journal.c.part == bindparam("nth"),
)


@dataclass(frozen=True, slots=True)
class RowCounts:
    """How many rows are left after a sweep."""

    rows: int  # Left in all three tables.
    entries: Counter[str]  # By character.


async def read_entries(database: Database, character: str, after: int, up_to: int) -> list[JournalEntry]:
    """A character's entries between two turns, oldest first. Unlike a load's read, it rests as it goes."""
    query = (
        select(journal.c.turn, journal.c.part, journal.c.entry)
        .where(journal.c.character == character, journal.c.turn.between(after + 1, up_to))
        .order_by(journal.c.turn, journal.c.part)
    )
    async with database.transaction() as connection:
        return [JournalEntry.from_text(*row) async for page in pages(connection, query) async for row in paced(page)]


async def delete_undo_points(committer: Committer, character: str, after: int, up_to: int) -> None:
    among = (
        journal.c.character == character,
        journal.c.turn.between(after + 1, up_to),
        journal.c.undo_point.is_not(None),
    )
    await committer.execute(update(journal).where(*among).values(undo_point=None), urgent=False)


async def delete_entries(database: Database, committer: Committer, character: str, after: int, up_to: int) -> None:
    """Delete a character's entries between two turns."""
    theirs = journal.c.character == character
    while after < up_to:
        batch = select(journal.c.turn).where(theirs, journal.c.turn.between(after + 1, up_to))
        batch = batch.order_by(journal.c.turn).limit(ENTRIES_PER_DELETE)
        async with database.reading() as connection:
            turns = (await connection.scalars(batch)).all()
        if not turns:
            return
        await committer.execute(
            delete(journal).where(theirs, journal.c.turn.between(turns[0], turns[-1])), urgent=False
        )
        after = turns[-1] if len(turns) == ENTRIES_PER_DELETE else up_to


async def replace_entries(
    committer: Committer, character: str, gone: Sequence[JournalEntry], changed: Sequence[JournalEntry]
) -> None:
    """Store the result of compacting a character's journal, whole or not at all."""

    def naming(entry: JournalEntry) -> dict[str, object]:
        return {"whose": character, "at": entry.turn, "nth": entry.part}

    deleted = [naming(entry) for entry in gone]
    updated = [naming(entry) | {"entry": entry.to_text()} async for entry in paced(changed)]

    def replace(connection: Connection) -> None:
        connection.execute(delete(journal).where(*_THE_ENTRY), deleted)
        connection.execute(update(journal).where(*_THE_ENTRY), updated)

    await committer.submit(replace, urgent=False)


async def sweep(database: Database, committer: Committer, last: int, protected: int = 0) -> RowCounts:
    """Delete unneeded rows of `touches` and `past`, after the turn `protected` and up to the bookmark `last`.

    Later turns are left alone, because a save or an entry that is made during the sweep can need only those.
    """
    await committer.durable()
    turns = range(protected + 1, last + 1)
    entries, kept_touches = await _sweep_touches(database, committer, turns)
    return RowCounts(entries.total() + kept_touches + await _sweep_past(database, committer, turns), entries)


async def _sweep_touches(database: Database, committer: Committer, turns: range) -> tuple[Counter[str], int]:
    """Delete the touches on keys that no journal entry wrote."""
    entries: Counter[str] = Counter()
    written = {stored_key(ANYTHING)[0]}
    async with database.transaction() as connection:
        async for page in pages(connection, select(journal.c.character, journal.c.entry)):
            async for character, text in paced(page):
                entries[character] += 1
                written.update(stored_key(key)[0] for key in JournalEntry.from_text(0, 0, text).touch_keys())
        digests = [digest async for page in pages(connection, select(touches.c.digest)) for (digest,) in page]
    unneeded = [{"unneeded": digest} async for digest in paced(digests) if digest not in written]
    among = touches.c.digest == bindparam("unneeded"), touches.c.turn.between(turns.start, turns.stop - 1)
    await _delete(committer, delete(touches).where(*among), unneeded)
    return entries, len(digests) - len(unneeded)


async def _sweep_past(database: Database, committer: Committer, turns: range) -> int:
    query = (
        select(past.c.digest, past.c.turn, past.c.value, state.c.value.label("now"))
        .outerjoin(state, state.c.digest == past.c.digest)
        .order_by(past.c.digest, past.c.turn)
    )
    count = 0
    unneeded: list[dict[str, object]] = []
    of_one_key: list[Row[Any]] = []
    async with database.transaction() as connection:
        saves = sorted(await connection.scalars(select(slots.c.turn).distinct()))
        async for page in pages(connection, query):
            count += len(page)
            *whole, of_one_key = (list(rows) for _, rows in groupby((*of_one_key, *page), lambda row: row.digest))
            for rows in whole:
                unneeded += _unneeded_past(rows, saves, turns)
    unneeded += _unneeded_past(of_one_key, saves, turns)
    await _delete(
        committer, delete(past).where(past.c.digest == bindparam("unneeded"), past.c.turn == bindparam("at")), unneeded
    )
    return count - len(unneeded)


def _unneeded_past(rows: Sequence[Row[Any]], saves: Sequence[int], turns: range) -> list[dict[str, object]]:
    """The rows of one key that can be deleted.

    A save reads the key's first later row, or else the current state. A row is unneeded if no save reads it, or if the
    next one has the same value.
    """
    unneeded: list[dict[str, object]] = []
    following = rows[-1].now if rows else None
    for position in reversed(range(len(rows))):
        row = rows[position]
        previous = rows[position - 1].turn if position else 0
        is_read = bisect_left(saves, previous) < bisect_left(saves, row.turn)
        if row.turn not in turns or (is_read and row.value != following):
            following = row.value
        else:
            unneeded.append({"unneeded": row.digest, "at": row.turn})
    return unneeded  # Newest first, so that a sweep which stops halfway uncovers no row that says otherwise.


async def _delete(committer: Committer, statement: Executable, rows: Sequence[dict[str, Any]]) -> None:
    for start in range(0, len(rows), ROWS_PER_PAGE):
        await committer.execute(statement, rows[start : start + ROWS_PER_PAGE], urgent=False)
