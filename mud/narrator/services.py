"""What all of the narrator's work shares, and what it needs of a player."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Protocol

from mud.agent.model import Model
from mud.agent.moderation import Moderator
from mud.agent.tools import Tool
from mud.character_memory.memories import Memories
from mud.engine.core.outcomes import Outcome
from mud.engine.engine import GameEngine
from mud.narrator.templates import Templates
from mud.narrator.truth.nouns import Nouns
from mud.text import Text


class Audience(Protocol):
    """The player whose turn it is."""

    character: str
    is_guest: bool

    @property
    def language(self) -> str: ...

    def tell(self, *lines: Text) -> None: ...

    def publish(self, *outcomes: Outcome) -> None: ...

    async def confirm(self, question: Text) -> bool: ...


@dataclass
class NarratorServices:
    engine: GameEngine
    memories: Memories
    model: Model
    templates: Templates
    moderator: Moderator
    turn_seconds: float
    # Each gives the further tools that can work in a character's turn.
    tool_providers: list[Callable[[str], Iterable[Tool]]] = field(default_factory=list)
    _nouns: Nouns | None = None

    @property
    def nouns(self) -> Nouns:
        if self._nouns is None or self._nouns.world is not self.engine.world:  # It may have been reloaded.
            self._nouns = Nouns(self.engine.world)
        return self._nouns
