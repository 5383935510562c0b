"""Shares the model between jobs, a pass at a time: picks, then prose, then reading ahead, then background work."""

import threading
import time
from collections.abc import Iterator
from enum import IntEnum

# A turn is several requests with gaps between them, which background work must not slip into.
QUIET_SECONDS = 2.0


class Lane(IntEnum):
    """A job's priority. The lowest number goes first."""

    PICK = 0
    PROSE = 1
    READ_AHEAD = 2
    BACKGROUND = 3


class Scheduler:
    """A job is an iterator that does a little work at each step. Within a lane, the oldest job goes first."""

    def __init__(self, quiet_seconds: float = QUIET_SECONDS) -> None:
        self._quiet_seconds = quiet_seconds
        self._jobs: dict[int, tuple[Lane, Iterator[None]]] = {}
        self._quiet_from = 0.0
        self._changed = threading.Condition()

    def submit(self, job: int, lane: Lane, steps: Iterator[None]) -> None:
        with self._changed:
            self._jobs[job] = lane, steps
            self._changed.notify()

    def drop(self, job: int) -> None:
        with self._changed:
            if job in self._jobs and self._jobs.pop(job)[0] <= Lane.PROSE:
                self._quiet_from = time.monotonic() + self._quiet_seconds
            self._changed.notify()

    def run_step(self) -> None:
        """Wait for a job whose turn it is, and run one step of it."""
        job, steps = self._next_job()
        try:
            next(steps)
        except StopIteration:
            self.drop(job)

    def _next_job(self) -> tuple[int, Iterator[None]]:
        with self._changed:
            while True:
                self._changed.wait_for(lambda: self._jobs)
                job, (lane, steps) = min(self._jobs.items(), key=lambda entry: entry[1][0])
                if lane is not Lane.BACKGROUND or (pause := self._quiet_from - time.monotonic()) <= 0:
                    return job, steps
                self._changed.wait(pause)
