"""Lays lines out for one terminal."""

from collections.abc import Sequence

from mud.engine.player_settings import DEFAULT_SETTINGS
from mud.session.connection import Line
from mud.session.screen import fit


class Display:
    def __init__(self) -> None:
        self.columns = 0
        self.settings = DEFAULT_SETTINGS

    def text(self, lines: Sequence[Line]) -> str:
        return "".join(fit(line.words, self.columns) for line in lines)
