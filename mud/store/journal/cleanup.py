"""Deletes journal rows that no save needs, in small batches that no player's output waits for."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, TypeVar

from sqlalchemy import Column, ColumnElement, Connection, Row, delete, select, tuple_, update

from mud.store.db.bulk import BulkStatement, padded
from mud.store.db.committer import Committer
from mud.store.db.database import ROWS_PER_PAGE, Database, pages
from mud.store.db.encoding import stored_key
from mud.store.db.pacing import paced
from mud.store.db.tables import journal, past, slots, state, touches
from mud.store.journal.entries import ANYTHING, JournalEntry, entries_from

# Each write forces a table update, which costs more than this many rows do. None is an executemany, which on SQLite
# would queue for the GIL at every row, while commits wait.
ROWS_PER_WRITE = 400

T = TypeVar("T")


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
        return [entry async for page in pages(connection, query) async for entry in paced(entries_from(page))]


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
        batch = batch.order_by(journal.c.turn).limit(ROWS_PER_WRITE)
        async with database.reading() as connection:
            turns = (await connection.scalars(batch)).all()
        if not turns:
            return
        await committer.execute(
            delete(journal).where(theirs, journal.c.turn.between(turns[0], turns[-1])), urgent=False
        )
        after = turns[-1] if len(turns) == ROWS_PER_WRITE else up_to


async def replace_entries(
    database: Database,
    committer: Committer,
    character: str,
    gone: Sequence[JournalEntry],
    changed: Sequence[JournalEntry],
) -> None:
    """Store the result of compacting a character's journal, whole or not at all."""
    among = _pair_in(journal.c.turn, journal.c.part, [(entry.turn, entry.part) for entry in gone])
    updated = [(character, entry.turn, entry.part, entry.to_text(), None) async for entry in paced(changed)]
    rewrite = BulkStatement(database.upsert(journal, lambda offered: [("entry", offered.entry)]))

    def replace(connection: Connection) -> None:
        # The character may have been deleted meanwhile, and an upsert would bring their entries back.
        if connection.execute(delete(journal).where(journal.c.character == character, among)).rowcount:
            rewrite.execute(connection, updated)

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
    unneeded = [digest async for digest in paced(digests) if digest not in written]
    is_swept = touches.c.turn.between(turns.start, turns.stop - 1)
    for batch in _batches(unneeded):
        await committer.execute(delete(touches).where(touches.c.digest.in_(padded(batch)), is_swept), urgent=False)
    return entries, len(digests) - len(unneeded)


async def _sweep_past(database: Database, committer: Committer, turns: range) -> int:
    query = (
        select(past.c.digest, past.c.turn, past.c.value, state.c.value.label("now"))
        .outerjoin(state, state.c.digest == past.c.digest)
        .order_by(past.c.digest, past.c.turn)
    )
    count = 0
    unneeded: list[tuple[bytes, int]] = []
    of_one_key: list[Row[Any]] = []
    async with database.transaction() as connection:
        saves = sorted(await connection.scalars(select(slots.c.turn).distinct()))
        async for page in pages(connection, query):
            count += len(page)
            *whole, of_one_key = (list(rows) for _, rows in groupby((*of_one_key, *page), lambda row: row.digest))
            for rows in whole:
                unneeded += _unneeded_past(rows, saves, turns)
    unneeded += _unneeded_past(of_one_key, saves, turns)
    for batch in _batches(unneeded):
        await committer.execute(delete(past).where(_pair_in(past.c.digest, past.c.turn, batch)), urgent=False)
    return count - len(unneeded)


def _unneeded_past(rows: Sequence[Row[Any]], saves: Sequence[int], turns: range) -> list[tuple[bytes, int]]:
    """The rows of one key that can be deleted.

    A save reads the key's first later row, or else the current state. A row is unneeded if no save reads it, or if the
    next one has the same value.
    """
    unneeded: list[tuple[bytes, int]] = []
    following = rows[-1].now if rows else None
    for position in reversed(range(len(rows))):
        row = rows[position]
        previous = rows[position - 1].turn if position else 0
        is_read = bisect_left(saves, previous) < bisect_left(saves, row.turn)
        if row.turn not in turns or (is_read and row.value != following):
            following = row.value
        else:
            unneeded.append((row.digest, row.turn))
    return unneeded  # Newest first, so that a sweep which stops halfway uncovers no row that says otherwise.


def _batches(keys: Sequence[T]) -> Iterator[Sequence[T]]:
    """Fewer than ROWS_PER_WRITE, since rows that are keyed by digest are each on a page of their own."""
    return (keys[start : start + ROWS_PER_PAGE] for start in range(0, len(keys), ROWS_PER_PAGE))


def _pair_in(first: Column[Any], second: Column[Any], pairs: Sequence[tuple[Any, Any]]) -> ColumnElement[bool]:
    pairs = padded(pairs)
    # Given the pairs alone, SQLite 3.40 scans the table.
    return first.in_([pair[0] for pair in pairs]) & tuple_(first, second).in_(pairs)
