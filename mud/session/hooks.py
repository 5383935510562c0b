"""Events that saves, memory, media and others subscribe to, so that routing and publishing need not know them."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from mud.engine.core.outcomes import Handoff, Outcome
from mud.session.player import Player


@dataclass(slots=True)
class InputLine:
    """One line that a player typed, and what has come of it so far."""

    player: Player
    text: str
    outcomes: list[Outcome] = field(default_factory=list)
    handoff: Handoff | None = None
    # Set by a `line_began` subscriber. The engine runs such a line, but neither the narrator nor `line_played` gets it.
    is_secret: bool = False


@dataclass(frozen=True, slots=True)
class Hooks:
    """One game's subscribers, a list for each event. Append to subscribe; they are called in that order."""

    # Before any line is routed. Returning True drops the line.
    line_filters: list[Callable[[InputLine], Awaitable[bool]]] = field(default_factory=list)
    # A line that is not a slash command is about to go to the engine.
    line_began: list[Callable[[InputLine], None]] = field(default_factory=list)
    # The engine's turns for that line are published, and the narrator has not yet been asked.
    line_played: list[Callable[[InputLine], None]] = field(default_factory=list)
    # A line of any kind is finished, narration included.
    line_ended: list[Callable[[InputLine], None]] = field(default_factory=list)
    # A turn is in the journal and its text is queued, whether a player, the narrator or a timer caused it.
    turn_published: list[Callable[[Outcome], None]] = field(default_factory=list)
