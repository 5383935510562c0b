"""The events that a build sends to its observers, in addition to the agent loop's own."""

from collections.abc import Callable
from dataclasses import dataclass

from mud.agent import events


@dataclass(frozen=True, slots=True)
class Build:
    """Identifies a running build: its number, who asked for it, and their request."""

    number: int
    character: str  # Empty at the console.
    name: str
    request: str


@dataclass(frozen=True, slots=True)
class BuildBegan:
    """A build has started."""


@dataclass(frozen=True, slots=True)
class StepBegan:
    """A build has moved on to a step of its workflow."""

    step: str  # "plan", "write", "check" or "mend".
    percent: int = 0  # How much of the step is done, where that is known.


@dataclass(frozen=True, slots=True)
class BuildEnded:
    """A build has finished, with or without a proposal."""

    summary: str
    fault: str  # Why there is no proposal, or empty.
    is_stopped: bool = False


Event = events.Event | BuildBegan | StepBegan | BuildEnded
Observer = Callable[[Build, Event], None]
