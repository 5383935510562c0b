"""A SQLite connection that does a whole job in one visit to its thread."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

from sqlalchemy import Connection, Engine

# The event loop stands still for a quick job. sqlite3 gives up the GIL for each row, and beside a busy loop it would
# queue to get it back each time. Little is lost, since no answer goes out before its commit anyway.
STANDING_ASIDE_SECONDS = 0.02

T = TypeVar("T")


class ThreadedConnection:
    """It stands in for an `AsyncConnection`, which makes three visits for each statement."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._thread = ThreadPoolExecutor(1, "sqlite")
        self._connection: Connection | None = None

    async def run_sync(self, job: Callable[[Connection], T]) -> T:
        running = self._thread.submit(self._run, job)
        with suppress(TimeoutError):
            running.exception(STANDING_ASIDE_SECONDS)
        return running.result() if running.done() else await asyncio.wrap_future(running)

    async def invalidate(self) -> None:
        """Once the job in hand has ended, since a thread can't be interrupted."""
        await asyncio.get_running_loop().run_in_executor(self._thread, self._drop)

    async def close(self) -> None:
        self._thread.shutdown(wait=False)

    def _run(self, job: Callable[[Connection], T]) -> T:
        self._connection = self._connection or self._engine.connect()
        return job(self._connection)

    def _drop(self) -> None:
        if self._connection:
            self._connection.close()
