"""Converts rooms, with their exits, doors, details and contents."""

from collections import Counter
from typing import Any

from mud.building.importers.convert.doors import add_door, door_id, door_sides
from mud.building.importers.convert.index import VnumIndex
from mud.building.importers.convert.resets import LoadedThing, Population
from mud.building.importers.diku import DikuRoom, room_id
from mud.building.importers.text import LONGEST_PROSE, key_of, keywords_in, paragraphs, title

MOST_ALIKE = 100
_DEADLY_DAMAGE = 9999
_UNUSED_TRAITS = {
    "impassable": "rooms' need of a boat, flight or gills (anyone may enter)",
    "staff_only": "rooms' being for staff only (anyone may enter)",
    "pet_shop": "pet shops",
}


def add_room(area: dict[str, Any], world: VnumIndex, population: Population, room: DikuRoom, region: str) -> None:
    """Add a room to an area, with its doors and any death trap's trigger."""
    name = room_id(room.vnum)
    exits: dict[str, Any] = {}
    extras = list(room.extras)
    for direction, way in room.exits.items():
        if way.to not in world.rooms:
            target = "nowhere" if way.to is None else f"to room {way.to}, which is not there"
            kind = "exits that lead nowhere, their descriptions kept as details"
            world.report.warn(kind, way.where, f"{direction} from room {room.vnum} leads {target}")
            extras.append((f"{direction} {way.keywords}", way.description))
            continue
        assert way.to is not None
        details = {"description": paragraphs(way.description)}
        if sides := door_sides(world, population, room, direction):
            first = next(iter(sides))
            details = {"door": door_id(first), **details}
            if first == (room.vnum, direction):
                add_door(area, world, population, sides)
        exits[direction] = {"to": room_id(way.to), **details} if any(details.values()) else room_id(way.to)
    area["rooms"][name] = {
        "name": title(room.name, f"Room {room.vnum}"),
        "description": paragraphs(room.description),
        "dark": "dark" in room.traits,
        "outdoors": "indoors" not in room.traits,
        "safe": "safe" in room.traits,
        "region": None if room.traits & {"no_mobiles", "deadly"} else region,
        "exits": exits,
        "details": _details(world, room, extras),
        "contents": _placements(population.rooms.get(room.vnum, [])),
    }
    if "deadly" in room.traits:
        area["triggers"][f"death_{room.vnum}"] = {"event": {"enter": name}, "do": [{"damage": _DEADLY_DAMAGE}]}
    for trait in sorted(room.traits & _UNUSED_TRAITS.keys()):
        world.report.leave_out(_UNUSED_TRAITS[trait])


def _details(world: VnumIndex, room: DikuRoom, extras: list[tuple[str, str]]) -> dict[str, str]:
    details: dict[str, str] = {}
    for keywords, written in extras:
        key, text = key_of(keywords_in(keywords)), paragraphs(written)
        if key and text:
            details[key] = (f"{details[key]}\n{text}" if details.get(key, text) != text else text)[:LONGEST_PROSE]
        elif text:
            world.report.warn("extra descriptions with no keyword, skipped", room.where, repr(text[:60]))
    return details


def _placements(things: list[LoadedThing]) -> list[Any]:
    """A `contents` list in reset order, with identical things merged into one counted entry."""
    alike = {_grouping_key(thing): thing for thing in things}
    placements: list[Any] = []
    for key, total in Counter(map(_grouping_key, things)).items():
        thing = alike[key]
        for start in range(0, total, MOST_ALIKE):
            count = min(MOST_ALIKE, total - start)
            more = {"count": count > 1 and count, "equipped": thing.equipped, "contents": _placements(thing.contents)}
            placements.append({"id": thing.id, **more} if any(more.values()) else thing.id)
    return placements


def _grouping_key(thing: LoadedThing) -> tuple[object, ...]:
    return thing.id, thing.equipped, *map(_grouping_key, thing.contents)
