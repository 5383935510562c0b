"""A SQLite connection on a thread of its own, for commits."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, TypeVar

from sqlalchemy import Connection, Engine

T = TypeVar("T")


class ThreadedConnection:
    """Replaces `AsyncConnection`, switching threads once for a whole job rather than three times a statement.

    It has a bare thread, since an executor's futures and locks would cost as much as appending to the log does.
    """

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._connection: Connection | None = None
        self._loop = asyncio.get_running_loop()
        self._jobs: SimpleQueue[tuple[Callable[[], Any], asyncio.Future[Any]] | None] = SimpleQueue()
        threading.Thread(target=self._serve, name="sqlite", daemon=True).start()

    def run_sync(self, job: Callable[[Connection], T]) -> asyncio.Future[T]:
        return self._submit(lambda: job(self._connection or self._connect()))

    async def invalidate(self) -> None:
        """Close the connection once the running job has ended, since a thread can't be interrupted."""
        await self._submit(self._disconnect)

    async def close(self) -> None:
        self._jobs.put(None)

    def _connect(self) -> Connection:
        self._connection = self._engine.connect()
        return self._connection

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()

    def _submit(self, job: Callable[[], T]) -> asyncio.Future[T]:
        done = self._loop.create_future()
        self._jobs.put((job, done))
        return done

    def _serve(self) -> None:
        while queued := self._jobs.get():
            self._run(*queued)
            del queued  # It would keep a whole batch alive until the next job.

    def _run(self, job: Callable[[], T], done: asyncio.Future[T]) -> None:
        result, error = None, None
        try:
            result = job()
        except Exception as raised:
            error = raised
        with suppress(RuntimeError):  # The loop has closed.
            self._loop.call_soon_threadsafe(_settle, done, result, error)


def _settle(done: asyncio.Future[Any], result: object, error: Exception | None) -> None:
    if done.cancelled():
        return
    if error:
        done.set_exception(error)
    else:
        done.set_result(result)
