"""Diku describes each side of a door on its own. Here the two sides are one door."""

from typing import Any

from mud.building.importing import balance
from mud.building.importing.catalogue import Catalogue
from mud.building.importing.diku import Room, Way, item_id
from mud.building.importing.prose import aliases_for, keywords_in
from mud.building.importing.resets import Population

_PAIRS = (("north", "south"), ("east", "west"), ("up", "down"), ("northeast", "southwest"), ("northwest", "southeast"))
_OPPOSITES = dict(_PAIRS) | {back: forth for forth, back in _PAIRS}
_STATES = ("open", "closed", "locked")
# Keywords come in any order, as in "oak door" and "door oak". One of these makes the best name.
_NAMES = ("trapdoor", "gate", "gates", "grate", "portcullis", "hatch", "door", "doors")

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


def door_of(world: Catalogue, population: Population, sides: dict[Side, Way]) -> dict[str, Any]:
    ways = list(sides.values())
    keywords = " ".join(way.keywords for way in ways)
    words = keywords_in(keywords)
    name = next((word for word in _NAMES if word in words), words[0] if words else "door")
    resets = [population.doors[side] for side in sides if side in population.doors]
    state = max((state for state, _zone in resets), key=_STATES.index, default="open")
    keys = [way.key for way in ways if way.key > 0 and way.key in world.objects]
    if state == "locked" and not keys:
        world.report.warn("locks with no key", ways[0].where, door_id(next(iter(sides))))
    return {
        "name": name,
        "aliases": aliases_for(name, keywords),
        "state": state,
        "key": item_id(keys[0]) if keys else None,
        "reset": balance.duration(resets[0][1].minutes) if resets else None,
    }
