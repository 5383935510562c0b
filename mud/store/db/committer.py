"""Group commit: whatever is queued while one commit is being written goes into the next."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from sqlalchemy import Executable, Table

from mud.store.db import commit_log
from mud.store.db.commit_log import Items, Stream
from mud.store.db.table_update import Step, TableUpdate
from mud.store.db.writer import DatabaseWriter, Work, WriterSuperseded
from mud.store.errors import WriteFailed, cause_of

log = logging.getLogger(__name__)

LOG_SECONDS = 1  # The longest that an item which nobody waits for stays off the disk.
TABLE_SECONDS = 10  # The longest that the tables are behind the log.
# Commits wait while the tables are updated, so an update must stay short. An item costs more when there are many
# players, since each has pages of their own, so the number of items in an update follows the CPU time of the last.
UPDATE_SECONDS = 0.015
LEAST_BACKLOG, FIRST_BACKLOG, MOST_BACKLOG = 200, 1000, 2500
LARGEST_LOG_ROW = 2**20  # Characters. A larger commit goes straight to the tables.
KEEP_ALIVE_SECONDS = 2
SLOW_SECONDS = 3  # A commit that takes longer counts as the database being unavailable.
RETRY_SECONDS = (0, 0.05, 0.2, 0.5)  # The first retry is at once and unannounced: a dropped connection is routine.
GATHERING_SECONDS = 0.01
BUSY_SECONDS = 0.02  # Commits that are further apart than this have no other lines to wait for.
QUIET_PASSES = 4  # Of the event loop: to send an answer, read the next line and run it, and one to spare.


@dataclass(slots=True)
class _Batch:
    """What one commit will hold."""

    items: Items = field(default_factory=dict)
    later: list[Items | Step] = field(default_factory=list)  # From the first work on, since order matters from there.
    is_urgent: bool = False  # Players are shown nothing until it is committed.
    updates_tables: bool = False
    when_sealed: list[Callable[[], object]] = field(default_factory=list)
    when_committed: list[Callable[[], object]] = field(default_factory=list)

    async def committed(self) -> None:
        done = asyncio.Event()
        self.when_committed.append(done.set)
        await done.wait()


class Committer:
    """Queues writes and commits them in batches.

    A batch of streams' items is committed as one row of the commit log. The tables catch up in one transaction when
    the log is long or old, when other work is submitted, or when a reader awaits `durable`.

    All that is queued with no await in between goes into one commit. A failed commit is retried until it succeeds,
    and `unavailable` is true meanwhile. Work that can never succeed is dropped alone. If it is essential, nothing more
    is committed, since the game in memory is then ahead of the database for good, and `halted` is set.
    """

    def __init__(self, writer: DatabaseWriter) -> None:
        self._writer = writer
        self._loop = asyncio.get_running_loop()
        self._queued = _Batch()
        self._open_items = self._queued.items
        self._in_flight: _Batch | None = None
        self._backlog: Items = {}  # In the log, but not yet in the tables.
        self._room = self._longest_backlog = FIRST_BACKLOG
        self._log_alarm: asyncio.TimerHandle | None = None
        self._table_alarm: asyncio.TimerHandle | None = None
        self._slow_alarm: asyncio.TimerHandle | None = None
        self._writing_since: float | None = None
        self._last_written = 0.0
        self._is_woken = False
        self._sleep: asyncio.Future[None] | None = None
        self._watchers: list[Callable[[bool], None]] = []
        self.unavailable = False
        self.halted = asyncio.Event()
        self.halt_reason = ""  # For the admin.

    @property
    def idle(self) -> bool:
        """Whether every write has reached its table."""
        return not (self._queued.items or self._queued.later or self._backlog or self._in_flight)

    @property
    def holds_output(self) -> bool:
        """Whether a crash just now would take back a change, so that nobody may be shown the world yet."""
        return self._queued.is_urgent or (self._in_flight is not None and self._in_flight.is_urgent)

    def watch(self, watcher: Callable[[bool], None]) -> None:
        """Call `watcher` with True when the database becomes unavailable, and with False when it is back."""
        self._watchers.append(watcher)

    def append(self, stream: Stream, item: object, *, urgent: bool = True) -> None:
        """Queue an item for the log. If it is not urgent, it goes with the next commit, within LOG_SECONDS."""
        if stream in self._open_items:
            self._open_items[stream].append(item)
        else:
            self._open_items[stream] = [item]
        self._room -= 1
        if self._room <= 0:
            self._update_tables_soon()
        if urgent:
            self._queued.is_urgent = True
            self._wake()
        elif self._log_alarm is None and not self._queued.is_urgent:
            self._log_alarm = self._loop.call_later(LOG_SECONDS, self._wake)

    def insert(self, table: Table, row: Mapping[str, Any], *, urgent: bool = True) -> None:
        """Append a new row of a table. A bad one is dropped alone."""
        values = tuple(map(row.get, commit_log.column_names(table)))
        self.append(commit_log.inserts_into(table), values, urgent=urgent)

    def submit(self, work: Work, *, essential: bool = False, urgent: bool = True) -> asyncio.Future[None]:
        """Queue work, to run after all that was queued before it. It may be run again if its transaction fails.

        The result is done when the work is committed, and raises WriteFailed if it was dropped. Work that is not
        urgent starts just as soon, but no player's output waits for it.
        """
        done = self._loop.create_future()
        self._open_items = {}
        self._queued.later += (Step(work, essential, done), self._open_items)
        self._queued.is_urgent |= urgent
        self._update_tables_soon()
        return done

    def execute(
        self,
        statement: Executable,
        rows: Sequence[Mapping[str, Any]] | None = None,
        *,
        essential: bool = False,
        urgent: bool = True,
    ) -> asyncio.Future[None]:
        """Submit one statement."""
        return self.submit(lambda connection: connection.execute(statement, rows), essential=essential, urgent=urgent)

    def when_gathered(self, callback: Callable[[], object]) -> None:
        """Call back as the next urgent batch is closed to new work, or now if none is due or a commit is under way."""
        if self._queued.is_urgent and self._in_flight is None:
            self._queued.when_sealed.append(callback)
        else:
            callback()

    def when_confirmed(self, callback: Callable[[], object]) -> None:
        """Call back as soon as all that is urgent so far would survive a crash, which may be now."""
        if (batch := self._queued if self._queued.is_urgent else self._in_flight) and batch.is_urgent:
            batch.when_committed.append(callback)
        else:
            callback()

    async def confirmed(self) -> None:
        """Wait until all that is urgent so far would survive a crash."""
        done = asyncio.Event()
        self.when_confirmed(done.set)
        await done.wait()

    async def durable(self) -> None:
        """Wait until all that is queued so far is committed and in the tables, where a query can see it."""
        if self._queued.items or self._queued.later or self._backlog:
            self._update_tables_soon()
            await self._queued.committed()
        elif self._in_flight:
            await self._in_flight.committed()

    async def run(self) -> None:
        """Commit batches until cancelled or halted."""
        try:
            while True:
                if not self._is_woken:
                    await self._wait_for_work()
                if self._queued.items or self._queued.updates_tables:
                    await self._commit_queued()
                else:
                    self._is_woken = False
                    self._begin_writing()
                    await self._retry_until_done(self._writer.keep_alive)
                    self._end_writing()
        except WriterSuperseded as error:
            log.error("%s This server can't go on.", error)
            self._halt("Another server took over the database while this one was cut off, so this one has stopped.")
        except WriteFailed as error:
            log.error("%s This server can't go on.", error)
            self._halt(
                f"{error} The server has stopped, and all that players were shown is stored. "
                "If this happens again after a restart, repair the database or restore a backup."
            )
        finally:
            for alarm in (self._log_alarm, self._table_alarm, self._slow_alarm):
                _cancel(alarm)

    def _halt(self, reason: str) -> None:
        self._set_unavailable(True)
        self.halt_reason = reason
        self.halted.set()

    def _update_tables_soon(self) -> None:
        self._queued.updates_tables = True
        self._wake()

    def _wake(self) -> None:
        self._is_woken = True
        if self._sleep and not self._sleep.done():
            self._sleep.set_result(None)

    async def _wait_for_work(self) -> None:
        self._sleep = self._loop.create_future()
        alarm = self._loop.call_later(KEEP_ALIVE_SECONDS, self._wake) if self._writer.needs_keeping_alive else None
        await self._sleep
        _cancel(alarm)

    async def _commit_queued(self) -> None:
        if time.monotonic() - self._last_written < BUSY_SECONDS:
            await self._let_work_gather()
        self._in_flight = batch = self._queued
        self._queued = _Batch()
        self._open_items = self._queued.items
        self._is_woken = False
        _cancel(self._log_alarm)
        self._log_alarm = None
        for stream, items in batch.items.items():
            self._backlog.setdefault(stream, []).extend(items)
        _call_each(batch.when_sealed)
        self._begin_writing()
        if batch.updates_tables or not await self._log(batch.items):
            await self._update_tables(batch)
        self._end_writing()
        self._in_flight = None
        _call_each(batch.when_committed)

    async def _let_work_gather(self) -> None:
        """Let lines that have already arrived join the batch, since a commit costs as much as several turns."""
        latest, quiet_passes = time.monotonic() + GATHERING_SECONDS, 0
        while quiet_passes < QUIET_PASSES and time.monotonic() < latest:
            self._is_woken = False
            await asyncio.sleep(0)
            quiet_passes = 0 if self._is_woken else quiet_passes + 1

    async def _log(self, items: Items) -> bool:
        """Returns False on any failure. A table update then stores the items once, whether or not the row landed."""
        try:
            row = commit_log.encode(items)
            if len(row) > LARGEST_LOG_ROW or not await self._writer.append_to_log(row):
                return False
        except WriterSuperseded:
            raise
        except Exception as error:
            log.debug("A commit could not be logged (%s).", cause_of(error))
            return False
        if self._table_alarm is None:
            self._table_alarm = self._loop.call_later(TABLE_SECONDS, self._update_tables_soon)
        return True

    async def _update_tables(self, batch: _Batch) -> None:
        _cancel(self._table_alarm)
        self._table_alarm = None
        update = TableUpdate([self._backlog, *batch.later])
        items = sum(map(len, self._backlog.values()))
        self._backlog, self._room = {}, self._longest_backlog
        await self._retry_until_done(partial(update.commit, self._writer))
        if items >= LEAST_BACKLOG and not batch.later and (seconds := self._writer.last_cpu_seconds):
            self._longest_backlog = min(max(int(items * UPDATE_SECONDS / seconds), LEAST_BACKLOG), MOST_BACKLOG)
        update.notify()

    async def _retry_until_done(self, attempt: Callable[[], Awaitable[None]]) -> None:
        failures = 0
        while True:
            try:
                return await attempt()
            except (WriterSuperseded, WriteFailed):
                raise
            except Exception as error:
                if failures == 1:
                    log.warning("The database can't be written (%s). Play waits for it.", cause_of(error))
                    self._set_unavailable(True)
            await asyncio.sleep(RETRY_SECONDS[min(failures, len(RETRY_SECONDS) - 1)])
            failures += 1

    def _begin_writing(self) -> None:
        self._writing_since = time.monotonic()
        if self._slow_alarm is None:  # One alarm serves many commits, which is cheaper than setting one for each.
            self._slow_alarm = self._loop.call_later(SLOW_SECONDS, self._check_speed)

    def _check_speed(self) -> None:
        self._slow_alarm = None
        if self._writing_since is None:
            return
        if (left := self._writing_since + SLOW_SECONDS - time.monotonic()) > 0:
            self._slow_alarm = self._loop.call_later(left, self._check_speed)
        else:
            self._set_unavailable(True)

    def _end_writing(self) -> None:
        self._writing_since, self._last_written = None, time.monotonic()
        if self.unavailable:
            log.warning("The database is back.")
            self._set_unavailable(False)

    def _set_unavailable(self, unavailable: bool) -> None:
        if unavailable != self.unavailable:
            self.unavailable = unavailable
            for watcher in self._watchers:
                self._loop.call_soon(watcher, unavailable)  # So that its failure can't end the committing.


def _call_each(callbacks: list[Callable[[], object]]) -> None:
    for callback in callbacks:
        try:
            callback()
        except Exception:  # It must not end the committing.
            log.exception("Something that waited for a commit failed.")


def _cancel(alarm: asyncio.TimerHandle | None) -> None:
    if alarm:
        alarm.cancel()
