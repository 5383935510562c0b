"""Prunes a game's database in the background, one character and one small batch at a time."""

import asyncio
import json
import logging
import math
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass

from mud.character_memory.saveables import ChatSystem, MemorySystem
from mud.retention.log_plan import Cutoffs, LogPlan
from mud.retention.settings import RetentionSettings
from mud.saves.journal_gc import JournalCollector
from mud.saves.saveable import modules_from
from mud.store import DatabaseUnavailable, GameStore
from mud.store.db.database import ROWS_PER_PAGE
from mud.store.logs import LogTips
from mud.store.watermarks import LOG

log = logging.getLogger(__name__)

DAY = 24 * 3600
FIRST_PASS_SECONDS = 60  # After the start, and the logins that follow a restart.
PASS_SECONDS = 3600
PAUSE_SECONDS = 0.02  # Between batches.
VISITS_PER_PERIOD = 4  # So a line outlasts its setting by a quarter at most.
LONGEST_GAP = 7 * DAY


@dataclass(slots=True)
class Pruned:
    """How many rows a pass deleted from the logs."""

    routine: int = 0
    abandoned: int = 0


class Pruner:
    """Applies the retention settings to a store. Guests need none of it, since all of theirs goes when they do."""

    def __init__(
        self, store: GameStore, journal: JournalCollector, settings: RetentionSettings, pause: float = PAUSE_SECONDS
    ) -> None:
        self._store = store
        self._journal = journal
        self._settings = settings
        self.pause = pause
        if settings.keep_everything:
            journal.is_enabled = store.runs.is_capped = False

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        task = asyncio.create_task(self._run())
        try:
            yield
        finally:
            task.cancel()
            await asyncio.wait([task])

    async def prune(self, *, everyone: bool = False) -> Pruned:
        """One pass. Unless it is for `everyone`, it skips the logs that were pruned lately or can't have changed."""
        store, settings, now, pruned = self._store, self._settings, time.time(), Pruned()
        if settings.keep_everything:
            return pruned
        periods = [days * DAY for days in (settings.keep_routine_days, settings.keep_abandoned_days) if days]
        gap = min([LONGEST_GAP, *(period / VISITS_PER_PERIOD for period in periods)])
        has_visited = False
        future = now + DAY
        async for last in store.logs.last_pruned(future if everyone else now - gap, future):
            if everyone or last.note != self._settled_note(last.head):
                has_visited = True
                await self._visit(last.character, now, max(periods, default=0), pruned)
        if has_visited or everyone:
            await self._journal.collect(None)
        if settings.keep_runs_days:
            while await store.runs.delete_oldest(before=now - settings.keep_runs_days * DAY):
                await asyncio.sleep(self.pause)
        store.logs.forget_deleted_characters()
        store.watermarks.forget_deleted_characters()
        await store.committer.durable()
        return pruned

    async def _run(self) -> None:
        await asyncio.sleep(FIRST_PASS_SECONDS)
        while True:
            try:
                pruned = await self.prune()
                if pruned.routine or pruned.abandoned:
                    log.debug("Pruned %d routine lines and %d abandoned entries.", pruned.routine, pruned.abandoned)
            except DatabaseUnavailable:
                pass  # The next pass takes up the rest.
            except Exception:
                log.exception("The database could not be pruned.")
            await asyncio.sleep(PASS_SECONDS)

    async def _visit(self, character: str, now: float, longest_period: float, pruned: Pruned) -> None:
        await self._journal.collect(character)  # First, since it drops the undo points that are out of reach.
        note = None
        try:
            tips = await self._store.logs.tips(character)
            if tips and longest_period:
                await self._prune_log(character, tips, now, pruned)
            if tips is None or tips.head.at < now - longest_period:
                note = self._settled_note(tips.head.id if tips else 0)
        except (ValueError, TypeError, KeyError):
            log.exception("The log of %s was not pruned, since it or one of their saves can't be read.", character)
        self._store.logs.mark_pruned(character, now, note)
        await asyncio.sleep(self.pause)

    async def _prune_log(self, character: str, tips: LogTips, now: float, pruned: Pruned) -> None:
        store, settings = self._store, self._settings
        routine, abandoned = (
            now - days * DAY if days else -math.inf
            for days in (settings.keep_routine_days, settings.keep_abandoned_days)
        )
        protected = await store.watermarks.get(LOG, character)
        if protected >= tips.head.id:
            return
        plan = LogPlan(tips.head, tips.rewinds, set(_bookmarks(tips)), protected, Cutoffs(routine, abandoned))
        async for page in store.logs.outlines(character, tips.head.id):
            plan.add(page)
            await asyncio.sleep(self.pause)
        pruned.routine += await self._delete(character, plan.routine())
        pruned.abandoned += await self._delete(character, plan.abandoned, with_vectors=True)
        # Last, so that a pass which is cut short uncovers nothing that they hid.
        pruned.abandoned += await self._delete(character, plan.spent_rewinds())

    async def _delete(self, character: str, ids: Sequence[int], *, with_vectors: bool = False) -> int:
        for start in range(0, len(ids), ROWS_PER_PAGE):
            await self._store.logs.delete(
                character, list(ids[start : start + ROWS_PER_PAGE]), with_vectors=with_vectors
            )
            await asyncio.sleep(self.pause)
        return len(ids)

    def _settled_note(self, head: int) -> str:
        """What is noted of a log that has nothing left to grow old. It holds until the log or the settings change."""
        return f"{head} {self._settings.keep_routine_days} {self._settings.keep_abandoned_days}"


def _bookmarks(tips: LogTips) -> Iterator[int]:
    for text in (*tips.saves, *(json.loads(point)[1] for point in tips.undo_points)):
        modules = modules_from(text)
        yield from (int(modules[name].text) for name in (ChatSystem.save_id, MemorySystem.save_id) if name in modules)
