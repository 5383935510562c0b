"""The records of a DikuMUD-family world, in a form common to all of the supported formats.

Rooms, mobiles and objects are each numbered by a "vnum". A record's `where` is its file and line, for the report.
"""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

ExtraDescription: TypeAlias = tuple[str, str]  # Keywords, and what looking at one of them shows.
ResetKind: TypeAlias = Literal["mobile", "object", "give", "equip", "put", "door", "remove", "other"]


@dataclass(frozen=True)
class DikuExit:
    """An exit from a room, with this side of its door."""

    where: str
    to: int | None
    description: str
    keywords: str
    has_door: bool
    key: int


@dataclass(frozen=True)
class DikuRoom:
    """A room. `traits` are the names of its flags and sector type."""

    where: str
    vnum: int
    name: str
    description: str
    traits: frozenset[str]
    exits: dict[str, DikuExit]
    extras: list[ExtraDescription]


@dataclass(frozen=True)
class DikuMobile:
    """A mobile, which is Diku's word for an NPC."""

    where: str
    vnum: int
    keywords: str
    name: str
    presence: str
    description: str
    traits: frozenset[str]
    alignment: int
    level: int
    coins: int
    sex: str
    race: str = ""


@dataclass(frozen=True)
class DikuObject:
    """An object, which becomes an item."""

    where: str
    vnum: int
    keywords: str
    name: str
    presence: str
    writing: str
    kind: str
    wear: int  # A bit for each place on the body.
    values: tuple[int, ...]  # Four of them, whose meaning depends on the kind.
    spells: tuple[str, ...]
    cost: int
    extras: list[ExtraDescription]
    applies: list[tuple[str, int]]


@dataclass(frozen=True)
class DikuShop:
    """A shop, run by the mobile whose vnum is `keeper`."""

    where: str
    keeper: int
    products: tuple[int, ...]
    markup: int  # Percent.
    buys: bool
    hours: tuple[tuple[int, int], ...]
    fights: bool = False


@dataclass(frozen=True)
class DikuScript:
    """A mobile's DG script or MOBprogram."""

    trigger: Literal["greeting", "speech", "idle", "other"]
    cue: str  # What must be said to set off a speech script.
    body: str


@dataclass(frozen=True)
class Reset:
    """A zone command that loads a mobile or object, removes an object, or sets a door's state."""

    where: str
    kind: ResetKind
    subject: int = 0  # The mobile or object, or a door's state.
    target: int = 0  # The room or container.
    limit: int | None = None  # In the whole world.
    most_there: int | None = None  # In the target.
    copies: int = 1
    direction: str = ""
    needs_previous: bool = False


@dataclass
class Zone:
    """A zone (an area, in ROM): its records and its resets. Each becomes one area file."""

    label: str  # Its number or its file's name.
    name: str
    credits: str = ""
    minutes: int | None = None  # Between resets.
    closed: bool = False  # To players.
    resets: list[Reset] = field(default_factory=list)
    rooms: list[DikuRoom] = field(default_factory=list)
    mobiles: list[DikuMobile] = field(default_factory=list)
    objects: list[DikuObject] = field(default_factory=list)


@dataclass
class DikuWorld:
    """Everything that a reader found."""

    family: str
    zones: list[Zone] = field(default_factory=list)
    shops: list[DikuShop] = field(default_factory=list)
    scripts: dict[int, list[DikuScript]] = field(default_factory=dict)  # By mobile.
    special_procedures: dict[int, str] = field(default_factory=dict)  # By mobile: the name of its special procedure.


def traits_in(bits: int, names: dict[int, str]) -> frozenset[str]:
    """The names of the bits that are set in a flag field."""
    return frozenset(name for bit, name in names.items() if bits >> bit & 1)


def room_id(vnum: int) -> str:
    return f"room_{vnum}"


def npc_id(vnum: int) -> str:
    return f"npc_{vnum}"


def item_id(vnum: int) -> str:
    return f"item_{vnum}"
