import asyncio
import gc
import math
import sys
import weakref

import pytest

from mud.cli.startup import garbage_collection
from mud.cli.startup.garbage_collection import collecting_sparingly


def collections_while_growing():
    """How many collections of each generation it takes to treble the heap."""
    before = [generation["collections"] for generation in gc.get_stats()]
    kept = [[] for _ in range(max(500_000, 2 * len(gc.get_objects())))]
    del kept
    return [generation["collections"] - earlier for generation, earlier in zip(gc.get_stats(), before, strict=True)]


@pytest.mark.skipif(sys.version_info >= (3, 14), reason="its collector is incremental")
@pytest.mark.parametrize(("share", "is_put_off"), [(1e-9, True), (math.inf, False)])
async def test_a_full_collection_puts_off_the_next_but_not_the_young_ones(monkeypatch, share, is_put_off):
    monkeypatch.setattr(garbage_collection, "FULL_COLLECTIONS_SHARE", share)
    thresholds = gc.get_threshold()
    with collecting_sparingly():
        gc.collect()
        young, _middle, full = collections_while_growing()
    assert young > 0
    assert (full == 0) == is_put_off
    assert gc.get_threshold() == thresholds


class Cycle:
    def __init__(self):
        self.me = self


async def test_after_a_slow_collection_cycles_of_any_age_are_freed_though_nothing_is_allocated(monkeypatch):
    monkeypatch.setattr(garbage_collection, "YOUNG_COLLECTION_SECONDS", 0)
    monkeypatch.setattr(garbage_collection, "SHORTEST_GAP", 0.001)
    freed, old = asyncio.Event(), Cycle()
    weakref.finalize(old, freed.set)
    gc.collect()
    with collecting_sparingly():
        del old
        gc.collect(0)
        await asyncio.wait_for(freed.wait(), 30)
