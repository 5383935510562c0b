"""Interrupts: the few lines, such as /stop and chat, that run while the narrator is working on an earlier one."""

import asyncio
import enum
from collections import deque
from collections.abc import Awaitable, Callable

from mud.session.player import Player


class Interrupts(enum.Enum):
    """When a line may run without waiting for the narrator."""

    NEVER = enum.auto()
    WHEN_NOTHING_QUEUED = enum.auto()
    ALWAYS = enum.auto()


class InterruptQueue:
    """Runs one session's interrupts in order, in a task of their own."""

    __slots__ = ("_answer", "_running", "lines")

    def __init__(self, answer: Callable[[Player, str], Awaitable[None]]) -> None:
        self.lines: deque[str] = deque()
        self._answer = answer
        self._running: asyncio.Task[None] | None = None

    def put(self, player: Player, line: str) -> None:
        self.lines.append(line)
        if self._running is None:
            self._running = asyncio.create_task(self._run(player))

    @property
    def is_running(self) -> bool:
        return self._running is not None

    async def cleared(self) -> None:
        """Wait until every queued interrupt has run."""
        if self._running:
            await asyncio.wait([self._running])

    async def _run(self, player: Player) -> None:
        try:
            while self.lines:
                await self._answer(player, self.lines.popleft())
        finally:
            self._running = None
