"""Wakes the engine when its next timer is due, and never otherwise."""

import asyncio
from collections.abc import Callable

from mud.engine.engine import GameEngine

# Re-arming costs more than a turn, so a wake-up that is already about right is left alone.
TOLERANCE_SECONDS = 0.005


class Timers:
    def __init__(self, engine: GameEngine, publish: Callable[..., None]) -> None:
        self._engine = engine
        self._publish = publish
        self._loop = asyncio.get_running_loop()
        self._alarm: asyncio.TimerHandle | None = None
        self._due = 0.0
        self._is_held = False

    def arm(self) -> None:
        """Call after any turn, which may have set a timer."""
        seconds = None if self._is_held else self._engine.seconds_until_due()
        if seconds is None:
            return
        due = self._loop.time() + seconds
        if self._alarm is None or due < self._due - TOLERANCE_SECONDS:
            self._disarm()
            self._alarm, self._due = self._loop.call_at(due, self._ring), due

    def hold(self, is_held: bool) -> None:
        self._is_held = is_held
        self._disarm()
        self.arm()

    def _ring(self) -> None:
        self._alarm = None
        self._publish(*self._engine.run_due())
        self.arm()

    def _disarm(self) -> None:
        if self._alarm:
            self._alarm.cancel()
            self._alarm = None
