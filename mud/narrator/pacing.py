"""A turn's time: its one deadline, the sign of life, and giving way to the player's next command."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

from mud.agent.model import Fault, ModelError
from mud.narrator.telling import Teller

QUIET_SECONDS = 0.7
# Some models write a sentence before their call, and the player still wants the deed.
SECONDS_FOR_A_CALL = 1.0


class Pace:
    def __init__(self, seconds: float) -> None:
        self._now = asyncio.get_running_loop().time
        self.deadline = self._now() + seconds
        self.has_answered = False
        self.may_still_act = False
        self._timeout = asyncio.timeout_at(self.deadline)
        self._is_cut_short = False

    async def keep(
        self, work: Awaitable[None], teller: Teller, hurry: asyncio.Event, show_life: Callable[[], None]
    ) -> None:
        """Raises ModelError at the deadline."""
        watchers = [asyncio.create_task(watch) for watch in (self._show_life(show_life), self._give_way(teller, hurry))]
        try:
            async with self._timeout:
                await work
        except TimeoutError:
            if not self._is_cut_short:
                raise ModelError(Fault.TIMED_OUT, "the turn passed its deadline") from None
        finally:
            for watcher in watchers:
                watcher.cancel()

    @contextmanager
    def paused(self) -> Iterator[None]:
        """While the player thinks."""
        left = self.deadline - self._now()
        self.has_answered = True
        self._timeout.reschedule(None)
        yield
        self.deadline = self._now() + left
        self._timeout.reschedule(self.deadline)

    async def _show_life(self, show_life: Callable[[], None]) -> None:
        await asyncio.sleep(QUIET_SECONDS)
        if not self.has_answered:
            show_life()

    async def _give_way(self, teller: Teller, hurry: asyncio.Event) -> None:
        await hurry.wait()
        while not self._is_cut_short:
            await teller.begun.wait()
            teller.is_muted = True
            await asyncio.sleep(SECONDS_FOR_A_CALL if self.may_still_act else 0)
            self._is_cut_short = teller.begun.is_set()
        if not self._timeout.expired():
            self._timeout.reschedule(self._now())
