"""Tunes Python's garbage collector, which stops every player for as long as it runs."""

import asyncio
import gc
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress

# The default of 700 is fewer than one commit's turns hold, so it would promote them all.
NEW_OBJECTS_BETWEEN_COLLECTIONS = 5000
FULL_COLLECTIONS_SHARE = 0.001  # Of the time. With thousands of players, one takes a third of a second.
YOUNG_COLLECTION_SECONDS = 0.004
SHORTEST_GAP, LONGEST_GAP = 0.1, 5  # Seconds until a timed collection. Past the longest, none is needed.
MIDDLE, OLDEST = 1, 2
MIDDLE_COLLECTIONS_BETWEEN_FULL = 20

_ALLOWING_FULL = NEW_OBJECTS_BETWEEN_COLLECTIONS, 1, MIDDLE_COLLECTIONS_BETWEEN_FULL
_YOUNG_ONLY = NEW_OBJECTS_BETWEEN_COLLECTIONS, 1, 2**30


class _Pacer:
    """Puts off full collections, and brings young ones forward.

    Python counts objects made less objects freed. On a busy server each line replaces those of the player's last, so
    the count hardly moves while the young generation grows with the number of players.
    """

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._began = self._next_full = 0.0
        self._last_young = time.monotonic()
        self._alarm: asyncio.TimerHandle | None = None
        self._has_stopped = False

    def note(self, phase: str, collection: Mapping[str, int]) -> None:
        """The collector's callback, which may run on any thread."""
        if phase == "start":
            self._began = time.thread_time()
            return
        now, took = time.monotonic(), max(time.thread_time() - self._began, 1e-6)
        gap = LONGEST_GAP / 2
        if collection["generation"] == OLDEST:
            self._next_full = now + took / FULL_COLLECTIONS_SHARE
        else:
            gap = max(SHORTEST_GAP, (now - self._last_young) * YOUNG_COLLECTION_SECONDS / took)
        self._last_young = now
        gc.set_threshold(*(_YOUNG_ONLY if now < self._next_full else _ALLOWING_FULL))
        with suppress(RuntimeError):  # The loop has closed.
            self._loop.call_soon_threadsafe(self._collect_after, gap)

    def stop(self) -> None:
        self._has_stopped = True
        self._collect_after(LONGEST_GAP)

    def _collect_after(self, seconds: float) -> None:
        if self._alarm:
            self._alarm.cancel()
        is_needed = seconds < LONGEST_GAP and not self._has_stopped
        self._alarm = self._loop.call_later(seconds, self._collect) if is_needed else None

    def _collect(self) -> None:
        if gc.isenabled():
            # Timed collections keep Python from starting any, so full ones must be started here too.
            is_full_due = time.monotonic() >= self._next_full and gc.get_count()[2] > MIDDLE_COLLECTIONS_BETWEEN_FULL
            gc.collect(OLDEST if is_full_due else MIDDLE)


@contextmanager
def collecting_sparingly() -> Iterator[None]:
    """Within the block, collections are kept short, or else rare. It needs a running event loop."""
    pacer, before = _Pacer(), gc.get_threshold()
    gc.set_threshold(*_ALLOWING_FULL)
    gc.callbacks.append(pacer.note)
    try:
        yield
    finally:
        gc.callbacks.remove(pacer.note)
        pacer.stop()
        gc.set_threshold(*before)
