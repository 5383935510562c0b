"""Converts doors. Diku describes each side of a door separately, and here the two sides become one door."""

from typing import Any

from mud.building.importers.convert import balance
from mud.building.importers.convert.index import VnumIndex
from mud.building.importers.convert.resets import Population
from mud.building.importers.diku import DikuExit, DikuRoom, item_id, room_id
from mud.building.importers.text import LONGEST_NAME, aliases_for, keywords_in

_PAIRS = (("north", "south"), ("east", "west"), ("up", "down"), ("northeast", "southwest"), ("northwest", "southeast"))
_OPPOSITES = dict(_PAIRS) | {back: forth for forth, back in _PAIRS}
_STATES = ("open", "closed", "locked")
_LOCK_DIFFICULTY = 15
# Keywords come in any order, as in "oak door" and "door oak". One of these makes the best name.
_NAMES = ("trapdoor", "gate", "gates", "grate", "portcullis", "hatch", "door", "doors")
_COLOURS = {"black", "blue", "brown", "green", "grey", "maroon", "red", "white", "yellow"}
_MATERIALS = {"glass", "golden", "granite", "iron", "marble", "metal", "oak", "steel", "wooden"}
_DOOR_ADJECTIVES = _COLOURS | _MATERIALS | {"hidden", "secret", "large", "small"}

Side = tuple[int, str]  # A room and a direction.


def door_sides(world: VnumIndex, population: Population, room: DikuRoom, direction: str) -> dict[Side, DikuExit]:
    """The zero, one or two sides of an exit's door, in the same order whichever side is asked about."""
    way = room.exits[direction]
    if way.to is None or not _has_door(population, (room.vnum, direction), way):
        return {}
    sides = {(room.vnum, direction): way}
    far_side = way.to, _OPPOSITES.get(direction, "")
    back = world.rooms[way.to].exits.get(far_side[1])
    if back and back.to == room.vnum and _has_door(population, far_side, back):
        sides[far_side] = back
    return {side: sides[side] for side in sorted(sides)}


def _has_door(population: Population, side: Side, way: DikuExit) -> bool:
    # A reset may shut an exit that has no door to open. A script would open it there; here it needs a door.
    return way.has_door or (side in population.doors and population.doors[side][0] != "open")


def door_id(side: Side) -> str:
    return f"door_{side[0]}_{side[1].replace(' ', '_')}"


def add_door(area: dict[str, Any], world: VnumIndex, population: Population, sides: dict[Side, DikuExit]) -> None:
    """Add a door to an area, with its state after the resets."""
    id_, exits = door_id(next(iter(sides))), list(sides.values())
    keywords = " ".join(way.keywords for way in exits)
    words = keywords_in(keywords)
    name = next((word for word in _NAMES if word in words), words[0] if words else "door")
    if name in _DOOR_ADJECTIVES or name in _OPPOSITES:
        name += " door"
    resets = [population.doors[side] for side in sides if side in population.doors]
    state = max((state for state, _zone in resets), key=_STATES.index, default="open")
    keys = [way.key for way in exits if way.key > 0 and way.key in world.objects]
    keys.sort(key=lambda key: not population.has(key))
    if state == "locked" and not any(map(population.has, keys)):
        world.report.warn("locked doors with no key to be had, made pickable", exits[0].where, id_)
        area["interactions"] |= {f"pick_{door_id(side)}": _lock_picking(id_, name, side) for side in sides}
    area["doors"][id_] = {
        "name": name,
        "aliases": aliases_for(name, keywords),
        "state": state,
        "key": item_id(keys[0]) if keys else None,
        "reset": balance.duration(resets[0][1].minutes) if resets else None,
    }


def _lock_picking(door: str, name: str, side: Side) -> dict[str, Any]:
    """An interaction to pick a lock that has no key, where the original relied on a thief, a spell or a script."""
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
