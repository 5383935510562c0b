"""Runs CPU-bound work on a thread without delaying players' turns."""

import asyncio
import gc
import sys
from collections.abc import Callable
from typing import TypeVar

SWITCH_SECONDS = 0.0002

Result = TypeVar("Result")


async def run_in_background(work: Callable[[], Result]) -> Result:
    """Run `work` on a thread and return its result.

    If the caller is cancelled, this still waits for the work to end, so that two jobs never use the world cache at
    once.
    """
    # A turn gives up the GIL at each of its many system calls, and by default waits 5 ms to get it back from a thread.
    old_interval = sys.getswitchinterval()
    is_outermost = old_interval > SWITCH_SECONDS * 2
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.disable()  # The work's temporary objects would trigger a full collection, which stops every thread.
    future = asyncio.get_running_loop().run_in_executor(None, work)
    try:
        return await asyncio.shield(future)
    finally:
        await asyncio.wait([future])
        if is_outermost:
            sys.setswitchinterval(old_interval)
            gc.enable()
