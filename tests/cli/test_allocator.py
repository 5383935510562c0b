import platform
import subprocess
import sys

import pytest

from mud.cli.startup.allocator import MOST_ARENAS

pytestmark = pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc's allocator is set")

EIGHT_THREADS = """
import asyncio, ctypes, threading
from mud.cli.startup.allocator import returning_free_memory

def allocate(together):
    held = bytearray(50_000)
    together.wait()

async def main():
    async with returning_free_memory():
        together = threading.Barrier(9)
        for _ in range(8):
            threading.Thread(target=allocate, args=[together]).start()
        together.wait()
        ctypes.CDLL(None).malloc_stats()

asyncio.run(main())
"""


def test_threads_share_a_few_arenas():
    stats = subprocess.run([sys.executable, "-c", EIGHT_THREADS], capture_output=True, text=True, check=True).stderr
    assert stats.count("Arena ") == MOST_ARENAS
