"""Room numbers for clients' mappers. They are hashes of the ids, so they survive reloads and restarts."""

import zlib
from collections.abc import Mapping

from mud.content.world import World

HIGHEST = 2**31 - 1  # Mappers hold them as signed 32-bit integers, and take 0 for no room.


class RoomNumbers:
    """Caches the numbers for a world, and recomputes them after a reload."""

    def __init__(self) -> None:
        self._world: World | None = None
        self._numbers: dict[str, int] = {}

    def of(self, world: World) -> Mapping[str, int]:
        if world is not self._world:
            rooms: dict[int, str] = {}
            for room in sorted(world.rooms):
                number = zlib.crc32(room.encode()) % HIGHEST + 1
                while number in rooms:
                    number = number % HIGHEST + 1
                rooms[number] = room
            self._world, self._numbers = world, {room: number for number, room in rooms.items()}
        return self._numbers
