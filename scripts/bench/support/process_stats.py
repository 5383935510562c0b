"""The CPU time and memory of server processes."""

from collections.abc import Sequence

import psutil


def cpu_seconds(pids: Sequence[int]) -> float:
    """User and system CPU time, over all threads of these processes."""
    return float(sum(sum(psutil.Process(pid).cpu_times()[:2]) for pid in pids))


def resident_mib(pids: Sequence[int]) -> float:
    return float(sum(psutil.Process(pid).memory_info().rss for pid in pids) / 2**20)
