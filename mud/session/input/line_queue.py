"""The queue of one client's typed lines."""

import asyncio
from collections import deque


class LineQueue:
    """A queue that can be ended. It is lighter than `asyncio.Queue`, since every connection has one."""

    __slots__ = ("_arrival", "has_ended", "lines")

    def __init__(self) -> None:
        self.lines: deque[str] = deque()
        self.has_ended = False
        self._arrival: asyncio.Future[None] | None = None

    def put(self, line: str) -> None:
        if not self.has_ended:
            self.lines.append(line)
            self._wake()

    def end(self) -> None:
        """Accept no more lines. Those already queued can still be taken."""
        self.has_ended = True
        self._wake()

    def arrival(self) -> asyncio.Future[None]:
        """A future that is done when the next line is put, or the queue is ended."""
        self._arrival = asyncio.get_running_loop().create_future()
        return self._arrival

    def _wake(self) -> None:
        if self._arrival and not self._arrival.done():
            self._arrival.set_result(None)
