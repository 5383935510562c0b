"""Reads the outline of a character's log, and deletes entries from it, for retention."""

import json
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, case, delete, func, select

from memory import Kind
from memory.entries import ROOT
from memory.stores.sql import metadata
from mud.store.db.bulk import padded
from mud.store.db.committer import Committer
from mud.store.db.database import Database
from mud.store.db.tables import accounts, journal, pruned_logs, slots

# Keys in an entry's data. They are stored, so they must never change.
CONTINUES = "continues"  # A user entry: the engine ran part of the line first, and logged it as typed then.
SPEECH = "speech"  # A routine line in which the player spoke.

OUTLINES_PER_PAGE = 500

entries, vectors = metadata.tables["memory_entries"], metadata.tables["memory_vectors"]

_OUTLINES = select(
    entries.c.id,
    entries.c.kind,
    entries.c.anchor,
    entries.c.at,
    case((entries.c.kind == Kind.ROUTINE.value, func.substr(entries.c.text, 1, 1))),
    case((entries.c.kind.in_((Kind.ROUTINE.value, Kind.USER.value)), entries.c.data)),
).where(entries.c.owner == bindparam("whose"))
_HEAD = _OUTLINES.order_by(entries.c.id.desc()).limit(1)
_PAGE = _OUTLINES.where(entries.c.id.between(bindparam("first"), bindparam("last"))).order_by(entries.c.id)


class EntryOutline(NamedTuple):
    """A log entry without its text."""

    id: int
    kind: str
    anchor: int
    at: float
    is_story: bool = False  # A routine line that is speech, or the game's own words in a narrated turn.
    continues: bool = False


class Rewind(NamedTuple):
    """A log entry that went back to `target`."""

    id: int
    target: int
    at: float
    keeps_branch: bool = False


@dataclass(frozen=True, slots=True)
class LogTips:
    """All that leads into a log, as it stood at one moment."""

    head: EntryOutline
    rewinds: list[Rewind]
    saves: list[str]  # Each one's serialised modules.
    undo_points: list[str]


class PrunedLog(NamedTuple):
    """When a character's log was last pruned, and what `mark_pruned` noted of it."""

    character: str
    head: int
    at: float | None
    note: str | None


class Logs:
    """The tables of the `memory` library, and `pruned_logs`."""

    def __init__(self, database: Database, committer: Committer) -> None:
        self._database = database
        self._committer = committer
        self._mark = database.upsert(pruned_logs)

    async def last_pruned(self, before: float, future: float) -> AsyncIterator[PrunedLog]:
        """The accounts' logs that have been neither begun nor pruned since `before`.

        A time after `future` was noted by a clock that was ahead, so it counts for nothing.
        """
        noted = func.coalesce(pruned_logs.c.at, accounts.c.created_at)
        head = select(func.max(entries.c.id)).where(entries.c.owner == accounts.c.character).scalar_subquery()
        query = (
            select(accounts.c.digest, accounts.c.character, head, pruned_logs.c.at, pruned_logs.c.note)
            .outerjoin(pruned_logs, pruned_logs.c.character == accounts.c.character)
            .where((noted <= before) | (noted > future))
            .where(accounts.c.digest > bindparam("after"))
            .order_by(accounts.c.digest)
            .limit(OUTLINES_PER_PAGE)
        )
        await self._committer.durable()
        after = b""
        while rows := await self._fetch(query, after=after):
            for _digest, character, last, at, note in rows:
                yield PrunedLog(character, last or ROOT, at, note)
            after = rows[-1].digest

    def mark_pruned(self, character: str, at: float, note: str | None) -> None:
        self._committer.execute(self._mark, [{"character": character, "at": at, "note": note}], urgent=False)

    def forget_deleted_characters(self) -> None:
        deleted = pruned_logs.c.character.not_in(select(accounts.c.character))
        self._committer.execute(delete(pruned_logs).where(deleted), urgent=False)

    async def tips(self, character: str) -> LogTips | None:
        """None if the log is empty."""
        rewinds = select(entries.c.id, entries.c.at, entries.c.data).where(
            entries.c.owner == character, entries.c.kind == Kind.REWIND.value
        )
        saves = select(slots.c.modules).where(slots.c.character == character)
        points = select(journal.c.undo_point).where(journal.c.character == character, journal.c.undo_point.is_not(None))
        await self._committer.durable()
        async with self._database.transaction() as connection:
            if (head := (await connection.execute(_HEAD, {"whose": character})).first()) is None:
                return None
            return LogTips(
                _outline(*head),
                [_rewind(*row) for row in await connection.execute(rewinds)],
                list(await connection.scalars(saves)),
                list(await connection.scalars(points)),
            )

    async def outlines(self, character: str, last: int) -> AsyncIterator[list[EntryOutline]]:
        """The entries up to `last`, a page at a time."""
        first, query = ROOT, _PAGE.limit(OUTLINES_PER_PAGE)
        while first <= last and (rows := await self._fetch(query, whose=character, first=first, last=last)):
            yield [_outline(*row) for row in rows]
            first = rows[-1].id + 1

    async def delete(self, character: str, ids: Sequence[int], *, with_vectors: bool) -> None:
        tables = (vectors, entries) if with_vectors else (entries,)

        def work(connection: Connection) -> None:
            for table in tables:
                connection.execute(delete(table).where(table.c.owner == character, table.c.id.in_(padded(ids))))

        await self._committer.submit(work, urgent=False)

    async def _fetch(self, query: Any, **values: object) -> Sequence[Any]:
        async with self._database.reading() as connection:
            return (await connection.execute(query, values)).all()


def _outline(entry_id: int, kind: str, anchor: int, at: float, opening: str | None, data: str | None) -> EntryOutline:
    marks = json.loads(data) if data else ()
    return EntryOutline(entry_id, kind, anchor, at, opening == "\n" or SPEECH in marks, CONTINUES in marks)


def _rewind(entry_id: int, at: float, text: str) -> Rewind:
    data = json.loads(text)
    return Rewind(entry_id, data["to"], at, data.get("keep", False))
