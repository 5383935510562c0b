"""What a slash command is: one function, whose docstring is its help."""

from __future__ import annotations

import enum
import inspect
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from mud.store import Role

if TYPE_CHECKING:
    from mud.session.player import Player

Run = Callable[["Player", str], Awaitable[None]]


class Overtakes(enum.Enum):
    """When a line may run while the narrator is still at work on an earlier one."""

    NEVER = enum.auto()
    WHEN_NOTHING_QUEUED = enum.auto()
    ALWAYS = enum.auto()


@dataclass(frozen=True, slots=True)
class Command:
    name: str
    usage: str
    aliases: tuple[str, ...]
    overtakes: Overtakes
    help: str
    run: Run
    role: Role = "player"  # The least that may see it listed.


def command(
    name: str, usage: str = "", *, aliases: tuple[str, ...] = (), overtakes: Overtakes = Overtakes.NEVER
) -> Callable[[Run], Command]:
    """Make `/name` of a function that takes the player and the rest of the line."""

    def make(run: Run) -> Command:
        return Command(name, usage, aliases, overtakes, inspect.getdoc(run) or "", run)

    return make
