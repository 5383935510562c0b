"""A world of the DikuMUD family as it was read, with the differences between its formats taken out.

Rooms, mobiles and objects are each numbered by a "vnum". A `where` is a file and line, for the report.
"""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

Extra: TypeAlias = tuple[str, str]  # Keywords, and what looking at one of them shows.
ResetKind: TypeAlias = Literal["mobile", "object", "give", "equip", "put", "door", "remove", "other"]


@dataclass(frozen=True)
class Way:
    where: str
    to: int | None
    description: str
    keywords: str
    has_door: bool
    key: int


@dataclass(frozen=True)
class Room:
    where: str
    vnum: int
    name: str
    description: str
    traits: frozenset[str]
    ways: dict[str, Way]
    extras: list[Extra]


@dataclass(frozen=True)
class Mobile:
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
class Object:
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
    extras: list[Extra]
    applies: list[tuple[str, int]]


@dataclass(frozen=True)
class Shop:
    where: str
    keeper: int
    products: tuple[int, ...]
    markup: int  # Percent.
    buys: bool
    hours: tuple[tuple[int, int], ...]
    fights: bool = False


@dataclass(frozen=True)
class Script:
    occasion: Literal["greeting", "speech", "idle", "other"]
    cue: str  # What must be said to set off a speech script.
    body: str


@dataclass(frozen=True)
class Reset:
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
    label: str  # Its number or its file's name.
    name: str
    credits: str = ""
    minutes: int | None = None  # Between resets.
    closed: bool = False  # To players.
    resets: list[Reset] = field(default_factory=list)
    rooms: list[Room] = field(default_factory=list)
    mobiles: list[Mobile] = field(default_factory=list)
    objects: list[Object] = field(default_factory=list)


@dataclass
class Source:
    family: str
    zones: list[Zone] = field(default_factory=list)
    shops: list[Shop] = field(default_factory=list)
    scripts: dict[int, list[Script]] = field(default_factory=dict)  # By mobile.
    callings: dict[int, str] = field(default_factory=dict)  # By mobile: the name of its special procedure.


def traits_in(bits: int, names: dict[int, str]) -> frozenset[str]:
    return frozenset(name for bit, name in names.items() if bits >> bit & 1)


def room_id(vnum: int) -> str:
    return f"room_{vnum}"


def npc_id(vnum: int) -> str:
    return f"npc_{vnum}"


def item_id(vnum: int) -> str:
    return f"item_{vnum}"
