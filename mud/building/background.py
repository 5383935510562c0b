"""Running plain Python beside the event loop without slowing players' turns."""

import asyncio
import gc
import sys
from collections.abc import Callable
from typing import TypeVar

SWITCH_SECONDS = 0.0002

Result = TypeVar("Result")


async def run_in_background(work: Callable[[], Result]) -> Result:
    """On a thread. It is seen through even if the caller is cancelled, so that no two ever share a file cache."""
    # A turn gives up the GIL at each of its many system calls, and by default waits 5 ms to get it back from a thread.
    usual = sys.getswitchinterval()
    is_outermost = usual > SWITCH_SECONDS * 2
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.disable()  # The work's passing objects would bring on a full collection, which stops every thread.
    running = asyncio.get_running_loop().run_in_executor(None, work)
    try:
        return await asyncio.shield(running)
    finally:
        await asyncio.wait([running])
        if is_outermost:
            sys.setswitchinterval(usual)
            gc.enable()
