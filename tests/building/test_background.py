import asyncio
import gc
import sys
import threading

import pytest

from mud.building.background import run_in_background
from tests.support.browsers import until


@pytest.fixture(autouse=True)
def interval_is_restored():
    before = sys.getswitchinterval()
    yield
    assert sys.getswitchinterval() == pytest.approx(before, rel=0.01)


async def started():
    """A running job's task, and the event that ends its work."""
    begun, ended = threading.Event(), threading.Event()
    task = asyncio.create_task(run_in_background(lambda: (begun.set(), ended.wait(20))))
    await until(begun.is_set)
    return task, ended


@pytest.mark.parametrize("order", [list, reversed])
async def test_the_collector_is_off_until_the_last_of_two_jobs_ends(order):
    for task, ended in order([await started(), await started()]):
        assert not gc.isenabled()
        ended.set()
        await task
    assert gc.isenabled()


async def test_the_collector_comes_back_after_a_job_that_is_cancelled_twice():
    task, ended = await started()
    for _ in range(2):
        task.cancel()
        await asyncio.sleep(0)
    await asyncio.wait([task])
    ended.set()
    await until(gc.isenabled)


async def test_the_collector_comes_back_after_a_job_that_fails():
    with pytest.raises(ZeroDivisionError):
        await run_in_background(lambda: 1 / 0)
    assert gc.isenabled()
