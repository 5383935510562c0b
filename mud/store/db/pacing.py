"""Spreads background work over many passes of the event loop."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable
from typing import TypeVar

WORK_SECONDS = 0.001
# A real sleep, since a player's line needs several passes of the loop, and the thread that commits needs the GIL.
REST_SECONDS = 0.001

T = TypeVar("T")


async def paced(items: Iterable[T]) -> AsyncIterator[T]:
    """The items, with a rest whenever making and using them has taken WORK_SECONDS."""
    rest_at = time.perf_counter() + WORK_SECONDS
    for item in items:
        yield item
        if time.perf_counter() >= rest_at:
            await asyncio.sleep(REST_SECONDS)
            rest_at = time.perf_counter() + WORK_SECONDS
