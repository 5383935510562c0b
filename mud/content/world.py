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
    """A whole number that rules change and test: each character's own, or the world's.

    Its id may repeat an area's, but cannot be `item`, `npc`, `thing` or `text`. To make one run down, change it from an
    `every` trigger or a timer that restarts itself.
    """

    name: Name | None = Field(None, description="What players see; its id by default.")
    start: CounterValue = Field(0, description="Its first value.")
    min: CounterValue = Field(-LARGEST_COUNTER, description="It is held at or above this.")
    max: CounterValue = Field(LARGEST_COUNTER, description="It is held at or below this.")
    shown: bool = Field(
        False,
        description="It is in `score`, the browser's panel, GMCP and the narrator's scene. Others appear only where "
        "your text fills them in.",
    )
    shared: bool = Field(False, description="There is one for the world, in place of one for each character.")

    @model_validator(mode="after")
    def _starts_within_bounds(self) -> Self:
        if not self.min <= self.start <= self.max:
            raise ValueError(f"'start' is {self.start}, which is not between 'min' and 'max'")
        return self


class Currency(Definition):
    """What money is called."""

    one: Name = Field(description="The singular, such as `credit`.")
    many: Name = Field(description="The plural.")


class Origin(Definition):
    """A background that a new character may pick, by number or name, from a list shown on arriving.

    Play does not wait for the choice, and `origin` or `score` shows the list again. To require one, put `any: [{origin:
    a}, {origin: b}]` on the first exit.
    """

    name: Name = Field(description="What players pick it by.")
    description: Prose = Field("", description="Shown in the list.")
    do: tuple[Effect, ...] = Field((), description="Run once, when it is picked.")


class NewCharacter(Definition):
    """What every character starts with."""

    hp: Annotated[int, Field(ge=1, le=1_000_000)] = Field(20, description="Health.")
    coins: Amount = Field(0, description="Money.")
    stats: dict[StatId, Modifier] = Field({}, description="Stats, each 0 unless given.")


class SaveRules(Definition):
    """Whether players may load and undo."""

    load: bool = Field(True, description="Players may `/load`.")
    undo: bool = Field(True, description="Players may `/undo`.")
    in_combat: bool = Field(True, description="They may do so during a fight.")


class WorldSettings(Definition):
    """The contents of world.yaml."""

    format: Annotated[int, Field(ge=1), AfterValidator(_known_format)] = Field(
        description="The version of this format: `1`."
    )
    title: Name = Field(description="The world's name.")
    start: RoomId = Field(description="The room where characters begin.")
    language: Name = Field("en", description="The language that the world is written in.")
    intro: Prose = Field("", description="Shown once to each new character.")
    style: Prose = Field("", description="Narrative rules for the narrator.")
    facts: dict[Name, Prose] = Field(
        {},
        description="Every character knows these until an effect changes them, including characters saved before a "
        "fact was added.",
    )
    recovery: RoomId | None = Field(
        None,
        description="Where a fallen character wakes, with half their health and nine tenths of their coins; `start` "
        "by default.",
    )
    pvp: bool = Field(False, description="Players may attack each other.")
    day_length: Duration = Field(48 * 60, description="How long a day of 24 game hours takes.")
    start_hour: Hour = Field(9, description="The hour at which the world's first day begins.")
    character: NewCharacter = Field(default_factory=NewCharacter, description="What a new character has.")
    saves: SaveRules = Field(default_factory=SaveRules, description="What players may take back.")
    trifles: tuple[ItemId, ...] | None = Field(
        None, description="The items that an improvised search may turn up; by default four stock ones, in English."
    )
    counters: Annotated[dict[Annotated[Id, AfterValidator(_counter_id)], Counter], Field(max_length=MOST_COUNTERS)] = (
        Field({}, description="Numbers that rules change and test.")
    )
    stats: Annotated[tuple[StatName, ...], Field(min_length=1, max_length=MOST_STATS), AfterValidator(_distinct)] = (
        Field(STANDARD_STATS, description="The world's own stats, such as `[grit, tech, nerve]`.")
    )
    stat_roles: dict[Stat, StatId] = Field(
        {},
        description="Which of `stats` the built-in rules use for each standard one. By default they go by position, "
        "and the last takes any role left over.",
    )
    currency: Currency | None = Field(
        None, description="What money is called, if not coins. Keys and effects are still spelt `coins`."
    )
    without: tuple[Annotated[Name, AfterValidator(_built_in_verb)], ...] = Field(
        (),
        description="Built-in verbs to leave out of the parser, the help and the narrator, with their synonyms: "
        "`[recall, attack]`. A `hostile` NPC still fights.",
    )
    origins: Annotated[dict[Id, Origin], Field(max_length=MOST_ORIGINS)] = Field(
        {}, description="Backgrounds that a new character may pick."
    )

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
    """A loaded world: its `settings`, and its `rooms`, `items`, `npcs`, `doors` and `quests` by id.

    Play never changes it, and a reload replaces it.
    """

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
