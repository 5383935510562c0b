"""A whole world: the settings of world.yaml, and the definitions of all its areas."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Self, get_args

from pydantic import AfterValidator, Field, ValidationInfo, field_validator, model_validator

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
    VerbDefinition,
)
from mud.content.extensions import STANDARD_FORMAT, WorldFormat
from mud.content.problems import did_you_mean
from mud.content.rules import Effect
from mud.content.values import (
    LARGEST_COUNTER,
    Amount,
    CounterValue,
    Definition,
    Duration,
    Hour,
    Id,
    ItemId,
    Modifier,
    Name,
    Prose,
    RoomId,
    Stat,
    StatId,
    StatName,
)
from mud.content.verb_syntax import BUILT_IN_VERBS, SLOTS

FORMAT = 1
STANDARD_STATS: tuple[str, ...] = get_args(Stat)
MOST_STATS = 12
MOST_COUNTERS = 1000
MOST_ORIGINS = 50


def _known_format(number: int) -> int:
    if number > FORMAT:
        raise ValueError(f"this release reads formats up to {FORMAT}; format {number} needs a newer Hearthwick")
    return number


def _counter_id(name: str) -> str:
    if name in SLOTS:
        raise ValueError(f"{{{name}}} stands for a verb's slot, so {name!r} cannot be a counter's id")
    return name


def _built_in_verb(written: str) -> str:
    if (name := written.casefold()) not in BUILT_IN_VERBS:
        raise ValueError(f"{written!r} is not the name of a built-in verb{did_you_mean(name, BUILT_IN_VERBS)}")
    return name


def _distinct(stats: tuple[str, ...]) -> tuple[str, ...]:
    if len(set(stats)) < len(stats):
        raise ValueError("one stat is listed twice")
    return stats


class Counter(Definition):
    """A number that rules change and test: each character's own, or the world's."""

    name: Name | None = None
    start: CounterValue = 0
    min: CounterValue = -LARGEST_COUNTER
    max: CounterValue = LARGEST_COUNTER
    shown: bool = False
    shared: bool = False

    @model_validator(mode="after")
    def _starts_within_bounds(self) -> Self:
        if not self.min <= self.start <= self.max:
            raise ValueError(f"'start' is {self.start}, which is not between 'min' and 'max'")
        return self


class Currency(Definition):
    """What money is called."""

    one: Name
    many: Name


class Origin(Definition):
    """A background that a new character may pick."""

    name: Name
    description: Prose = ""
    do: tuple[Effect, ...] = ()


class NewCharacter(Definition):
    """What every character starts with."""

    hp: Annotated[int, Field(ge=1, le=1_000_000)] = 20
    coins: Amount = 0
    stats: dict[StatId, Modifier] = {}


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
    counters: Annotated[dict[Annotated[Id, AfterValidator(_counter_id)], Counter], Field(max_length=MOST_COUNTERS)] = {}
    stats: Annotated[tuple[StatName, ...], Field(min_length=1, max_length=MOST_STATS), AfterValidator(_distinct)] = (
        STANDARD_STATS
    )
    stat_roles: dict[Stat, StatId] = {}
    currency: Currency | None = None
    without: tuple[Annotated[Name, AfterValidator(_built_in_verb)], ...] = ()
    origins: Annotated[dict[Id, Origin], Field(max_length=MOST_ORIGINS)] = {}

    @field_validator("stat_roles")
    @classmethod
    def _stats_play_their_own_roles(cls, roles: dict[Stat, str], info: ValidationInfo) -> dict[Stat, str]:
        for role, stat in roles.items():
            if role in info.data.get("stats", ()) and stat != role:
                raise ValueError(f"{stat!r} cannot play the role {role!r}, since {role!r} is one of the stats")
        return roles

    def stat_for(self, name: str) -> str:
        """The stat of this name, or else the one in this standard stat's role. Roles go by position unless set."""
        if name in self.stats or name not in STANDARD_STATS:
            return name
        chosen = next((stat for role, stat in self.stat_roles.items() if role == name), None)
        return chosen or self.stats[min(STANDARD_STATS.index(name), len(self.stats) - 1)]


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
    verbs: dict[str, VerbDefinition] = field(default_factory=dict)
    triggers: dict[str, Trigger] = field(default_factory=dict)
    obstacles: dict[str, Obstacle] = field(default_factory=dict)
    lore: dict[str, LoreEntry] = field(default_factory=dict)
    sections: dict[str, dict[str, Definition]] = field(default_factory=dict)  # Those that plug-ins added, by name.
    format: WorldFormat = field(default=STANDARD_FORMAT, compare=False)  # Its plug-ins are those of any game of it.

    @property
    def origins(self) -> dict[str, Origin]:
        return self.settings.origins

    def definitions(self, section: str) -> dict[str, Any]:
        """The entries of a top-level key of area files, whether that is built in or a plug-in's."""
        found: dict[str, Any] = self.sections[section] if section in self.sections else getattr(self, section)
        return found
