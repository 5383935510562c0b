"""The one path by which a finished turn reaches the database and the players, and the timers that it may set."""

import asyncio
from collections.abc import Callable, Mapping

from mud.engine.core.outcomes import Outcome
from mud.engine.engine import GameEngine
from mud.session.hooks import Hooks
from mud.session.player import Player
from mud.store import GameStore

# Re-arming costs more than a turn, so a wake-up that is already about right is left alone.
TOLERANCE_SECONDS = 0.005


class Publisher:
    """Journals finished turns, queues their text for the players concerned, and notifies subscribers."""

    def __init__(self, engine: GameEngine, store: GameStore, players: Mapping[str, Player], hooks: Hooks) -> None:
        self.timers = TimerScheduler(engine, self.publish)
        self._journal = store.journal
        self._players = players
        self._subscribers = hooks.turn_published

    def publish(self, *outcomes: Outcome, logged_by: str = "") -> None:
        """Players see their lines once the turns are committed. `logged_by` is a character whose log gets theirs."""
        for outcome in outcomes:
            if outcome.record:
                self._journal.record(outcome.record)
            for character, lines in outcome.told.items():
                if player := self._players.get(character):
                    player.tell(*lines, is_aside=character != logged_by)
        # A second loop, so that a subscriber's exception can't keep a turn that happened out of the journal.
        for outcome in outcomes:
            for subscriber in self._subscribers:
                subscriber(outcome)
        self.timers.arm()


class TimerScheduler:
    """Wakes the engine when its next timer is due, and never otherwise."""

    def __init__(self, engine: GameEngine, publish: Callable[..., None]) -> None:
        self._engine = engine
        self._publish = publish
        self._loop = asyncio.get_running_loop()
        self._handle: asyncio.TimerHandle | None = None
        self._due = 0.0
        self._is_paused = False

    def arm(self) -> None:
        """Call after any turn, which may have set a timer."""
        seconds = None if self._is_paused else self._engine.seconds_until_due()
        if seconds is None:
            return
        due = self._loop.time() + seconds
        if self._handle is None or due < self._due - TOLERANCE_SECONDS:
            self._disarm()
            self._handle, self._due = self._loop.call_at(due, self._run_due), due

    def set_paused(self, is_paused: bool) -> None:
        self._is_paused = is_paused
        self._disarm()
        self.arm()

    def _run_due(self) -> None:
        self._handle = None
        self._publish(*self._engine.run_due())
        self.arm()

    def _disarm(self) -> None:
        if self._handle:
            self._handle.cancel()
            self._handle = None
