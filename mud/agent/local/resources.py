"""This machine's disk, memory and cores, and whether they are enough for a model."""

import os
import shutil
import sys
from pathlib import Path

import psutil

from mud.agent.local.child import CannotStartError
from mud.agent.local.machine import size_in_words, total_memory

MOST_THREADS = 8  # Writing is bound by memory bandwidth, which a few cores use up.
WORKING_MEMORY = 1_000_000_000  # The libraries and cached prompts, on top of the weights.


def check_disk(folder: Path, needed: int) -> None:
    free = shutil.disk_usage(folder).free
    if free < needed:
        raise CannotStartError(
            f"it needs {size_in_words(needed)} of disk in {folder}, and {size_in_words(free)} is free. "
            "Make room, or set --local-cache"
        )


def check_memory(weights_size: int) -> None:
    needed = weights_size + min(weights_size, WORKING_MEMORY)
    free = min(psutil.virtual_memory().available, total_memory())
    if free < needed:
        raise CannotStartError(
            f"it needs {size_in_words(needed)} of memory, and {size_in_words(free)} is free. "
            "Close other programs, or name a smaller model with --local-model",
            passing=True,
        )


def usable_cores() -> int:
    allowed = len(os.sched_getaffinity(0)) if sys.platform == "linux" else MOST_THREADS
    return min(psutil.cpu_count(logical=False) or allowed, allowed, MOST_THREADS)
