"""Ways about an imported world, in place of the spells and scripts that its builders relied on."""

from typing import Any

from mud.building.importers.convert.catalogue import Catalogue
from mud.building.importers.diku import Room, Zone, room_id
from mud.building.importers.text import LONGEST_NAME, LONGEST_PROSE, title


def travel_interactions(world: Catalogue, start: int) -> dict[str, Any]:
    """`recall` from anywhere, and `travel` from the start to each zone that no walk leads to."""
    recall = {"means": "pray to be taken back to the start", "commands": ["recall"], "do": [{"goto": room_id(start)}]}
    interactions: dict[str, Any] = {"recall": recall}
    walkable = _flood(world.rooms, start, set())
    listing = []
    for zone in world.source.zones:
        if _is_open(zone) and not any(room.vnum in walkable for room in zone.rooms) and (entrance := _entrance(zone)):
            name = title(zone.name, zone.label)
            listing.append(f"{name} ({entrance.vnum})")
            phrasings = (f"travel{to} {place}" for place in (entrance.vnum, name) for to in ("", " to"))
            interactions[f"travel_{entrance.vnum}"] = {
                "in": room_id(start),
                "commands": [phrasing[:LONGEST_NAME] for phrasing in phrasings],
                "do": [{"goto": room_id(entrance.vnum)}],
            }
    if listing:
        told = f"Type travel and a name or number: {'; '.join(listing)}."[:LONGEST_PROSE]
        interactions["travel"] = {"in": room_id(start), "commands": ["travel"], "do": [{"tell": told}]}
    return interactions


def _is_open(zone: Zone) -> bool:
    return not zone.closed and not any("staff_only" in room.traits for room in zone.rooms)


def _entrance(zone: Zone) -> Room | None:
    """The room that leads to most of the zone; None if no room leads to another."""
    rooms = {room.vnum: room for room in zone.rooms if "deadly" not in room.traits}
    seen: set[int] = set()
    reach = {vnum: len(_flood(rooms, vnum, seen)) for vnum in rooms}
    best = max(reach, key=reach.__getitem__, default=None)
    return rooms[best] if best is not None and reach[best] > 1 else None


def _flood(rooms: dict[int, Room], start: int, seen: set[int]) -> set[int]:
    """What can be walked to and was not yet `seen`, to which it is added."""
    found, frontier = set(), [start]
    while frontier:
        if (vnum := frontier.pop()) in rooms and vnum not in seen:
            seen.add(vnum)
            found.add(vnum)
            frontier += (way.to for way in rooms[vnum].ways.values() if way.to is not None)
    return found
