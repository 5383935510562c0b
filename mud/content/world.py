"""A whole world: the settings of world.yaml, and the definitions of all its areas."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from mud.content.definitions import (
    DoorDefinition,
    Interaction,
    ItemDefinition,
    LoreEntry,
    NpcDefinition,
    Obstacle,
    Quest,
    RoomDefinition,
    Trigger,
)
from mud.content.extensions import STANDARD_FORMAT, WorldFormat
from mud.content.values import Amount, Definition, Duration, Hour, ItemId, Modifier, Name, Prose, RoomId, Stat

FORMAT = 1


def _known_format(number: int) -> int:
    if number > FORMAT:
        raise ValueError(f"this release reads formats up to {FORMAT}; format {number} needs a newer Hearthwick")
    return number


class NewCharacter(Definition):
    """What every character starts with."""

    hp: Annotated[int, Field(ge=1, le=1_000_000)] = 20
    coins: Amount = 0
    stats: dict[Stat, Modifier] = {}


class SaveRules(Definition):
    """Whether players may load and undo."""

    load: bool = True
    undo: bool = True
    in_combat: bool = True


class WorldSettings(Definition):
    """The contents of world.yaml."""

    format: Annotated[int, Field(ge=1), AfterValidator(_known_format)]
    title: Name
    start: RoomId
    language: Name = "en"
    intro: Prose = ""
    style: Prose = ""
    facts: dict[Name, Prose] = {}
    recovery: RoomId | None = None
    pvp: bool = False
    day_length: Duration = 48 * 60
    start_hour: Hour = 9
    character: NewCharacter = Field(default_factory=NewCharacter)
    saves: SaveRules = Field(default_factory=SaveRules)
    trifles: tuple[ItemId, ...] | None = None


@dataclass(frozen=True)
class World:
    """A loaded world. Play never changes it, and a reload replaces it."""

    settings: WorldSettings
    folder: Path
    rooms: dict[str, RoomDefinition] = field(default_factory=dict)
    doors: dict[str, DoorDefinition] = field(default_factory=dict)
    items: dict[str, ItemDefinition] = field(default_factory=dict)
    npcs: dict[str, NpcDefinition] = field(default_factory=dict)
    quests: dict[str, Quest] = field(default_factory=dict)
    interactions: dict[str, Interaction] = field(default_factory=dict)
    triggers: dict[str, Trigger] = field(default_factory=dict)
    obstacles: dict[str, Obstacle] = field(default_factory=dict)
    lore: dict[str, LoreEntry] = field(default_factory=dict)
    sections: dict[str, dict[str, Definition]] = field(default_factory=dict)  # Those that plug-ins added, by name.
    format: WorldFormat = field(default=STANDARD_FORMAT, compare=False)  # Its plug-ins are those of any game of it.

    def definitions(self, section: str) -> dict[str, Any]:
        """The entries of a top-level key of area files, whether that is built in or a plug-in's."""
        found: dict[str, Any] = self.sections[section] if section in self.sections else getattr(self, section)
        return found
