"""Converts a whole source world to the files of a world folder."""

import re
from collections import Counter
from typing import Any

from mud.building.importers.convert.index import VnumIndex, index_world
from mud.building.importers.convert.items import add_item
from mud.building.importers.convert.npcs import convert_npc
from mud.building.importers.convert.resets import populate
from mud.building.importers.convert.rooms import add_room
from mud.building.importers.convert.travel import travel_interactions
from mud.building.importers.convert.yaml_writer import as_yaml
from mud.building.importers.diku import DikuWorld, Zone, npc_id, room_id
from mud.building.importers.report import REPORT_FILE, ImportReport, WorldImportError
from mud.building.importers.text import title
from mud.content.world import FORMAT

TEMPLE = 3001
STARTING_COINS = 200

_STYLE = (
    "Classic fantasy adventure, told plainly and with a dry wit. Keep to what the room and its people are described as "
    "being. People speak as their looks and trade suggest, and know only their own neighbourhood. Animals and mindless "
    "things answer with sounds and movements, not words."
)
_CREDITS = (
    "This world was built for {family}, a descendant of DikuMUD, which was created by Sebastian Hammer, "
    "Michael Seifert, Hans Henrik Stærfeldt, Tom Madsen and Katja Nyboe. If you are ever lost, type recall."
)
_FAR_LANDS = " Type travel where you stand now for the lands that no road leads to."


def convert_world(source: DikuWorld, report: ImportReport) -> dict[str, str]:
    """Return the text of each file, by its path in the world's folder."""
    world = index_world(source, report)
    if not world.rooms:
        mobiles, objects = (sum(len(getattr(zone, kind)) for zone in source.zones) for kind in ("mobiles", "objects"))
        report.counts = {"rooms": 0, "mobiles": mobiles, "objects": objects}
        raise WorldImportError(f"there are no rooms to import, so nothing was written.\n{report.summary()}")
    areas = _areas(world)
    totals = {
        kind: sum(len(area[kind]) for _zone, area in areas.values()) for kind in ("rooms", "doors", "items", "npcs")
    }
    report.counts = {"areas": len(areas), **totals, "shops": len(source.shops)}
    report.counts = {kind.replace("npcs", "NPCs"): count for kind, count in report.counts.items()}
    files = {f"areas/{name}.yaml": as_yaml(area, (zone.name, zone.credits)) for name, (zone, area) in areas.items()}
    start = _start(world)
    travel = travel_interactions(world, start)
    settings = {
        "format": FORMAT,
        "title": title(world.zone_of_room[start].name, "An imported world"),
        "start": room_id(start),
        "intro": _CREDITS.format(family=source.family) + (_FAR_LANDS if "travel" in travel else ""),
        "style": _STYLE,
        "character": {"coins": STARTING_COINS},
    }
    return files | {
        "areas/_travel.yaml": as_yaml({"interactions": travel}, ["Added by the import."]),
        REPORT_FILE: report.as_markdown(),
        "world.yaml": as_yaml(settings),
    }


def _start(world: VnumIndex) -> int:
    """The starting room: 3001 if it exists, or else the first safe room with an exit."""
    if TEMPLE in world.rooms:
        return TEMPLE
    ranked = (
        ("deadly" in room.traits, not any(way.to in world.rooms for way in room.exits.values()), room.vnum)
        for room in world.rooms.values()
    )
    return min(ranked)[-1]


def _areas(world: VnumIndex) -> dict[str, tuple[Zone, dict[str, Any]]]:
    """Convert each zone to an area, keyed by the name used for both its file and its region."""
    population = populate(world)
    zones = _named(world.source.zones)
    regions = {room.vnum: name for name, zone in zones.items() for room in zone.rooms}
    areas = {}
    for name, zone in zones.items():
        area: dict[str, Any] = {kind: {} for kind in ("rooms", "doors", "npcs", "items", "interactions", "triggers")}
        for room in zone.rooms:
            add_room(area, world, population, room, name)
        for mobile in zone.mobiles:
            first_room = population.first_rooms.get(npc_id(mobile.vnum), -1)
            home = title(world.zone_of_room.get(first_room, zone).name, "these parts")
            area["npcs"][npc_id(mobile.vnum)] = convert_npc(
                world, population, mobile, home=home, region=regions.get(first_room)
            )
        for thing in zone.objects:
            add_item(area, world, population, thing)
        areas[name] = zone, area
    return areas


def _named(zones: list[Zone]) -> dict[str, Zone]:
    """Give each zone a unique name that is safe for a file."""
    named = {}
    uses: Counter[str] = Counter()
    for zone in zones:
        words = f"{zone.label} {zone.name}" if zone.label.isdigit() else zone.label
        name = "-".join(re.findall(r"[^\W_]+", words.lower().replace("'", "")))[:50].rstrip("-") or "area"
        uses[name] += 1
        named[name if uses[name] == 1 else f"{name}_{uses[name]}"] = zone
    return named
