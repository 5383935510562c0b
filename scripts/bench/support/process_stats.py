"""The CPU time and memory of server processes."""

import sys
import time
from collections.abc import Sequence
from contextlib import suppress

import psutil


def cpu_seconds(pids: Sequence[int]) -> float:
    """User and system CPU time, over all threads of these processes and of their children, running or ended."""
    total = 0.0
    for process in _with_children(pids):
        with suppress(psutil.NoSuchProcess, OSError):
            times = process.cpu_times()
            total += _own_cpu_seconds(process) + times.children_user + times.children_system
    return total


def resident_mib(pids: Sequence[int]) -> float:
    return float(sum(psutil.Process(pid).memory_info().rss for pid in pids) / 2**20)


def _with_children(pids: Sequence[int]) -> set[psutil.Process]:
    parents = list(map(psutil.Process, pids))
    return {*parents, *(child for parent in parents for child in parent.children(recursive=True))}


def _own_cpu_seconds(process: psutil.Process) -> float:
    if sys.platform == "linux":
        # The clock that clock_getcpuclockid(3) gives. psutil counts in steps of 10 ms, too coarse for a quiet server.
        return time.clock_gettime(~process.pid << 3 | 2)
    return float(sum(process.cpu_times()[:2]))
