"""What a plug-in's slash command is given."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from mud.engine.core.turn import Turn
from mud.engine.core.view import View
from mud.text import Text

Saved = TypeVar("Saved")


class Caller(Protocol):
    """The player who typed a slash command."""

    @property
    def name(self) -> str:
        """Their name."""

    @property
    def is_guest(self) -> bool:
        """Whether they play without an account."""

    @property
    def view(self) -> View:
        """The world as their character sees it now."""

    def tell(self, *lines: Text | str) -> None:
        """Send lines to this player alone."""

    def run(self, action: Callable[[Turn], None]) -> bool:
        """Change the world, in a turn of theirs that /undo can take back. False if it was refused or failed."""

    def saveable(self, kind: type[Saved]) -> Saved:
        """Their own instance of a class that was registered with `Plugin.saveable`."""

    def disconnect(self, farewell: Text | str) -> None:
        """Take their character out of the world, and close the connection."""
