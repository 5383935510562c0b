"""What a turn tells its observers, beside the loop's own events, which hold each prompt, reply, call and result."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from mud.agent import events
from mud.agent.model import Fault, ToolCall
from mud.character_memory.prompt_context import MemoryContext
from mud.engine.core.outcomes import Outcome


@dataclass(frozen=True, slots=True)
class TurnBegan:
    """/retry begins the same turn again."""


@dataclass(frozen=True, slots=True)
class Recalled:
    recollection: MemoryContext


@dataclass(frozen=True, slots=True)
class Acted:
    call: ToolCall
    outcomes: Sequence[Outcome]


@dataclass(frozen=True, slots=True)
class Withheld:
    sentence: str
    reason: Literal["untrue", "moderated", "not prose"]


@dataclass(frozen=True, slots=True)
class TurnEnded:
    prose: str  # As it was shown.
    fault: Fault | None


Event: TypeAlias = events.Event | TurnBegan | Recalled | Acted | Withheld | TurnEnded
