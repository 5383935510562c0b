"""Runs CPU-bound work on a thread without delaying players' turns."""

import asyncio
import gc
import sys
import threading
from collections.abc import Callable
from typing import TypeVar

SWITCH_SECONDS = 0.0002

Result = TypeVar("Result")


class _FavourTheLoop:
    """Tunes the interpreter for as long as any job runs. Jobs overlap, and end in any order."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._jobs = 0

    def __enter__(self) -> None:
        with self._lock:
            self._jobs += 1
            if self._jobs == 1:
                self._interval, self._was_collecting = sys.getswitchinterval(), gc.isenabled()
                # A turn gives up the GIL at each of its system calls, and by default waits 5 ms to get it back.
                sys.setswitchinterval(SWITCH_SECONDS)
                gc.disable()  # The work's temporary objects would trigger a full collection, which stops every thread.

    def __exit__(self, *_error: object) -> None:
        with self._lock:
            self._jobs -= 1
            if not self._jobs:
                sys.setswitchinterval(self._interval)
                if self._was_collecting:
                    gc.enable()


_favouring_the_loop = _FavourTheLoop()


async def run_in_background(work: Callable[[], Result]) -> Result:
    """Run `work` on a thread and return its result.

    If the caller is cancelled, this still waits for the work to end, so that two jobs never use the world cache at
    once.
    """

    def job() -> Result:
        with _favouring_the_loop:  # On the thread, where no cancellation can skip its end.
            return work()

    future = asyncio.get_running_loop().run_in_executor(None, job)
    try:
        return await asyncio.shield(future)
    finally:
        await asyncio.wait([future])
