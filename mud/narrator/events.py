"""The events that a narrated turn sends to observers, in addition to those of the agent loop."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from mud.agent import events
from mud.agent.model import Fault, ToolCall
from mud.character_memory.prompt_context import MemoryContext
from mud.engine.core.outcomes import Outcome
from mud.narrator.lore.selection import ChosenLore


@dataclass(frozen=True, slots=True)
class TurnBegan:
    """A narrated turn has started. /retry sends this again for the same turn."""


@dataclass(frozen=True, slots=True)
class Recalled:
    """Memories were retrieved for the prompt."""

    recollection: MemoryContext


@dataclass(frozen=True, slots=True)
class LoreUsed:
    """Entries of the world's lore were chosen for the prompt."""

    entries: Sequence[ChosenLore]


@dataclass(frozen=True, slots=True)
class Acted:
    """The engine ran an action that the model chose."""

    call: ToolCall
    outcomes: Sequence[Outcome]


@dataclass(frozen=True, slots=True)
class Withheld:
    """A sentence of the model's was not shown."""

    sentence: str
    reason: Literal["untrue", "moderated", "not prose"]


@dataclass(frozen=True, slots=True)
class TurnEnded:
    """The turn is over, with the fault that ended it, if any."""

    prose: str  # As it was shown.
    fault: Fault | None
    reason: str = ""  # Why it failed, for admins. A turn can fail with no fault of the model's.
    is_stopped: bool = False


Event: TypeAlias = events.Event | TurnBegan | Recalled | LoreUsed | Acted | Withheld | TurnEnded
