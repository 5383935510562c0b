"""Timing of narrated turns: the deadline, the "thinking" notice, interruption, and the rate limit on starts."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

from mud.agent.model import Fault, ModelError
from mud.narrator.output_filter import OutputFilter

QUIET_SECONDS = 0.7
# Some models write a sentence before their call, and the player still wants the deed.
SECONDS_FOR_A_CALL = 1.0
SECONDS_BETWEEN_TURNS = 0.02  # More than a whole turn costs in CPU, so plain commands get a share of the core.


class TurnTimer:
    """One turn's deadline. It also cuts the prose short when the player types another line."""

    def __init__(self, seconds: float) -> None:
        self._now = asyncio.get_running_loop().time
        self.deadline = self._now() + seconds
        self.has_answered = False
        self.may_still_act = False
        self._timeout = asyncio.timeout_at(self.deadline)
        self._is_cut_short = False
        self._only_prose_left = asyncio.Event()

    async def run(
        self, work: Awaitable[None], output: OutputFilter, hurry: asyncio.Event, show_thinking: Callable[[], None]
    ) -> None:
        """Await `work`, calling `show_thinking` if it is slow to answer. Raises ModelError at the deadline."""
        watches = (self._show_thinking(show_thinking), self._interrupt(output, hurry), self._skip_prose(output, hurry))
        watchers = [asyncio.create_task(watch) for watch in watches]
        try:
            async with self._timeout:
                await work
        except TimeoutError:
            if not self._is_cut_short:
                raise ModelError(Fault.TIMED_OUT, "the turn passed its deadline") from None
        finally:
            for watcher in watchers:
                watcher.cancel()
            # The used one refers to this task, whose CancelledError would refer back to the turn.
            self._timeout = asyncio.timeout_at(self.deadline)

    def finish_acting(self) -> None:
        """The outcome is shown and only prose about it is left, which the player's next line need not wait for."""
        self._only_prose_left.set()

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Stop the clock while waiting for the player."""
        left = self.deadline - self._now()
        self.has_answered = True
        self._timeout.reschedule(None)
        yield
        self.deadline = self._now() + left
        self._timeout.reschedule(self.deadline)

    async def _show_thinking(self, show_thinking: Callable[[], None]) -> None:
        await asyncio.sleep(QUIET_SECONDS)
        if not self.has_answered:
            show_thinking()

    async def _interrupt(self, output: OutputFilter, hurry: asyncio.Event) -> None:
        await hurry.wait()
        while not self._is_cut_short:
            await output.begun.wait()
            output.is_muted = True
            await asyncio.sleep(SECONDS_FOR_A_CALL if self.may_still_act else 0)
            self._is_cut_short = output.begun.is_set()
        self._cut_short(output)

    async def _skip_prose(self, output: OutputFilter, hurry: asyncio.Event) -> None:
        await self._only_prose_left.wait()
        await hurry.wait()
        self._cut_short(output)

    def _cut_short(self, output: OutputFilter) -> None:
        self._is_cut_short = output.is_muted = True
        if not self._timeout.expired():
            self._timeout.reschedule(self._now())


class TurnRateLimiter:
    """Spaces out the starts of turns, since building many prompts at once would delay everyone's plain commands."""

    def __init__(self) -> None:
        self._gate = asyncio.Lock()

    async def wait(self) -> None:
        """Wait for a slot, in order of arrival. It returns at once if no turn has just started."""
        await self._gate.acquire()
        asyncio.get_running_loop().call_later(SECONDS_BETWEEN_TURNS, self._gate.release)
