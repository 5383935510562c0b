"""Whether this machine has room for a model."""

import shutil
from pathlib import Path

import psutil

from mud.agent.local.child import CannotStartError

# Working memory and cached prompts, on top of the weights. Converting needs less than running.
MEMORY_PER_WEIGHT_BYTE = 2.4


def size_in_words(size: float) -> str:
    return f"{size / 1e9:.1f} GB" if size >= 1e9 else f"{size / 1e6:.0f} MB"


def check_disk(folder: Path, needed: int) -> None:
    free = shutil.disk_usage(folder).free
    if free < needed:
        raise CannotStartError(
            f"it needs {size_in_words(needed)} of disk in {folder}, and {size_in_words(free)} is free. "
            "Make room, or set --local-cache"
        )


def check_memory(converted_size: int) -> None:
    needed = converted_size * MEMORY_PER_WEIGHT_BYTE
    free = psutil.virtual_memory().available
    if free < needed:
        raise CannotStartError(
            f"it needs {size_in_words(needed)} of memory, and {size_in_words(free)} is free. "
            "Close other programs, or name a smaller model with --local-model",
            passing=True,
        )
