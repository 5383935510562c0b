"""The keys that state is made of. A missing key means "as authored".

Kinds and the shapes of their values are stored in databases and saves, so changing one needs a migration.

A subject is a room, quest or flag as the author named it, a character (`@` and a token), or an instance. An instance's
id is its definition's, then `#serial` unless it is the first authored one, then its owner's id if it is private.
One that a room's `contents` placed has `#room.number`. A fresh one in the stead of a shared one adds `~serial`.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Generic, TypeAlias, TypeVar

if TYPE_CHECKING:
    from mud.content.world import World

Key: TypeAlias = tuple[str, str, str]  # Kind, subject, detail.
Value: TypeAlias = bool | int | float | str | tuple["Value", ...]

WORLD = ""  # The subject of what belongs to nobody.
GAME_MASTER = "@game-master"  # The cause of a game master's turns. No character has this id.
SAMPLE = "#sample"  # Ends the id of a ware on show, which is in no place and has no state.
LARGEST_VALUE = 20_000  # Characters of JSON in a plug-in's value. The journal keeps every earlier value too.

LARGEST_AMOUNT = 10**12

V = TypeVar("V", bound=Value)


@dataclass(frozen=True, slots=True)
class Amount:
    """The starting value and the bounds of a number that turns add to and take from."""

    start: int = 0
    least: int = 0
    most: int = LARGEST_AMOUNT

    def of(self, stored: Value | None) -> int:
        return stored if isinstance(stored, int) else self.start


@dataclass(frozen=True)
class KeyKind(Generic[V]):
    """A kind of state, such as `place`. Its parameter is the type of the values.

    A kind with an `amount` is journalled as changes, so a load can take back one turn's share and leave the others'.
    A rule that only adds to one should read it with `State.get`, since to `consult` it is to build on earlier changes.
    """

    name: str
    amount: "Callable[[World, str], Amount] | None" = None  # Given the world and a key's detail.

    def key(self, subject: str, detail: str = "") -> Key:
        return self.name, subject, detail


def _counter_bounds(world: "World", name: str) -> Amount:
    counter = world.settings.counters.get(name)
    return Amount(counter.start, counter.min, counter.max) if counter else Amount(least=-LARGEST_AMOUNT)


# Of characters, or of the world if it is shared; the detail is the counter's id.
COUNTER = KeyKind[int]("counter", amount=_counter_bounds)

# Of characters, items and NPCs.
PLACE = KeyKind[str]("place")
HIDDEN = KeyKind[bool]("hidden")
WOUNDS = KeyKind[tuple[int, float, float]]("wounds")  # How many, since when, and the seconds that one takes to mend.
FOE = KeyKind[str]("foe")

# Of items and doors.
OPENING = KeyKind[str]("opening")
EQUIPPED = KeyKind[str]("equipped")  # "worn" or "wielded".
BROKEN = KeyKind[bool]("broken")
GIFT = KeyKind[bool]("gift")  # An NPC holds it only for safe keeping.

# Of NPCs.
DISTRACTED = KeyKind[bool]("distracted")

# Of characters; the comment names the detail.
NAME = KeyKind[str]("name")
COINS = KeyKind[int]("coins", amount=lambda world, _detail: Amount(start=world.settings.character.coins))
EXPERIENCE = KeyKind[int]("experience", amount=lambda _world, _detail: Amount())
SNEAKING = KeyKind[bool]("sneaking")
TRAINED = KeyKind[int]("trained")  # Stat.
PRACTICE = KeyKind[int]("practice", amount=lambda _world, _skill: Amount())  # Skill.
FLAG = KeyKind[bool]("flag")  # Flag.
QUEST = KeyKind[str]("quest")  # Quest.
FACT = KeyKind[tuple[str, str, str]]("fact")  # Fact. Its text, source and type; no text means deleted.
SEEN = KeyKind[bool]("seen")  # Room.
FIRED = KeyKind[bool]("fired")  # Trigger.
OVERCOME = KeyKind[bool]("overcome")  # Obstacle.
ROLLS = KeyKind[int]("rolls")  # Check.
ATTITUDE = KeyKind[int]("attitude")  # NPC definition. Steps away from the authored attitude.
ORIGIN = KeyKind[str]("origin")
PERSONA = KeyKind[str]("persona")
ENDED = KeyKind[str]("ended")  # The title of the ending that their story is at.
ENDING = KeyKind[bool]("ending")  # Title. Every ending that they have reached, which a restart keeps.
COMPANION = KeyKind[bool]("companion")  # NPC definition.
MISSED = KeyKind[str]("missed")  # A serial. A line that a timer told them while they were away.
SPENT = KeyKind[tuple[int, int]]("spent")  # Allowance. The day, and how much of it was used then.

# A player's preferences, which no load takes back.
ALIAS = KeyKind[str]("alias")  # Word.
IGNORING = KeyKind[bool]("ignoring")  # Character.
CHANNEL_OFF = KeyKind[bool]("channel_off")  # Channel.
BRIEF = KeyKind[bool]("brief")
SETTING = KeyKind[str]("setting")  # Setting.
PREFERENCES = frozenset(kind.name for kind in (ALIAS, IGNORING, CHANNEL_OFF, BRIEF, SETTING))

# Of rooms.
MARK = KeyKind[str]("mark")  # A serial.
DETAIL = KeyKind[tuple[str, int]]("detail")  # Word. Its text, and the turn that added it.

# Of the world.
STATE = KeyKind[bool]("state")  # Flag.

# Of anything; the detail is the timer's name. When it is due, and the character who set it or "".
TIMER = KeyKind[tuple[float, str]]("timer")


AMOUNTS = {kind.name: kind.amount for kind in list(globals().values()) if isinstance(kind, KeyKind) and kind.amount}


def amount_of(world: "World", key: Key) -> Amount:
    return AMOUNTS[key[0]](world, key[2])


def is_plugin_name(name: str) -> bool:
    """Whether a kind of key, or a timer, is a plug-in's. Those are called `plugin.name`."""
    return "." in name


def is_character(subject: str) -> bool:
    return subject[:1] == "@"


def owner_of(subject: str) -> str | None:
    """The character that this subject is, or is private to."""
    return subject[subject.index("@") :] if "@" in subject else None


@lru_cache(maxsize=8192)
def definition_of(instance: str) -> str:
    """The id that an item or NPC has in world files, from the id of one of its instances."""
    return instance.partition("@")[0].partition("#")[0].partition("~")[0]


def origin_of(instance: str) -> str:
    """The authored instance that a fresh one stands in for; any other is its own origin."""
    return instance.partition("~")[0]


def frozen(stored: object) -> Value:
    """A value as it comes back from JSON, which has lists for tuples."""
    if isinstance(stored, list | tuple):
        return tuple(frozen(part) for part in stored)
    if isinstance(stored, bool | int | float | str):
        return stored
    raise ValueError(f"{stored!r} is not a state value")


def storable(value: object) -> Value:
    """A plug-in's value, frozen. Raises `ValueError` if state cannot hold it."""
    try:
        stored = frozen(value)
        size = len(json.dumps(stored, ensure_ascii=False, allow_nan=False))
    except (ValueError, RecursionError):
        raise ValueError("state holds only bool, int, finite float, str and tuples of those") from None
    if size > LARGEST_VALUE:
        raise ValueError(f"a state value takes at most {LARGEST_VALUE:,} characters; spread it over several keys")
    return stored
