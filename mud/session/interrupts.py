"""Interrupts: the few lines, such as /stop and chat, that run while the narrator is working on an earlier one."""

import asyncio
import enum
from collections import deque
from collections.abc import Awaitable, Callable


class Interrupts(enum.Enum):
    """When a line may run without waiting for the narrator."""

    NEVER = enum.auto()
    WHEN_NOTHING_QUEUED = enum.auto()
    ALWAYS = enum.auto()


class InterruptQueue:
    """Runs one session's interrupts in order, in a task of their own."""

    __slots__ = ("_running", "lines")

    def __init__(self) -> None:
        self.lines: deque[str] = deque()
        self._running: asyncio.Task[None] | None = None

    def put(self, line: str, answer: Callable[[str], Awaitable[None]]) -> None:
        """Queue a line. `answer` is held only while lines run, since it refers back to the session."""
        self.lines.append(line)
        if self._running is None:
            self._running = asyncio.create_task(self._run(answer))

    @property
    def is_running(self) -> bool:
        return self._running is not None

    async def cleared(self) -> None:
        """Wait until every queued interrupt has run."""
        if self._running:
            await asyncio.wait([self._running])

    async def _run(self, answer: Callable[[str], Awaitable[None]]) -> None:
        try:
            while self.lines:
                await answer(self.lines.popleft())
        finally:
            self._running = None
