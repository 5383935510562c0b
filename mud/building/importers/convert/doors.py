"""Diku describes each side of a door on its own. Here the two sides are one door."""

from typing import Any

from mud.building.importers.convert import balance
from mud.building.importers.convert.catalogue import Catalogue
from mud.building.importers.convert.resets import Population
from mud.building.importers.diku import Room, Way, item_id, room_id
from mud.building.importers.text import LONGEST_NAME, aliases_for, keywords_in

_PAIRS = (("north", "south"), ("east", "west"), ("up", "down"), ("northeast", "southwest"), ("northwest", "southeast"))
_OPPOSITES = dict(_PAIRS) | {back: forth for forth, back in _PAIRS}
_STATES = ("open", "closed", "locked")
_LOCK_DIFFICULTY = 15
# Keywords come in any order, as in "oak door" and "door oak". One of these makes the best name.
_NAMES = ("trapdoor", "gate", "gates", "grate", "portcullis", "hatch", "door", "doors")
_SORTS_OF_DOOR = frozenset(
    {
        "black",
        "blue",
        "brown",
        "green",
        "grey",
        "maroon",
        "red",
        "white",
        "yellow",
        "hidden",
        "secret",
        "large",
        "small",
    }
    | {"glass", "golden", "granite", "iron", "marble", "metal", "oak", "steel", "wooden"}
)

Side = tuple[int, str]  # A room and a direction.


def sides_of(world: Catalogue, population: Population, room: Room, direction: str) -> dict[Side, Way]:
    """Both sides of this exit's door, in the same order from either; one, or none, where that is all there is."""
    way = room.ways[direction]
    if way.to is None or not _has_door(population, (room.vnum, direction), way):
        return {}
    sides = {(room.vnum, direction): way}
    far_side = way.to, _OPPOSITES.get(direction, "")
    back = world.rooms[way.to].ways.get(far_side[1])
    if back and back.to == room.vnum and _has_door(population, far_side, back):
        sides[far_side] = back
    return {side: sides[side] for side in sorted(sides)}


def _has_door(population: Population, side: Side, way: Way) -> bool:
    # A reset may shut an exit that has no door to open. That is left to a script, so here it needs one.
    return way.has_door or (side in population.doors and population.doors[side][0] != "open")


def door_id(side: Side) -> str:
    return f"door_{side[0]}_{side[1].replace(' ', '_')}"


def add_door(area: dict[str, Any], world: Catalogue, population: Population, sides: dict[Side, Way]) -> None:
    id_, ways = door_id(next(iter(sides))), list(sides.values())
    keywords = " ".join(way.keywords for way in ways)
    words = keywords_in(keywords)
    name = next((word for word in _NAMES if word in words), words[0] if words else "door")
    if name in _SORTS_OF_DOOR or name in _OPPOSITES:
        name += " door"
    resets = [population.doors[side] for side in sides if side in population.doors]
    state = max((state for state, _zone in resets), key=_STATES.index, default="open")
    keys = [way.key for way in ways if way.key > 0 and way.key in world.objects]
    keys.sort(key=lambda key: not population.has(key))
    if state == "locked" and not any(map(population.has, keys)):
        world.report.warn("locked doors with no key to be had, made pickable", ways[0].where, id_)
        area["interactions"] |= {f"pick_{door_id(side)}": _picking(id_, name, side) for side in sides}
    area["doors"][id_] = {
        "name": name,
        "aliases": aliases_for(name, keywords),
        "state": state,
        "key": item_id(keys[0]) if keys else None,
        "reset": balance.duration(resets[0][1].minutes) if resets else None,
    }


def _picking(door: str, name: str, side: Side) -> dict[str, Any]:
    """Its builder counted on a thief, a spell or a script."""
    room, direction = side
    success = [{"door": {"id": door, "state": "closed"}}, {"tell": "The lock gives with a click."}]
    check = {
        "stat": "agility",
        "difficulty": _LOCK_DIFFICULTY,
        "success": success,
        "failure": [{"tell": "The lock holds."}],
    }
    return {
        "in": room_id(room),
        "means": f"pick the lock of the {name}",
        "commands": ["pick lock", f"pick {direction}", f"pick {name}"[:LONGEST_NAME]],
        "when": [{"door": {"id": door, "state": "locked"}}],
        "do": [{"check": check}],
    }
