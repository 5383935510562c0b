"""What kind of machine this is. The installer asks too, so this needs no library."""

import os
import platform
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

CONTAINER_MEMORY_LIMIT = Path("/sys/fs/cgroup/memory.max")
# The oldest glibc or macOS for which both PyTorch and OpenVINO publish wheels.
OLDEST_SYSTEMS = {
    ("Linux", "x86_64"): (2, 28),
    ("Linux", "aarch64"): (2, 35),
    ("Darwin", "arm64"): (11, 0),
}


def why_unsupported() -> str | None:
    """A sentence on why the embedded model can't be installed on this platform, or None if it can."""
    system, processor = platform.system(), platform.machine()
    oldest = OLDEST_SYSTEMS.get((system, processor))
    if oldest is None or sys.maxsize < 2**32:
        needs = "64-bit Python on Linux (x86-64 or ARM) or on a Mac with Apple silicon"
        found = f"{'macOS' if system == 'Darwin' else system} on {processor}"
    else:
        wanted = "macOS" if system == "Darwin" else "glibc"
        name, version = ("macOS", platform.mac_ver()[0]) if system == "Darwin" else platform.libc_ver()
        if name == wanted and (*(int(part) for part in version.split(".") if part.isdigit()), 0) >= oldest:
            return None
        needs = f"{wanted} {oldest[0]}.{oldest[1]} or newer"
        found = f"{name} {version}" if name == wanted else "a Linux without glibc, such as Alpine"
    return f"This machine can't run the embedded model, which needs {needs}. This is {found}."


def has_nvidia_gpu() -> bool:
    try:
        listed = subprocess.run(["nvidia-smi", "--list-gpus"], capture_output=True, timeout=20, check=True)
    except (OSError, subprocess.SubprocessError):
        return False
    return listed.stdout.startswith(b"GPU")


def total_memory() -> int:
    """The machine's, or its container's limit if that is lower."""
    total = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    with suppress(OSError, ValueError):  # No such file, or "max".
        return min(total, int(CONTAINER_MEMORY_LIMIT.read_text()))
    return total


def size_in_words(size: float) -> str:
    return f"{size / 1e9:.1f} GB" if size >= 1e9 else f"{size / 1e6:.0f} MB"
