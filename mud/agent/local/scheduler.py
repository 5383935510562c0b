"""Who gets the processor: picks before prose, and prose before background work."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from enum import IntEnum

# A turn is several requests with gaps between them, which background work must not slip into.
QUIET_SECONDS = 2.0


class Lane(IntEnum):
    PICK = 0
    PROSE = 1
    BACKGROUND = 2


class Lanes:
    """Each lane runs its jobs in order. A job pauses between tokens, losing nothing, while a lane ahead has work."""

    def __init__(self, quiet_seconds: float = QUIET_SECONDS) -> None:
        self._quiet_seconds = quiet_seconds
        self._threads = {lane: ThreadPoolExecutor(1) for lane in Lane}
        self._jobs: dict[int, Lane] = {}
        self._quiet_from = 0.0
        self._changed = threading.Condition()

    def submit(self, job: int, lane: Lane, work: Callable[[], None]) -> None:
        def run() -> None:
            try:
                if self.wait_for_turn(job):
                    work()
            finally:
                self.drop(job)

        with self._changed:
            self._jobs[job] = lane
        self._threads[lane].submit(run)

    def drop(self, job: int) -> None:
        with self._changed:
            if self._jobs.pop(job, Lane.BACKGROUND) is not Lane.BACKGROUND:
                self._quiet_from = time.monotonic() + self._quiet_seconds
            self._changed.notify_all()

    def wait_for_turn(self, job: int) -> bool:
        """Returns False if the job was dropped."""
        with self._changed:
            while (lane := self._jobs.get(job)) is not None:
                if min(self._jobs.values()) < lane:
                    self._changed.wait()
                elif lane is Lane.BACKGROUND and (pause := self._quiet_from - time.monotonic()) > 0:
                    self._changed.wait(pause)
                else:
                    return True
            return False
