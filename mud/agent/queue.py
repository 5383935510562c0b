"""Limits concurrent model requests, with a fair queue for each payer and lower priority for background work.

Background work starts only while half of the slots are free. If a player needs its slot, it is stopped and run again
later.
"""

import asyncio
from collections import deque
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass, field

from mud.agent.model import Fault, Model, ModelError, ModelWrapper, Priority, Reply, Request

LONGEST_QUEUE = 1_000


@dataclass(eq=False)
class _Ticket:
    """One request's place in the queue."""

    called: asyncio.Event = field(default_factory=asyncio.Event)
    work: asyncio.Task[list[str | Reply]] | None = None  # Background work, which can be stopped and begun again.


class QueuedModel(ModelWrapper):
    """Serves payers round-robin. A background request is cancelled, and restarted later, when a player is waiting."""

    def __init__(self, inner: Model, concurrency: int) -> None:
        super().__init__(inner)
        self._concurrency = concurrency
        self._running: list[_Ticket] = []
        # A line for each payer. The first line is served, and then goes to the back.
        self._lines: dict[Priority, dict[str, deque[_Ticket]]] = {priority: {} for priority in Priority}

    async def stream(self, request: Request) -> AsyncGenerator[str | Reply, None]:
        if request.priority is Priority.BACKGROUND:
            for chunk in await self._in_the_background(request):
                yield chunk
            return
        async with self._slot(request), aclosing(self._inner.stream(request)) as chunks:
            async for chunk in chunks:
                yield chunk

    async def _in_the_background(self, request: Request) -> list[str | Reply]:
        while True:
            async with self._slot(request) as ticket:
                ticket.work = work = asyncio.create_task(self._collect(request))
                self._admit_next()  # A player may have come since this ticket was called.
                try:
                    await asyncio.wait([work])
                finally:
                    work.cancel()
            if not work.cancelled():
                return work.result()

    async def _collect(self, request: Request) -> list[str | Reply]:
        return [chunk async for chunk in self._inner.stream(request)]

    @asynccontextmanager
    async def _slot(self, request: Request) -> AsyncIterator[_Ticket]:
        if self._waiting(request.priority) >= LONGEST_QUEUE:
            raise ModelError(Fault.QUEUE_FULL, f"{LONGEST_QUEUE} requests are waiting")
        ticket, lines, payer = _Ticket(), self._lines[request.priority], request.payer.name
        lines.setdefault(payer, deque()).append(ticket)
        try:
            self._admit_next()
            await ticket.called.wait()
            yield ticket
        finally:
            if ticket.called.is_set():
                self._running.remove(ticket)
            else:
                lines[payer].remove(ticket)
                if not lines[payer]:
                    del lines[payer]
            self._admit_next()

    def _waiting(self, priority: Priority) -> int:
        return sum(map(len, self._lines[priority].values()))

    def _admit_next(self) -> None:
        self._admit_from(Priority.FOREGROUND, self._concurrency)
        # Background work leaves half of the slots free, so that it seldom has to be stopped.
        self._admit_from(Priority.BACKGROUND, max(1, self._concurrency // 2))
        if background := [ticket.work for ticket in self._running if ticket.work]:
            for work in background[::-1][: self._waiting(Priority.FOREGROUND)]:
                if not work.cancelling():
                    work.cancel()

    def _admit_from(self, priority: Priority, most_running: int) -> None:
        lines = self._lines[priority]
        while lines and len(self._running) < most_running:
            payer = next(iter(lines))
            line = lines.pop(payer)
            ticket = line.popleft()
            if line:
                lines[payer] = line
            self._running.append(ticket)
            ticket.called.set()
