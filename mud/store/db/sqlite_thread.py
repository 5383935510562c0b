"""A SQLite connection on a thread of its own, for commits."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from sqlalchemy import Connection, Engine, event

# The event loop blocks while a job's statements run. sqlite3 gives up the GIL for each row, and beside a busy loop it
# would queue to get it back each time. The commit itself needs no GIL, so play goes on while the disk syncs.
BLOCKING_SECONDS = 0.02

T = TypeVar("T")


class ThreadedConnection:
    """Replaces `AsyncConnection`, switching threads once for a whole job rather than three times a statement."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._thread = ThreadPoolExecutor(1, "sqlite")
        self._connection: Connection | None = None
        self._statements_done = threading.Event()

    async def run_sync(self, job: Callable[[Connection], T]) -> T:
        self._statements_done = statements_done = threading.Event()
        running = self._thread.submit(self._run, job)
        running.add_done_callback(lambda _running: statements_done.set())
        statements_done.wait(BLOCKING_SECONDS)
        return running.result() if running.done() else await asyncio.wrap_future(running)

    async def invalidate(self) -> None:
        """Close the connection once the running job has ended, since a thread can't be interrupted."""
        await asyncio.get_running_loop().run_in_executor(self._thread, self._drop)

    async def close(self) -> None:
        self._thread.shutdown(wait=False)

    def _run(self, job: Callable[[Connection], T]) -> T:
        if self._connection is None:
            self._connection = self._engine.connect()
            event.listen(self._connection, "commit", lambda _connection: self._statements_done.set())
        return job(self._connection)

    def _drop(self) -> None:
        if self._connection:
            self._connection.close()
