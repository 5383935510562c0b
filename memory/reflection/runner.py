"""Runs summarising, compaction and fact extraction as a background task."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from memory.contents import LogContents
from memory.log import Log
from memory.model import Model
from memory.reflection.extraction import extract
from memory.reflection.summaries import compact, summarise

BATCH_TOKENS = 1200
_BATCHES_PER_TURN = 2
_MAX_FAILURES = 4

logger = logging.getLogger(__name__)


@dataclass(slots=True)
class _RetryingJob:
    """One kind of background work, with exponential backoff counted in turns."""

    step: Callable[[int], Awaitable[bool | None]]
    failures: int = 0
    turns_to_skip: int = 0

    async def run(self) -> None:
        """Do the batches that are due.

        After a failure, skip some turns and send smaller batches, in case their size caused it.
        """
        if self.turns_to_skip:
            self.turns_to_skip -= 1
            return
        for _ in range(_BATCHES_PER_TURN):
            try:
                worked = await self.step(BATCH_TOKENS >> max(self.failures - 1, 0))
            except Exception:
                logger.exception("Background work on a memory failed.")
                worked = False
            if worked is None:
                return
            if not worked:
                self.turns_to_skip = 2**self.failures - 1
                self.failures = min(self.failures + 1, _MAX_FAILURES)
                return
            self.failures = 0


class ReflectionRunner:
    """Runs one owner's background model calls, one at a time, and only after `request`."""

    def __init__(self, log: Log, contents: LogContents, model: Model, turns_per_extraction: int) -> None:
        self._jobs = [
            _RetryingJob(lambda tokens: summarise(log, contents, model, tokens)),
            _RetryingJob(lambda _: compact(log, contents, model)),
            _RetryingJob(lambda tokens: extract(log, contents, model, tokens, turns_per_extraction)),
        ]
        self._wanted = False
        self.task: asyncio.Task[None] | None = None

    def request(self) -> None:
        self._wanted = True
        if self.task is None or self.task.done():
            self.task = asyncio.create_task(self._run())

    async def _run(self) -> None:
        while self._wanted:
            self._wanted = False
            for job in self._jobs:
                await job.run()
