"""Prunes a stopped game at once, or a copy of any game to see what would go."""

from contextlib import aclosing
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import func, select

from mud.retention.pruner import Pruner
from mud.retention.settings import RetentionSettings
from mud.saves.journal_gc import JournalCollector
from mud.store import DatabaseError, GameStore, open_store
from mud.store.backups import temporary_copy
from mud.store.db import schema, tables
from mud.store.db.database import Database, locate


@dataclass(frozen=True, slots=True)
class PruneReport:
    """How many rows of each kind were deleted, and whether any from before an upgrade are still protected."""

    routine: int
    abandoned: int
    runs: int
    journal: int
    has_protected: bool


async def prune_now(db: str | None, data: Path, settings: RetentionSettings, *, include_old: bool) -> PruneReport:
    """Prune every character, and shrink a SQLite file. With `include_old`, the watermarks go first, for good."""
    async with aclosing(Database(locate(db, data))) as database:
        if await schema.revision_of(database) is None:
            raise DatabaseError(f"There is no game in {database}. Check --data and --db.")
    store = await open_store(db, data)
    journal = JournalCollector(store)
    try:
        if include_old:
            await store.watermarks.remove_all()
        runs, rows = await _count_runs_and_journal(store)
        pruned = await Pruner(store, journal, settings, pause=0).prune(everyone=True)
        runs_left, rows_left = await _count_runs_and_journal(store)
        if store.database.file:
            with store.database.translating_errors():
                async with store.database.engine.connect() as connection:
                    await connection.exec_driver_sql("VACUUM")
        has_protected = await store.watermarks.any()
        return PruneReport(pruned.routine, pruned.abandoned, runs - runs_left, rows - rows_left, has_protected)
    finally:
        await journal.stop()
        await store.close()


async def prune_a_copy(db: str | None, data: Path, settings: RetentionSettings, *, include_old: bool) -> PruneReport:
    """What `prune_now` would report. The game may be running, and is not changed."""
    async with aclosing(Database(locate(db, data))) as database, temporary_copy(database, data) as copy:
        return await prune_now(None, copy, settings, include_old=include_old)


async def _count_runs_and_journal(store: GameStore) -> tuple[int, int]:
    await store.committer.durable()
    journal = (select(func.count()).select_from(table) for table in (tables.journal, tables.past, tables.touches))
    async with store.database.transaction() as connection:
        runs = await connection.scalar(select(func.count(tables.run_events.c.run.distinct())))
        return runs or 0, sum([await connection.scalar(count) or 0 for count in journal])
