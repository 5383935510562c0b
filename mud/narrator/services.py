"""The dependencies that the narrator's parts share, and the interface that they need from a player."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Protocol

from mud.agent.model import Model
from mud.agent.moderation import Moderator
from mud.agent.tools import Tool
from mud.character_memory.memories import Memories
from mud.engine.core.outcomes import Outcome
from mud.engine.engine import GameEngine
from mud.narrator.lore.selection import Lore
from mud.narrator.templates import Templates
from mud.narrator.truth.names import WorldNames
from mud.text import Text


class Audience(Protocol):
    """The player who is being narrated to, as the session layer provides them."""

    character: str
    is_guest: bool

    @property
    def language(self) -> str: ...

    def tell(self, *lines: Text, is_aside: bool = True) -> None:
        """Send text to this player alone. Clear `is_aside` if the character's log has it."""

    def publish(self, *outcomes: Outcome, is_aside: bool = True) -> None:
        """Store finished turns and deliver their text to everyone who witnessed them."""

    async def confirm(self, question: Text) -> bool:
        """Ask a yes-or-no question and wait for the answer."""


@dataclass
class NarratorServices:
    """The engine, memory, model and prompts that every narrated turn and background job uses."""

    engine: GameEngine
    memories: Memories
    model: Model
    templates: Templates
    moderator: Moderator
    turn_seconds: float
    lore: Lore
    # Each returns extra tools for a character's turn, such as the illustrator's.
    tool_providers: list[Callable[[str], Iterable[Tool]]] = field(default_factory=list)
    _names: WorldNames | None = None

    @property
    def names(self) -> WorldNames:
        """The truth filter's index of the current world's names."""
        if self._names is None or self._names.world is not self.engine.world:  # It may have been reloaded.
            self._names = WorldNames(self.engine.world)
        return self._names
