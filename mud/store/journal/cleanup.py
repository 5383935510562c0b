"""Deleting the rows that no save needs, a little at a time, while play goes on."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from sqlalchemy import Executable, Row, bindparam, delete, select, update

from mud.store.db.database import ROWS_A_PAGE, pages
from mud.store.db.encoding import stored_key
from mud.store.db.tables import journal, past, slots, state, touches
from mud.store.journal.entries import ANYTHING, Entry
from mud.store.store import GameStore

_THE_ENTRY = (
    journal.c.character == bindparam("whose"),
    journal.c.turn == bindparam("at"),
    journal.c.part == bindparam("nth"),
)


@dataclass(frozen=True, slots=True)
class Census:
    rows: int  # Left in all three tables.
    entries: Counter[str]  # By character.


def replace_entries(store: GameStore, character: str, gone: Sequence[Entry], changed: Sequence[Entry]) -> None:
    def naming(entry: Entry) -> dict[str, object]:
        return {"whose": character, "at": entry.turn, "nth": entry.part}

    if gone:
        store.committer.execute(delete(journal).where(*_THE_ENTRY), [naming(entry) for entry in gone])
    if changed:
        rows = [naming(entry) | {"entry": entry.to_text()} for entry in changed]
        store.committer.execute(update(journal).where(*_THE_ENTRY), rows)


async def sweep(store: GameStore) -> Census:
    """Later turns are left alone: a save or an entry that is made meanwhile can need only those."""
    last = store.journal.bookmark()
    await store.committer.durable()
    entries, kept_touches = await _sweep_touches(store, last)
    return Census(entries.total() + kept_touches + await _sweep_past(store, last), entries)


async def _sweep_touches(store: GameStore, last: int) -> tuple[Counter[str], int]:
    """A touch matters only to an entry that wrote its key."""
    entries: Counter[str] = Counter()
    written = {stored_key(ANYTHING)[0]}
    async with store.database.transaction() as connection:
        async for page in pages(connection, select(journal.c.character, journal.c.entry)):
            for character, text in page:
                entries[character] += 1
                written.update(stored_key(key)[0] for key in Entry.from_text(0, 0, text).before)
        digests = [digest async for page in pages(connection, select(touches.c.digest)) for (digest,) in page]
    spare = [{"spare": digest} for digest in digests if digest not in written]
    await _delete(store, delete(touches).where(touches.c.digest == bindparam("spare"), touches.c.turn <= last), spare)
    return entries, len(digests) - len(spare)


async def _sweep_past(store: GameStore, last: int) -> int:
    query = (
        select(past.c.digest, past.c.turn, past.c.value, state.c.value.label("now"))
        .outerjoin(state, state.c.digest == past.c.digest)
        .order_by(past.c.digest, past.c.turn)
    )
    count = 0
    spare: list[dict[str, object]] = []
    of_one_key: list[Row[Any]] = []
    async with store.database.transaction() as connection:
        saves = sorted(await connection.scalars(select(slots.c.turn).distinct()))
        async for page in pages(connection, query):
            count += len(page)
            *whole, of_one_key = (list(rows) for _, rows in groupby((*of_one_key, *page), lambda row: row.digest))
            for rows in whole:
                spare += _spare_past(rows, saves, last)
    spare += _spare_past(of_one_key, saves, last)
    await _delete(store, delete(past).where(past.c.digest == bindparam("spare"), past.c.turn == bindparam("at")), spare)
    return count - len(spare)


def _spare_past(rows: Sequence[Row[Any]], saves: Sequence[int], last: int) -> list[dict[str, object]]:
    """A save reads a key's first later row, or else the present. A row is spare if that would say the same."""
    spare: list[dict[str, object]] = []
    following = rows[-1].now if rows else None
    for position in reversed(range(len(rows))):
        row = rows[position]
        previous = rows[position - 1].turn if position else 0
        is_read = bisect_left(saves, previous) < bisect_left(saves, row.turn)
        if row.turn > last or (is_read and row.value != following):
            following = row.value
        else:
            spare.append({"spare": row.digest, "at": row.turn})
    return spare  # Newest first, so that a sweep which stops halfway uncovers no row that says otherwise.


async def _delete(store: GameStore, statement: Executable, rows: Sequence[dict[str, Any]]) -> None:
    for start in range(0, len(rows), ROWS_A_PAGE):
        store.committer.execute(statement, rows[start : start + ROWS_A_PAGE])
        await store.committer.durable()
