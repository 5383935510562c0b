"""A player's display settings. They are stored with the character, and loading a save does not change them."""

from collections.abc import Mapping
from dataclasses import dataclass, fields

from mud.engine.core.keys import BRIEF, SETTING
from mud.engine.core.state import State
from mud.engine.core.turn import Turn

AUTO, ON, OFF = "auto", "on", "off"


@dataclass(frozen=True, slots=True)
class PlayerSettings:
    """One character's settings. `auto` follows what the client reports."""

    colour: str = AUTO  # Or on, off, 16, 256, true.
    width: str = AUTO  # Or off, or a number of cells.
    paging: str = OFF  # Or on, or a number of rows.
    brief: str = OFF  # Or on.
    encoding: str = AUTO  # Or a character set's name.
    screenreader: str = AUTO  # Or on, off.
    language: str = AUTO  # Or a language's code; auto is the world's.
    image: str = OFF  # Or on.
    voice: str = OFF  # Or on.


DEFAULT_SETTINGS = PlayerSettings()
SETTING_NAMES = tuple(field.name for field in fields(PlayerSettings))


def settings_of(state: State, character: str) -> PlayerSettings:
    chosen = {**state.details(SETTING, character), **({"brief": ON} if state.get(BRIEF, character) else {})}
    if not chosen:
        return DEFAULT_SETTINGS
    return PlayerSettings(**{name: value for name, value in chosen.items() if name in SETTING_NAMES})


def save_settings(turn: Turn, chosen: Mapping[str, str]) -> None:
    turn.kind = "upkeep"  # So that /undo passes over it.
    for name, value in chosen.items():
        if name == "brief":  # The verbs `brief` and `verbose` set it too.
            turn.set(BRIEF, turn.actor.id, value == ON or None)
        else:
            turn.set(SETTING, turn.actor.id, None if value == getattr(DEFAULT_SETTINGS, name) else value, name)
