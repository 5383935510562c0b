"""What a run tells its observers, in order. Only a Sentence is fit for a player to read."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import StrEnum

from mud.agent.model import ModelError, Reply, Request, ToolCall, Usage
from mud.agent.tools import ToolResult


class Stop(StrEnum):
    ANSWERED = "answered"
    ROUND_CAP = "round_cap"
    FAILING = "failing"
    REPEATED = "repeated"
    FAULT = "fault"


@dataclass(frozen=True, slots=True)
class RunResult:
    stop: Stop
    prose: str
    usage: Usage
    error: ModelError | None = None


@dataclass(frozen=True, slots=True)
class RoundStarted:
    """A request is on its way. A retry is a round of its own."""

    number: int
    request: Request


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str


@dataclass(frozen=True, slots=True)
class Replied:
    reply: Reply


@dataclass(frozen=True, slots=True)
class ToolRan:
    call: ToolCall
    result: ToolResult


@dataclass(frozen=True, slots=True)
class RoundEnded:
    """The round's calls have all run, or a fault has ended it."""

    number: int


@dataclass(frozen=True, slots=True)
class Finished:
    result: RunResult


Event = RoundStarted | Sentence | Replied | ToolRan | RoundEnded | Finished
Emit = Callable[[Event], Awaitable[None]]
