"""Traces of the newest narrator and builder runs, for admins to read."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, delete, func, select

from mud.store.db.commit_log import Stream, inserts_into
from mud.store.db.committer import Committer
from mud.store.db.database import Database
from mud.store.db.encoding import to_json
from mud.store.db.tables import run_events
from mud.store.watermarks import RUN, watermark

KEPT_RUNS = 200
RUNS_PER_BATCH = 10
BEGAN, ENDED = "began", "ended"

_IS_UNPROTECTED = run_events.c.run > watermark(RUN)


@dataclass(frozen=True, slots=True)
class RunEvent:
    """One step of a narrator or builder run."""

    run: int  # Later runs have higher numbers.
    step: int  # From 0, which is BEGAN.
    kind: str
    at: float
    body: dict[str, Any]


class Runs:
    """Reads and writes the `run_events` table, which keeps the newest KEPT_RUNS while `is_capped`."""

    def __init__(self, database: Database, committer: Committer) -> None:
        self._database = database
        self._committer = committer
        self.is_capped = True

    def add(self, character: str, event: RunEvent) -> None:
        row = event.run, event.step, character, event.kind, event.at, to_json(event.body)
        self._committer.append(_CAPPED_STREAM if self.is_capped else RUN_STREAM, row, urgent=False)

    async def outlines(self) -> list[RunEvent]:
        """The first and last event of each of the newest KEPT_RUNS, oldest first."""
        oldest = func.coalesce(_oldest_kept().scalar_subquery(), 0)
        return await self._read(run_events.c.kind.in_((BEGAN, ENDED)), run_events.c.run >= oldest)

    async def steps(self, run: int, first: int = 0) -> list[RunEvent]:
        return await self._read(run_events.c.run == run, run_events.c.step >= first)

    def forget(self, character: str) -> None:
        self._committer.execute(delete(run_events).where(run_events.c.character == character))

    async def delete_oldest(self, before: float) -> bool:
        """Delete a few of the runs that began before a time. Returns False if there are none."""
        query = select(run_events.c.run).where(run_events.c.step == 0, run_events.c.at < before, _IS_UNPROTECTED)
        await self._committer.durable()
        async with self._database.reading() as connection:
            runs = list(await connection.scalars(query.order_by(run_events.c.run).limit(RUNS_PER_BATCH)))
        if runs:
            await self._committer.execute(delete(run_events).where(run_events.c.run.in_(runs)), urgent=False)
        return bool(runs)

    async def _read(self, *conditions: ColumnElement[bool]) -> list[RunEvent]:
        query = select(run_events).where(*conditions).order_by(run_events.c.run, run_events.c.step)
        await self._committer.durable()
        async with self._database.reading() as connection:
            rows = await connection.execute(query)
        return [RunEvent(row.run, row.step, row.kind, row.at, json.loads(row.body)) for row in rows]


def _oldest_kept() -> Select[tuple[int]]:
    runs = run_events.alias()
    return select(runs.c.run).where(runs.c.step == 0).order_by(runs.c.run.desc()).offset(KEPT_RUNS - 1).limit(1)


def _add_and_prune(connection: Connection, rows: Sequence[tuple[Any, ...]]) -> None:
    RUN_STREAM.apply(connection, rows)
    if oldest_kept := connection.scalar(_oldest_kept()):
        connection.execute(delete(run_events).where(run_events.c.run < oldest_kept, _IS_UNPROTECTED))


# A replay after a crash runs before the settings apply, so it takes the stream that deletes nothing.
RUN_STREAM = Stream("runs", inserts_into(run_events).apply, tuple)
_CAPPED_STREAM = Stream("runs", _add_and_prune, tuple)
