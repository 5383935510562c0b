"""Runs one owner's model work in the background, and only when asked to."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from memory.contents import Contents
from memory.log import Log
from memory.model import Model
from memory.reflection.extraction import extract
from memory.reflection.summaries import compact, summarise

BATCH_TOKENS = 1200
_BATCHES_A_TURN = 2
_MOST_SETBACKS = 4

logger = logging.getLogger(__name__)


@dataclass(slots=True)
class _Job:
    step: Callable[[int], Awaitable[bool | None]]
    setbacks: int = 0
    turns_to_rest: int = 0

    async def run(self) -> None:
        """After a failure, wait for more turns and send less, in case the batch itself was the trouble."""
        if self.turns_to_rest:
            self.turns_to_rest -= 1
            return
        for _ in range(_BATCHES_A_TURN):
            try:
                worked = await self.step(BATCH_TOKENS >> max(self.setbacks - 1, 0))
            except Exception:
                logger.exception("Background work on a memory failed.")
                worked = False
            if worked is None:
                return
            if not worked:
                self.turns_to_rest = 2**self.setbacks - 1
                self.setbacks = min(self.setbacks + 1, _MOST_SETBACKS)
                return
            self.setbacks = 0


class Reflection:
    def __init__(self, log: Log, contents: Contents, model: Model, turns_per_extraction: int) -> None:
        self._jobs = [
            _Job(lambda tokens: summarise(log, contents, model, tokens)),
            _Job(lambda _: compact(log, contents, model)),
            _Job(lambda tokens: extract(log, contents, model, tokens, turns_per_extraction)),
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
