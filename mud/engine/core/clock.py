"""The game clock, and the time of day in the world."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from mud.content.values import TimeOfDay
from mud.content.world import WorldSettings


class GameClock:
    """Seconds of game time. It runs only while the server does, and an exact load sets it back."""

    def __init__(self, now: float = 0, source: Callable[[], float] = time.monotonic) -> None:
        self._source = source
        self.set(now)

    def now(self) -> float:
        return self._source() - self._origin

    def set(self, now: float) -> None:
        self._origin = self._source() - now


@dataclass(frozen=True, slots=True)
class Moment:
    """A day and hour in the world's calendar."""

    day: int
    hour: int
    seconds_to_next_hour: float

    @property
    def time_of_day(self) -> TimeOfDay:
        if 5 <= self.hour < 7:
            return "dawn"
        if 7 <= self.hour < 19:
            return "day"
        return "dusk" if 19 <= self.hour < 21 else "night"


def moment_at(now: float, settings: WorldSettings) -> Moment:
    """Convert game seconds to the world's day and hour."""
    hour_length = settings.day_length / 24
    hours_played, into_hour = divmod(now, hour_length)
    days, hour = divmod(int(hours_played) + settings.start_hour, 24)
    return Moment(days + 1, hour, hour_length - into_hour)
