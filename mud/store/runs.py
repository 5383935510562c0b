"""Traces of the newest narrator and builder runs, for admins to read."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, delete, select

from mud.store.db.commit_log import Stream, inserts_into
from mud.store.db.committer import Committer
from mud.store.db.database import Database
from mud.store.db.encoding import to_json
from mud.store.db.tables import run_events

KEPT_RUNS = 200
BEGAN, ENDED = "began", "ended"


@dataclass(frozen=True, slots=True)
class RunEvent:
    """One step of a narrator or builder run."""

    run: int  # Later runs have higher numbers.
    step: int  # From 0, which is BEGAN.
    kind: str
    at: float
    body: dict[str, Any]


class Runs:
    """Reads and writes the `run_events` table, which keeps the newest KEPT_RUNS."""

    def __init__(self, database: Database, committer: Committer) -> None:
        self._database = database
        self._committer = committer

    def add(self, character: str, event: RunEvent) -> None:
        row = event.run, event.step, character, event.kind, event.at, to_json(event.body)
        self._committer.append(RUN_STREAM, row, urgent=False)

    async def outlines(self) -> list[RunEvent]:
        """The first and last event of each run, oldest first."""
        return await self._read(run_events.c.kind.in_((BEGAN, ENDED)))

    async def steps(self, run: int, first: int = 0) -> list[RunEvent]:
        return await self._read(run_events.c.run == run, run_events.c.step >= first)

    def forget(self, character: str) -> None:
        self._committer.execute(delete(run_events).where(run_events.c.character == character))

    async def _read(self, *conditions: ColumnElement[bool]) -> list[RunEvent]:
        query = select(run_events).where(*conditions).order_by(run_events.c.run, run_events.c.step)
        await self._committer.durable()
        async with self._database.reading() as connection:
            rows = await connection.execute(query)
        return [RunEvent(row.run, row.step, row.kind, row.at, json.loads(row.body)) for row in rows]


def _add_and_prune(connection: Connection, rows: Sequence[tuple[Any, ...]]) -> None:
    inserts_into(run_events).apply(connection, rows)
    newest_first = select(run_events.c.run).where(run_events.c.step == 0).order_by(run_events.c.run.desc())
    if oldest_kept := connection.scalar(newest_first.offset(KEPT_RUNS - 1).limit(1)):
        connection.execute(delete(run_events).where(run_events.c.run < oldest_kept))


RUN_STREAM = Stream("runs", _add_and_prune, tuple)
