"""The world of the load benchmarks: halls of five players, each hall with a yard to its north and a token for each."""

import json
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.dev.server import ServerProcess

PLAYERS_A_HALL = 5
HALLS_A_FILE = 100
PASSWORD = "salt-and-rushlight-4"
DESCRIPTION = "Smoke has blackened the rafters, and long benches line both walls. Rain taps at a shutter somewhere."


def hall_of(player: int) -> int:
    return player // PLAYERS_A_HALL


def write_halls(folder: Path, rooms: int, players: int) -> None:
    """Newcomers arrive in a porch, where `report to N` takes them to their hall."""
    halls = max(rooms // 2, hall_of(players - 1) + 1)
    areas: dict[str, object] = {}
    for first in range(0, halls, HALLS_A_FILE):
        numbers = range(first, min(first + HALLS_A_FILE, halls))
        areas[f"halls{first}"] = {"rooms": {name: room for number in numbers for name, room in _pair(number).items()}}
    areas["porch"] = {
        "rooms": {"porch": {"name": "Porch", "description": DESCRIPTION}},
        "interactions": {f"report{hall}": _way_to(hall) for hall in range(hall_of(players - 1) + 1)},
        "items": {f"token{player}": _token_of(player) for player in range(players)},
    }
    (folder / "areas").mkdir(parents=True)
    (folder / "world.yaml").write_text("format: 1\ntitle: Halls\nstart: porch\n")
    for name, area in areas.items():
        (folder / "areas" / f"{name}.yaml").write_text(json.dumps(area, indent=1))


@asynccontextmanager
async def halls_server(
    rooms: int, players: int, flags: Sequence[str] = (), db: str | None = None, settings: str = ""
) -> AsyncIterator[ServerProcess]:
    """Serve the halls from a temporary folder. It fails afterwards if the server logged a traceback."""
    with TemporaryDirectory() as folder:
        write_halls(Path(folder, "world"), rooms, players)
        Path(folder, "mud.toml").write_text(settings)
        server = ServerProcess(Path(folder), db, flags)
        try:
            await server.start()
            yield server
        finally:
            server.kill()
        if "Traceback" in (log := server.log.read_text()):
            raise SystemExit(f"The server logged a fault:\n{log[-4000:]}")


def _pair(number: int) -> dict[str, object]:
    hall, yard = f"hall{number}", f"yard{number}"
    return {
        hall: {"name": f"Hall {number}", "description": DESCRIPTION, "exits": {"north": yard}},
        yard: {"name": f"Yard {number}", "description": DESCRIPTION, "exits": {"south": hall}},
    }


def _way_to(hall: int) -> dict[str, object]:
    phrasing = f"report to {hall}"
    return {"in": "porch", "means": phrasing, "commands": [phrasing], "do": [{"goto": f"hall{hall}"}]}


def _token_of(player: int) -> dict[str, object]:
    names = {"name": f"brass{player} token", "aliases": [f"disc{player}"]}
    return {**names, "description": "It is stamped with a number.", "in": f"hall{hall_of(player)}"}
