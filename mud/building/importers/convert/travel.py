"""Adds `recall` and `travel` commands, in place of the spells and scripts that the original world relied on."""

from typing import Any

from mud.building.importers.convert.index import VnumIndex
from mud.building.importers.diku import DikuRoom, Zone, room_id
from mud.building.importers.text import LONGEST_NAME, LONGEST_PROSE, title


def travel_interactions(world: VnumIndex, start: int) -> dict[str, Any]:
    """`recall` from anywhere, and `travel` from the start to each zone that can't be reached on foot."""
    recall = {"means": "pray to be taken back to the start", "commands": ["recall"], "do": [{"goto": room_id(start)}]}
    interactions: dict[str, Any] = {"recall": recall}
    walkable = _reachable(world.rooms, start, set())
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


def _entrance(zone: Zone) -> DikuRoom | None:
    """The room from which most of the zone can be reached, or None if no room leads to another."""
    rooms = {room.vnum: room for room in zone.rooms if "deadly" not in room.traits}
    seen: set[int] = set()
    reach = {vnum: len(_reachable(rooms, vnum, seen)) for vnum in rooms}
    best = max(reach, key=reach.__getitem__, default=None)
    return rooms[best] if best is not None and reach[best] > 1 else None


def _reachable(rooms: dict[int, DikuRoom], start: int, seen: set[int]) -> set[int]:
    """The rooms reachable from `start` that are not in `seen`. They are also added to `seen`."""
    found, frontier = set(), [start]
    while frontier:
        if (vnum := frontier.pop()) in rooms and vnum not in seen:
            seen.add(vnum)
            found.add(vnum)
            frontier += (way.to for way in rooms[vnum].exits.values() if way.to is not None)
    return found
