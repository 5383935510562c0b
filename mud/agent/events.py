"""The events that the agent loop emits. Only a `Sentence` is fit to show to a player."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import StrEnum

from mud.agent.model import ModelError, Reply, Request, ToolCall, Usage
from mud.agent.tools import ToolResult


class Stop(StrEnum):
    """Why a run ended."""

    ANSWERED = "answered"
    ROUND_CAP = "round_cap"
    FAILING = "failing"
    REPEATED = "repeated"
    FAULT = "fault"


@dataclass(frozen=True, slots=True)
class RunResult:
    """How a run ended, with all of its prose and its total usage."""

    stop: Stop
    prose: str
    usage: Usage
    error: ModelError | None = None


@dataclass(frozen=True, slots=True)
class RoundStarted:
    """A request is being sent. A retry counts as a round."""

    number: int
    request: Request


@dataclass(frozen=True, slots=True)
class Sentence:
    """One sentence of prose that has passed the prose filter."""

    text: str


@dataclass(frozen=True, slots=True)
class Replied:
    """The model's reply is complete."""

    reply: Reply


@dataclass(frozen=True, slots=True)
class ToolRan:
    """A call has been run."""

    call: ToolCall
    result: ToolResult


@dataclass(frozen=True, slots=True)
class RoundEnded:
    """The round's calls have all run, or a fault has ended it."""

    number: int


@dataclass(frozen=True, slots=True)
class Finished:
    """The run is over. This is always the last event."""

    result: RunResult


Event = RoundStarted | Sentence | Replied | ToolRan | RoundEnded | Finished
Emit = Callable[[Event], Awaitable[None]]
