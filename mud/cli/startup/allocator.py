"""Keeps the C allocator from holding on to memory that has been freed.

glibc gives threads arenas of their own, up to eight a core, and each stays as large as it ever was. Short-lived
database connections pass through them all, so a server would keep growing with nothing leaked. Other allocators are
left alone.
"""

import asyncio
import ctypes
import platform
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

MOST_ARENAS = 2
TRIM_SECONDS = 20
_M_ARENA_MAX = -8  # From malloc.h.


@asynccontextmanager
async def returning_free_memory() -> AsyncIterator[None]:
    """Within the context, free pages go back to the system. Enter it before any thread is started."""
    if platform.libc_ver()[0] != "glibc":
        yield
        return
    libc = ctypes.CDLL(None)
    libc.mallopt(_M_ARENA_MAX, MOST_ARENAS)

    async def keep_trimming() -> None:
        while True:
            await asyncio.sleep(TRIM_SECONDS)
            await asyncio.to_thread(libc.malloc_trim, ctypes.c_size_t(0))

    trimming = asyncio.create_task(keep_trimming())
    try:
        yield
    finally:
        trimming.cancel()
