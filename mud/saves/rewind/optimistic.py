"""Optimistic concurrency for a rewind: it is planned while others play, and planned again if they get in its way."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from mud.engine.core.keys import PLACE
from mud.engine.core.outcomes import TurnRecord
from mud.engine.engine import GameEngine
from mud.saves.rewind.changes_since import ChangesSince
from mud.store.journal.entries import JournalEntry, touches_in, turn_owner
from mud.store.journal.recorder import Journal

T = TypeVar("T")

ENTRIES_BETWEEN_PAUSES = 150  # About half a millisecond's work.
OPTIMISTIC_ATTEMPTS = 4  # The next one never pauses, so that a busy world can't starve a load.


class _Conflict(Exception):
    """Something that a plan rests on has changed."""


class Attempt:
    """One try at a plan. The planner may read the state of the changes' keys, and of the places that it lists here."""

    def __init__(self, engine: GameEngine, changes: ChangesSince, *, may_pause: bool) -> None:
        self.places_read: set[str] = set()
        self._engine = engine
        self._world = engine.world
        self._changes = changes
        self.may_pause = may_pause
        self._has_conflict = False
        self._steps = 0

    def step(self) -> bool:
        """Count an entry as dealt with, and say whether it is time to pause."""
        self._steps += 1
        return self.may_pause and self._steps % ENTRIES_BETWEEN_PAUSES == 0

    async def pause(self) -> None:
        """Let others play. It returns only if all that has been read so far is still true."""
        await asyncio.sleep(0)
        if self._has_conflict or self._engine.world is not self._world:
            raise _Conflict

    def notice(self, record: TurnRecord, _entries: Sequence[JournalEntry]) -> None:
        keys = self._changes.keys
        self._has_conflict = (
            self._has_conflict
            or turn_owner(record) == self._changes.character
            or any(key in keys or (key[0] == PLACE.name and key[1] in self.places_read) for key in record.changes)
            or any(key in keys for key, _character in touches_in(record))
        )


async def plan_optimistically(
    engine: GameEngine, journal: Journal, changes: ChangesSince, plan: Callable[[Attempt], Awaitable[T]]
) -> T:
    """The result of `plan`, which is true of the world as it is on return."""
    # An exact load rests on the whole world, and keeps nobody waiting.
    for _ in range(0 if engine.state.online <= {changes.character} else OPTIMISTIC_ATTEMPTS):
        attempt = Attempt(engine, changes, may_pause=True)
        with suppress(_Conflict), journal.listening(attempt.notice):
            return await plan(attempt)
    return await plan(Attempt(engine, changes, may_pause=False))
