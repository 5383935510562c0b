"""Group commit: whatever is queued while one transaction is being written goes into the next."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar, cast

from sqlalchemy import Connection, Executable, Table

from mud.store.db.writer import DatabaseWriter, Work, WriterSuperseded
from mud.store.errors import WriteFailed, cause_of, is_permanent

log = logging.getLogger(__name__)

KEEP_ALIVE_SECONDS = 2
SLOW_SECONDS = 3  # A commit that takes longer counts as the database being unavailable.
RETRY_SECONDS = (0, 0.05, 0.2, 0.5)  # The first retry is at once and unannounced: a dropped connection is routine.
REFUSALS_TO_GIVE_UP = 3  # A dying connection can raise anything, but not on each new one.
GATHERING_SECONDS = 0.005
QUIET_PASSES = 2  # Of the event loop: one to read a line, and one to run it.

W = TypeVar("W", bound=Work)


@dataclass(slots=True)
class _QueuedWork:
    work: Work
    essential: bool = False
    done: asyncio.Future[None] | None = None
    refusals: int = 0


@dataclass(slots=True)
class _Batch:
    steps: list[_QueuedWork] = field(default_factory=list)
    sealed: asyncio.Event = field(default_factory=asyncio.Event)
    committed: asyncio.Event = field(default_factory=asyncio.Event)


@dataclass(slots=True)
class _Rows:
    table: Table
    rows: list[Mapping[str, Any]] = field(default_factory=list)

    def __call__(self, connection: Connection) -> None:
        connection.execute(self.table.insert(), self.rows)


class Committer:
    """Queues writes and commits them in batches.

    All that is queued with no await in between goes into one transaction. A failed commit is retried until it succeeds,
    and `unavailable` is true meanwhile. Work that can never succeed is dropped alone. If it is essential, nothing more
    is committed, since the game in memory is then ahead of the database for good, and `halted` is set.
    """

    def __init__(self, writer: DatabaseWriter) -> None:
        self._writer = writer
        self._queued = _Batch()
        self._in_flight: _Batch | None = None
        self._gathering: dict[Hashable, Work] = {}
        self._wake = asyncio.Event()
        self._watchers: list[Callable[[bool], None]] = []
        self.unavailable = False
        self.halted = asyncio.Event()
        self.halt_reason = ""  # For the admin.

    @property
    def idle(self) -> bool:
        return not self._queued.steps and self._in_flight is None

    def watch(self, watcher: Callable[[bool], None]) -> None:
        """Call `watcher` with True when the database becomes unavailable, and with False when it is back."""
        self._watchers.append(watcher)

    def submit(self, work: Work, *, essential: bool = False) -> asyncio.Future[None]:
        """Queue work, to run after all that was queued before it. It may be run again if its transaction fails.

        The result is done when the work is committed, and raises WriteFailed if it was dropped.
        """
        self._gathering.clear()
        done = asyncio.get_running_loop().create_future()
        self._queue(_QueuedWork(work, essential, done))
        return done

    def execute(
        self, statement: Executable, rows: Sequence[Mapping[str, Any]] | None = None, *, essential: bool = False
    ) -> asyncio.Future[None]:
        """Submit one statement."""
        return self.submit(lambda connection: connection.execute(statement, rows), essential=essential)

    def insert(self, table: Table, row: Mapping[str, Any]) -> None:
        """Queue a row. A table's rows are written with one statement, but a bad one is dropped alone."""
        self.gather(table, partial(_Rows, table)).rows.append(row)

    def gather(self, name: Hashable, make: Callable[[], W], *, essential: bool = False) -> W:
        """The queued work with that name, created with `make` if there is none, so that the caller can add to it."""
        if name not in self._gathering:
            self._gathering[name] = make()
            self._queue(_QueuedWork(self._gathering[name], essential))
        self._wake.set()
        return cast("W", self._gathering[name])

    async def gathered(self) -> None:
        """Wait until the next batch is closed to new work. Returns at once if a commit is under way."""
        if self._queued.steps and self._in_flight is None:
            await self._queued.sealed.wait()

    async def durable(self) -> None:
        """Wait until all that is queued so far is committed."""
        if batch := self._queued if self._queued.steps else self._in_flight:
            await batch.committed.wait()

    async def run(self) -> None:
        """Commit batches until cancelled or halted."""
        loop = asyncio.get_running_loop()
        try:
            while True:
                if not self._queued.steps:
                    self._wake.clear()
                    alarm = loop.call_later(KEEP_ALIVE_SECONDS, self._wake.set)
                    await self._wake.wait()
                    alarm.cancel()
                await (self._commit_queued() if self._queued.steps else self._retry_until_done(self._writer.keep_alive))
        except WriterSuperseded as error:
            log.error("%s This server can't go on.", error)
            self._halt("Another server took over the database while this one was cut off, so this one has stopped.")
        except WriteFailed as error:
            log.error("%s This server can't go on.", error)
            self._halt(
                f"{error} The server has stopped, and all that players were shown is stored. "
                "If this happens again after a restart, repair the database or restore a backup."
            )

    def _halt(self, reason: str) -> None:
        self._set_unavailable(True)
        self.halt_reason = reason
        self.halted.set()

    def _queue(self, step: _QueuedWork) -> None:
        self._queued.steps.append(step)
        self._wake.set()

    async def _commit_queued(self) -> None:
        await self._let_work_gather()
        self._in_flight = batch = self._queued
        self._queued = _Batch()
        self._gathering.clear()
        batch.sealed.set()
        await self._retry_until_done(partial(self._commit, batch))
        self._in_flight = None
        for step in batch.steps:
            if step.done and not step.done.done():
                step.done.set_result(None)
        batch.committed.set()

    async def _let_work_gather(self) -> None:
        """Let lines that have already arrived join the batch, since a commit costs as much as many turns."""
        latest, quiet_passes = time.monotonic() + GATHERING_SECONDS, 0
        while quiet_passes < QUIET_PASSES and time.monotonic() < latest:
            self._wake.clear()
            await asyncio.sleep(0)
            quiet_passes = 0 if self._wake.is_set() else quiet_passes + 1

    async def _commit(self, batch: _Batch) -> None:
        failed_for_good: list[_QueuedWork] = []

        def run_steps(connection: Connection) -> None:
            for step in batch.steps:
                try:
                    step.work(connection)
                except Exception as error:
                    if is_permanent(error):
                        failed_for_good.append(step)
                    raise

        while True:
            try:
                return await self._writer.commit(run_steps)
            except Exception as error:
                if not failed_for_good:
                    raise
                _handle_refusal(batch, failed_for_good.pop(), error)

    async def _retry_until_done(self, attempt: Callable[[], Awaitable[None]]) -> None:
        slow = asyncio.get_running_loop().call_later(SLOW_SECONDS, self._set_unavailable, True)
        failures = 0
        try:
            while True:
                try:
                    await attempt()
                    break
                except (WriterSuperseded, WriteFailed):
                    raise
                except Exception as error:
                    if failures == 1:
                        log.warning("The database can't be written (%s). Play waits for it.", cause_of(error))
                        self._set_unavailable(True)
                await asyncio.sleep(RETRY_SECONDS[min(failures, len(RETRY_SECONDS) - 1)])
                failures += 1
        finally:
            slow.cancel()
        if self.unavailable:
            log.warning("The database is back.")
            self._set_unavailable(False)

    def _set_unavailable(self, unavailable: bool) -> None:
        if unavailable != self.unavailable:
            self.unavailable = unavailable
            for watcher in self._watchers:
                asyncio.get_running_loop().call_soon(
                    watcher, unavailable
                )  # So that its failure can't end the committing.


def _handle_refusal(batch: _Batch, step: _QueuedWork, error: Exception) -> None:
    """Narrow down or drop work that the database refuses, since it would block every later write."""
    at = next(at for at, other in enumerate(batch.steps) if other is step)
    if isinstance(work := step.work, _Rows) and (half := len(work.rows) // 2):
        batch.steps[at : at + 1] = (
            _QueuedWork(_Rows(work.table, rows)) for rows in (work.rows[:half], work.rows[half:])
        )
        return
    step.refusals += 1
    if step.refusals < REFUSALS_TO_GIVE_UP:
        return
    failure = WriteFailed(f"The database refuses a write ({cause_of(error)}).")
    if step.essential:
        raise failure from error
    log.error("%s It was dropped.", failure)
    del batch.steps[at]
    if step.done:
        with suppress(asyncio.InvalidStateError):  # Whoever waited for it was cancelled.
            step.done.set_exception(failure)
            step.done.exception()  # It is logged, so asyncio needn't warn that nobody looked.
