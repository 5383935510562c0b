"""The models of an area file: rooms, doors, items, NPCs, quests, interactions, triggers, obstacles and lore."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from mud.content.rules import Condition, Effect, Extensible, TriggerEvent
from mud.content.values import (
    Amount,
    Attitude,
    Definition,
    Dice,
    Difficulty,
    Direction,
    DoorId,
    Duration,
    Hour,
    Id,
    ItemId,
    Modifier,
    Name,
    NpcId,
    Opening,
    PicturePath,
    PlaceId,
    Prose,
    RoomId,
    StatId,
    ThingId,
)
from mud.content.verb_syntax import BARE_NUMBER, SLOT, checked_phrasing

Count = Annotated[int, Field(ge=1, le=100)]


class Exit(Definition):
    """A way out of a room."""

    shorthand = "to"

    to: RoomId
    description: Prose = ""
    door: DoorId | None = None
    when: tuple[Condition, ...] = ()
    otherwise: Prose = ""


class Passage(Definition):
    """Text that is shown only while its conditions hold."""

    shorthand = "text"

    text: Prose
    when: tuple[Condition, ...] = ()


class Topic(Passage):
    """What an NPC answers when asked about something."""

    otherwise: Prose = ""
    do: tuple[Effect, ...] = ()
    generated: bool = False


class Placement(Definition):
    """Instances of an item or NPC, besides those that its own `in` makes."""

    shorthand = "id"

    id: ThingId
    count: Count = 1
    equipped: bool = False
    contents: tuple["Placement", ...] = ()  # Each of the `count` has its own.


class RoomDefinition(Definition):
    """A room."""

    name: Name
    description: Prose = ""
    exits: dict[Direction, Exit] = {}
    details: dict[Name, Prose] = {}  # A key may list several words, with commas between.
    also: tuple[Passage, ...] = ()
    contents: tuple[Placement, ...] = ()
    region: Name | None = None
    dark: bool = False
    outdoors: bool = False
    safe: bool = False
    no_recall: bool = False
    generated: bool = False


class DoorDefinition(Definition):
    """A door, which the exits on both of its sides name."""

    name: Name
    description: Prose = ""
    aliases: tuple[Name, ...] = ()
    state: Opening = "closed"
    key: ItemId | None = None
    personal: bool = False
    reset: Duration | None = None


class ThingDefinition(Definition):
    """What items and NPCs have in common."""

    name: Name
    proper: bool = False
    plural: Name | None = None
    aliases: tuple[Name, ...] = ()
    description: Prose = ""
    also: tuple[Passage, ...] = ()
    presence: Prose = ""
    count: Count = 1
    hidden: bool = False
    personal: bool = False
    damage: Dice | None = None
    armor: Modifier = 0
    respawn: Duration | None = None
    generated: bool = False


class Container(Definition):
    """What makes an item hold others, inside or on top."""

    state: Opening = "open"
    key: ItemId | None = None
    surface: bool = False


class ItemDefinition(ThingDefinition):
    """A kind of item."""

    place: PlaceId | None = Field(None, alias="in")
    fixed: bool = False
    text: Prose = ""
    container: Container | None = None
    light: bool = False
    edible: bool = False
    drinkable: bool = False
    heals: Dice | None = None
    wearable: bool = False
    slot: Name | None = None
    bonus: dict[StatId, Modifier] = {}
    value: Amount = 0
    reset: Duration | None = None
    limit: Annotated[int, Field(ge=1, le=1_000_000)] | None = None


class Shop(Definition):
    """What an NPC sells, and on what terms it trades."""

    sells: tuple[ItemId, ...] = ()
    buys: bool = True
    markup: Annotated[int, Field(ge=100, le=100_000)] = 100  # The percentage of its value that a ware costs.
    when: tuple[Condition, ...] = ()
    otherwise: Prose = ""


class Wandering(Definition):
    """How often an NPC walks about, and where."""

    every: Duration = 45
    rooms: tuple[RoomId, ...] = ()  # None listed means anywhere that it can walk to.
    region: Name | None = None


class Companionship(Definition):
    """The terms on which an NPC travels with a character."""

    shorthand = "on_request"

    on_request: bool = True  # Otherwise only a `recruit` effect brings it along.
    when: tuple[Condition, ...] = ()
    otherwise: Prose = ""


class NpcDefinition(ThingDefinition):
    """A kind of non-player character."""

    place: RoomId | None = Field(None, alias="in")
    persona: Prose = ""
    pronoun: Literal["he", "she", "it", "they"] | None = None
    greeting: Prose = ""
    alternate_greetings: tuple[Prose, ...] = ()
    example_speech: tuple[Prose, ...] = ()
    portrait: PicturePath | None = None
    companion: Companionship | None = None
    topics: dict[Name, Topic] = {}  # A key may list several words, with commas between.
    hp: Annotated[int, Field(ge=1, le=1_000_000)] | None = None
    stats: dict[StatId, Modifier] = {}
    hostile: bool = False
    attitude: Attitude = "neutral"
    xp: Amount | None = None
    coins: Amount = 0
    shop: Shop | None = None
    wanders: Wandering | None = None
    schedule: dict[Hour, RoomId] = {}


class Quest(Definition):
    """A quest, with its journal entries and hints."""

    name: Name
    description: Prose = ""
    journal: tuple[Passage, ...] = ()
    hints: tuple[Passage, ...] = ()
    xp: Amount = 0


class Interaction(Definition):
    """An action that the author wrote: its phrasings, conditions and effects."""

    room: RoomId | None = Field(None, alias="in")
    means: Prose = ""
    commands: tuple[Name, ...] = ()
    when: tuple[Condition, ...] = ()
    otherwise: Prose = ""
    secret: bool = False
    do: tuple[Effect, ...]


class VerbDefinition(Definition):
    """A verb of the world's own, whose phrasings may have slots."""

    commands: Annotated[tuple[Annotated[Name, AfterValidator(checked_phrasing)], ...], Field(min_length=1)]
    means: Prose = ""
    when: tuple[Condition, ...] = ()
    otherwise: Prose = ""
    secret: bool = False
    do: tuple[Effect, ...] = ()

    @model_validator(mode="after")
    def _has_a_word(self) -> Self:
        if not self.worded_commands:
            raise ValueError("a verb needs a word in one of its phrasings; {text} alone takes only a number")
        return self

    @property
    def worded_commands(self) -> tuple[str, ...]:
        return tuple(command for command in self.commands if command != BARE_NUMBER)

    @property
    def slots(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(slot for command in self.commands for slot in SLOT.findall(command)))


class Trigger(Definition):
    """Effects that run when an event happens."""

    event: TriggerEvent
    when: tuple[Condition, ...] = ()
    once: bool = False
    instead: bool = False
    do: tuple[Effect, ...]

    @model_validator(mode="after")
    def _has_something_to_replace(self) -> Self:
        if self.instead and (kind := self.event.chosen[0]) in ("defeat", "timer", "every", "counter"):
            raise ValueError(f"'instead' replaces what a verb would do, and the event {kind!r} has no verb")
        return self


class Obstacle(Definition):
    """A problem that players may get past in their own way, which the narrator judges and the engine rolls for."""

    room: RoomId | None = Field(None, alias="in")
    means: Prose
    difficulty: Difficulty = 12
    helps: Prose = ""
    skill: Name | None = None
    when: tuple[Condition, ...] = ()
    success: tuple[Effect, ...]
    failure: tuple[Effect, ...] = ()


class LoreEntry(Passage):
    """Background for the narrator, sent when play touches it."""

    name: Name | None = None
    keys: tuple[Name, ...] = ()
    secondary_keys: tuple[Name, ...] = ()
    secondary_logic: Literal["any", "all", "not_any", "not_all"] = "any"
    case_sensitive: bool = False
    by_meaning: bool = True
    always: bool = False
    enabled: bool = True
    order: Annotated[int, Field(ge=-1_000_000, le=1_000_000)] = 100  # Among equally relevant entries, higher is first.
    known_to: tuple[NpcId, ...] = ()  # None listed means that it is common knowledge.


class Area(Extensible):
    """One area file. Plug-ins may add sections to it."""

    rooms: dict[Id, RoomDefinition] = {}
    doors: dict[Id, DoorDefinition] = {}
    items: dict[Id, ItemDefinition] = {}
    npcs: dict[Id, NpcDefinition] = {}
    quests: dict[Id, Quest] = {}
    interactions: dict[Id, Interaction] = {}
    verbs: dict[Id, VerbDefinition] = {}
    triggers: dict[Id, Trigger] = {}
    obstacles: dict[Id, Obstacle] = {}
    lore: dict[Id, LoreEntry] = {}
