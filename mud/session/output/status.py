"""A character's status as data, for clients that draw gauges, maps and lists. It holds only what they can see."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import TypeAlias

from mud.engine.core.keys import ENDED, EQUIPPED, SEEN, SNEAKING
from mud.engine.core.things import Item, Npc
from mud.engine.core.view import View
from mud.engine.rules.character.counters import Gauge, gauges_of
from mud.engine.rules.character.health import health_of, most_health
from mud.engine.rules.character.progression import experience_for, experience_of, level_of
from mud.engine.rules.character.quests import quests_at
from mud.engine.rules.conditions import passages_that_hold
from mud.engine.rules.engagement import foe_of
from mud.engine.rules.items.belongings import coins_of
from mud.engine.rules.scripting.origins import origin_name


@dataclass(frozen=True, slots=True)
class Vitals:
    """A character's health, level, money, opponent and shown counters."""

    name: str
    health: int
    most_health: int
    level: int
    experience: int
    next_level: int  # The experience that it takes.
    coins: int
    foe: str | None
    counters: tuple[Gauge, ...] = ()
    currency: str | None = None  # None for the standard coins.
    origin: str | None = None  # None in a world without origins, and empty until one is picked.
    ending: str | None = None  # The title of the ending that the story is at.


@dataclass(frozen=True, slots=True)
class ExitStatus:
    """An exit of the current room. `num` is the number of the room that it leads to."""

    direction: str
    num: int
    name: str | None  # Of the room beyond, once they have been there.
    is_closed: bool


@dataclass(frozen=True, slots=True)
class RoomStatus:
    """The current room. `num` is its number for mappers."""

    num: int
    name: str
    area: str
    outdoors: bool
    exits: tuple[ExitStatus, ...]


@dataclass(frozen=True, slots=True)
class ThingStatus:
    """A player, or a number of identical items or NPCs, in a room or an inventory."""

    name: str
    kind: str  # item, npc or player.
    count: int = 1
    equipped: str | None = None  # worn or wielded.


@dataclass(frozen=True, slots=True)
class QuestStatus:
    """An active or finished quest."""

    name: str
    description: str
    journal: tuple[str, ...]
    is_done: bool


StatusPart: TypeAlias = Vitals | RoomStatus | tuple[ThingStatus, ...] | tuple[QuestStatus, ...]
Numbers: TypeAlias = Mapping[str, int]


def _vitals(view: View, _numbers: Numbers) -> Vitals:
    me, level, foe = view.actor, level_of(view, view.actor.id), foe_of(view, view.actor)
    return Vitals(
        name=me.name,
        health=health_of(view, me),
        most_health=most_health(view, me),
        level=level,
        experience=experience_of(view, me.id),
        next_level=experience_for(level + 1),
        coins=coins_of(view, me.id),
        foe=foe.name if foe else None,
        counters=gauges_of(view),
        currency=currency.many if (currency := view.world.settings.currency) else None,
        origin=origin_name(view) if view.world.origins else None,
        ending=view.state.get(ENDED, me.id),
    )


def _room(view: View, numbers: Numbers) -> RoomStatus:
    here = view.here
    exits = tuple(
        ExitStatus(
            direction,
            numbers[way.to],
            view.filled(view.world.rooms[way.to].name) if view.state.get(SEEN, view.actor.id, way.to) else None,
            is_closed=way.door is not None and view.opening(view.door(way.door)) != "open",
        )
        for direction, way in here.exits.items()
    )
    return RoomStatus(
        numbers[view.room], view.filled(here.name), here.region or view.world.settings.title, here.outdoors, exits
    )


def _entries(view: View, things: Iterable[Item | Npc]) -> tuple[ThingStatus, ...]:
    kinds = Counter(
        (thing.name, "item" if isinstance(thing, Item) else "npc", view.state.get(EQUIPPED, thing.id))
        for thing in things
    )
    return tuple(ThingStatus(name, kind, count, equipped) for (name, kind, equipped), count in kinds.items())


def _things(view: View, _numbers: Numbers) -> tuple[ThingStatus, ...]:
    if not view.is_lit(view.room):
        return ()
    others = (other for other in view.others_here() if not view.state.get(SNEAKING, other.id))
    return (*_entries(view, view.showing_in(view.room)), *(ThingStatus(other.name, "player") for other in others))


def _inventory(view: View, _numbers: Numbers) -> tuple[ThingStatus, ...]:
    return _entries(view, view.items_in(view.actor.id))


def _quests(view: View, _numbers: Numbers) -> tuple[QuestStatus, ...]:
    active = (
        QuestStatus(quest.name, quest.description, tuple(passages_that_hold(view, quest.journal)), is_done=False)
        for quest in quests_at(view, "active")
    )
    return (
        *active,
        *(QuestStatus(quest.name, quest.description, (), is_done=True) for quest in quests_at(view, "done")),
    )


STATUS_PARTS: Mapping[str, Callable[[View, Numbers], StatusPart]] = {
    "vitals": _vitals,
    "room": _room,
    "things": _things,
    "inventory": _inventory,
    "quests": _quests,
}
