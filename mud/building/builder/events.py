"""A build, and what it tells its observers beside the events of its loops."""

from collections.abc import Callable
from dataclasses import dataclass

from mud.agent import events


@dataclass(frozen=True, slots=True)
class Build:
    number: int
    character: str  # Empty at the console.
    name: str
    request: str


@dataclass(frozen=True, slots=True)
class BuildBegan:
    pass


@dataclass(frozen=True, slots=True)
class StepBegan:
    step: str  # "plan", "write", "check" or "mend".


@dataclass(frozen=True, slots=True)
class BuildEnded:
    summary: str
    fault: str  # Why there is no proposal, or empty.


Event = events.Event | BuildBegan | StepBegan | BuildEnded
Observer = Callable[[Build, Event], None]
