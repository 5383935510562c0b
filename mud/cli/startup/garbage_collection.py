"""Tunes Python's garbage collector, which stops every player for as long as it runs."""

import gc
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

# The default of 700 is fewer than one commit's turns hold, so it would promote them all.
NEW_OBJECTS_BETWEEN_COLLECTIONS = 5000
FULL_COLLECTIONS_SHARE = 0.001  # Of the time. With thousands of players, one takes a third of a second.
OLDEST = 2

_ALLOWING_FULL = NEW_OBJECTS_BETWEEN_COLLECTIONS, 1, 20
_YOUNG_ONLY = NEW_OBJECTS_BETWEEN_COLLECTIONS, 1, 2**30


@contextmanager
def collecting_sparingly() -> Iterator[None]:
    """Within the block, the longer a full collection took, the longer the next is put off."""
    began = next_full = 0.0

    def note(phase: str, collection: Mapping[str, int]) -> None:
        nonlocal began, next_full
        if phase == "start":
            began = time.thread_time()
            return
        if collection["generation"] == OLDEST:
            next_full = time.monotonic() + (time.thread_time() - began) / FULL_COLLECTIONS_SHARE
        gc.set_threshold(*(_YOUNG_ONLY if time.monotonic() < next_full else _ALLOWING_FULL))

    before = gc.get_threshold()
    gc.set_threshold(*_ALLOWING_FULL)
    gc.callbacks.append(note)
    try:
        yield
    finally:
        gc.callbacks.remove(note)
        gc.set_threshold(*before)
