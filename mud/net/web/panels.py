"""The JSON for the browser's side panels: status, exits and the map."""

from collections.abc import Mapping
from dataclasses import asdict

from mud.engine.core.view import View
from mud.engine.verbs.minimap import STEPS, room_positions
from mud.languages import catalogue_for
from mud.session.output.status import StatusPart
from mud.text import term


def panels_from(status: Mapping[str, StatusPart]) -> dict[str, object]:
    return {
        name: [asdict(entry) for entry in part] if isinstance(part, tuple) else asdict(part)
        for name, part in status.items()
    }


def surroundings(view: View, language: str) -> dict[str, object]:
    return {
        "directions": {direction: term(direction).render(catalogue_for(language)) for direction in view.here.exits},
        "map": _map(view),
    }


def _map(view: View) -> list[dict[str, object]]:
    """The rooms on the map, with the character's own first."""
    spots = room_positions(view)
    rooms: list[dict[str, object]] = []
    for room, (x, y) in spots.items():
        definition = view.world.rooms[room]
        steps = [(*STEPS[direction][:2], way.to) for direction, way in definition.exits.items() if direction in STEPS]
        ways = [
            {"across": across, "down": down, "is_known": spots.get(to) == (x + across, y + down)}
            for across, down, to in steps
        ]
        stairs = {f"has_{direction}": direction in definition.exits for direction in ("up", "down")}
        rooms.append({"name": view.filled(definition.name), "x": x, "y": y, "ways": ways, **stairs})
    return rooms
