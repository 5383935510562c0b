"""The field types of world files: ids, references, durations, dice and directions."""

import re
from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints

NOWHERE = "nowhere"
PLAYER = "player"
HERE = "here"

LONGEST_ID = 80
LONGEST_NAME = 120
LONGEST_PROSE = 20_000
MOST_DICE = 100
MOST_SIDES = 10_000
LARGEST_COUNTER = 1_000_000_000
LONGEST_DURATION = 365 * 24 * 3600

DIRECTIONS = {
    "n": "north",
    "e": "east",
    "s": "south",
    "w": "west",
    "ne": "northeast",
    "nw": "northwest",
    "se": "southeast",
    "sw": "southwest",
    "u": "up",
    "d": "down",
}

# The standard stats. In a world with stats of its own, each names a role that one of those plays in the built-in rules.
Stat = Literal["might", "agility", "wits", "charm"]
Opening = Literal["open", "closed", "locked"]
QuestStage = Literal["new", "active", "done"]
TimeOfDay = Literal["dawn", "day", "dusk", "night"]
# Worst to best, so that a step is a step along this list.
Attitude = Literal["hostile", "wary", "neutral", "friendly", "devoted"]


class Definition(BaseModel):
    """The base of every model in a world file: a frozen pydantic model, whose `Field` bounds and validators work."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    # The key that a bare value stands for, as in `north: hall` for `north: {to: hall}`.
    shorthand: ClassVar[str | None] = None


@dataclass(frozen=True)
class Refers:
    """Marks a field as the id of a definition of one of these kinds, or as one of these words.

    `Annotated[str, Refers(("pools",))]` is the id of an entry in the section `pools`.
    """

    kinds: tuple[str, ...]
    words: tuple[str, ...] = ()


def _checked_id(name: str) -> str:
    # The engine builds the ids of instances with "#" and "@".
    if not re.fullmatch(r"\w[\w.-]*", name) or len(name) > LONGEST_ID:
        raise ValueError(f"{name!r} is not an id: use up to {LONGEST_ID} letters, digits, '_', '-' or '.'")
    if name in (NOWHERE, PLAYER, HERE):
        raise ValueError(f"{name!r} has a meaning of its own, so it cannot be an id")
    return name


def _checked_picture_path(path: str) -> str:
    if not re.fullmatch(r"(?:\w[\w .-]*/)*\w[\w .-]*\.(?:png|jpe?g|webp)", path, flags=re.IGNORECASE):
        raise ValueError(f"{path!r} is not a PNG, JPEG or WebP file inside the world, such as portraits/marta.png")
    return path


def seconds_in(written: object) -> float:
    words = str(written).lower()
    part = r"(\d{1,9}(?:\.\d+)?) ?([smhd]) ?"
    if clock := re.fullmatch(r"(\d{1,4}):(\d\d)", words):
        large, small = int(clock[1]), int(clock[2])
        minutes, hours = (f"{large}{big}{f'{small}{little}' * bool(small)}" for big, little in ("ms", "hm"))
        raise ValueError(f"{written!r} is not a duration: write {minutes} if it is minutes, or {hours} if hours")
    if not re.fullmatch(f"(?:{part})+", words):
        raise ValueError(f"{written!r} is not a duration: write it like 30s, 10m or 1h30m")
    unit_seconds = {"s": 1, "m": 60, "h": 3600, "d": 86400}
    seconds = sum(float(amount) * unit_seconds[unit] for amount, unit in re.findall(part, words))
    if not 1 <= seconds <= LONGEST_DURATION:
        raise ValueError(f"{written!r} is out of range: a duration is from 1s to 365d")
    return seconds


def _plain_hour(written: object) -> object:
    """Refuse a time such as 8:00 or 8 pm, and name the hour to write."""
    clock = re.fullmatch(r"(\d\d?)(?:[:.：h]\d\d(?::\d\d)?)? ?(?:([ap])\.?m\.?)?", str(written).lower())
    if clock is None or re.fullmatch(r"\d+(?:\.00)?", str(written)):
        return written
    hour = int(clock[1]) % 12 + 12 * (clock[2] == "p") if clock[2] else int(clock[1]) % 24
    raise ValueError(f"an hour is a whole number from 0 to 23, so write {hour}")


def dice_parts(dice: str) -> tuple[int, int, int]:
    """How many dice, their sides and what is added, from `2d6+1`, `d4` or a plain `3`."""
    if re.fullmatch(r"\d{1,6}", dice):
        return 0, 1, int(dice)
    parts = re.fullmatch(r"(\d{0,6})d(\d{1,6})([+-]\d{1,6})?", dice)
    if not parts:
        raise ValueError(f"{dice!r} is not dice: write it like 1d6, 2d4+1 or 3")
    count, sides = int(parts[1] or 1), int(parts[2])
    if count > MOST_DICE or not 1 <= sides <= MOST_SIDES:
        raise ValueError(f"{dice!r} is out of range: at most {MOST_DICE} dice of 1 to {MOST_SIDES} sides")
    return count, sides, int(parts[3] or 0)


def _checked_dice(written: object) -> str:
    dice = str(written).lower().replace(" ", "")
    dice_parts(dice)
    return dice


def _checked_change(written: object) -> str:
    change = str(written).lower().replace(" ", "").replace("−", "-").removeprefix("+")
    if not re.fullmatch(r"-?\d{1,9}", change):
        try:
            dice_parts(change.removeprefix("-"))
        except ValueError as error:
            if "d" in change:
                raise
            raise ValueError(f"{written!r} is neither a whole number nor dice: write it like 5, -5 or -1d6") from error
    return change


def _stat_name(written: str) -> str:
    if not re.fullmatch(r"\w+(?:[ '-]\w+)*", written):
        raise ValueError(f"{written!r} is not a stat's name: use words, and list several as [grit, tech]")
    return written.casefold()


def full_direction(written: str) -> str:
    words = " ".join(written.casefold().replace("-", " ").split())
    joined = words.replace(" ", "")
    return joined if joined in DIRECTIONS.values() else DIRECTIONS.get(words, words)


Id = Annotated[str, AfterValidator(_checked_id)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_NAME)]
"""A short text, such as a name or a phrasing."""
Prose = Annotated[str, StringConstraints(strip_whitespace=True, max_length=LONGEST_PROSE)]
"""A long text."""
PicturePath = Annotated[Name, AfterValidator(_checked_picture_path)]
Duration = Annotated[float, BeforeValidator(seconds_in, json_schema_input_type=str)]
"""Written as `10m`, and read as seconds. A default is not converted, so write `wait: Duration = 600`."""
Dice = Annotated[str, BeforeValidator(_checked_dice, json_schema_input_type=str | int)]
Direction = Annotated[Name, AfterValidator(full_direction)]
Amount = Annotated[int, Field(ge=0, le=1_000_000_000)]
Modifier = Annotated[int, Field(ge=-100, le=100)]
Difficulty = Annotated[int, Field(ge=1, le=100)]
Hour = Annotated[int, Field(ge=0, le=23), BeforeValidator(_plain_hour)]

RoomId = Annotated[str, Refers(("rooms",))]
"""The id of a room, which must exist."""
DoorId = Annotated[str, Refers(("doors",))]
ItemId = Annotated[str, Refers(("items",))]
"""The id of an item's definition, which must exist. `instance_of` gives the item."""
NpcId = Annotated[str, Refers(("npcs",))]
"""The id of an NPC's definition, which must exist. `instance_of` gives the NPC."""
QuestId = Annotated[str, Refers(("quests",))]
ThingId = Annotated[str, Refers(("items", "npcs"))]
PlaceId = Annotated[str, Refers(("rooms", "items", "npcs"), (NOWHERE,))]
NpcDestination = Annotated[str, Refers(("rooms",), (HERE, NOWHERE))]

# In the rules of a verb, these may also name the thing in one of its slots.
ItemOrSlot = Annotated[str, Refers(("items",), ("{item}", "{thing}"))]
NpcOrSlot = Annotated[str, Refers(("npcs",), ("{npc}", "{thing}"))]
DoorOrSlot = Annotated[str, Refers(("doors",), ("{thing}",))]
ThingOrSlot = Annotated[str, Refers(("items", "npcs"), ("{item}", "{npc}", "{thing}"))]
Destination = Annotated[str, Refers(("rooms", "items", "npcs"), (PLAYER, HERE, NOWHERE, "{item}", "{npc}", "{thing}"))]

OpenableId = Annotated[str, Refers(("items", "doors"))]
VisibleId = Annotated[str, Refers(("items", "npcs", "doors"))]
VerbId = Annotated[str, Refers(("verbs",))]

# These are declared in world.yaml, each kind with names of its own.
CounterId = Annotated[str, Refers(("counters",))]
OriginId = Annotated[str, Refers(("origins",))]
StatName = Annotated[Name, AfterValidator(_stat_name)]
StatId = Annotated[str, Refers(("stats",)), AfterValidator(str.casefold)]
CounterValue = Annotated[int, Field(ge=-LARGEST_COUNTER, le=LARGEST_COUNTER)]
Change = Annotated[str, BeforeValidator(_checked_change, json_schema_input_type=str | int)]
