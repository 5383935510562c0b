"""Lays out a map and a chain of puzzles that can always be solved. It has no words yet: rooms are numbers.

Someone in the first room wants an object from the last. Locked doors, guards, hazards and sealed doors stand in
between, and what passes each is found behind the one before.
"""

from collections import deque
from dataclasses import dataclass
from random import Random
from typing import Literal, get_args

STEPS = {"north": (0, 1), "east": (1, 0), "south": (0, -1), "west": (-1, 0)}
COMPASS = STEPS | {"northeast": (1, 1), "southeast": (1, -1), "southwest": (-1, -1), "northwest": (-1, 1)}
OPPOSITE = {way: back for way, (x, y) in COMPASS.items() for back, step in COMPASS.items() if step == (-x, -y)}
LOOP_CHANCE = 0.6

Barrier = Literal["lock", "guard", "hazard", "password"]
Source = Literal["floor", "container", "hidden", "person"]
Cell = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Puzzle:
    """A barrier across the only way into the next rooms, and where its key is. Any item that passes it is a key."""

    number: int
    barrier: Barrier
    room: int
    direction: str
    beyond: int
    source: Source
    key_room: int


@dataclass(frozen=True, slots=True)
class Outline:
    """The quest begins in room 0, and its prize is in the last room."""

    exits: tuple[dict[str, int], ...]
    puzzles: tuple[Puzzle, ...]
    goal_room: int | None  # Where the prize is used. With None, it is brought to whoever asked for it.
    is_bold: bool  # Whether it has the extras that only a large model has time for.

    @property
    def last_room(self) -> int:
        return len(self.exits) - 1

    def route(self, start: int, end: int) -> list[tuple[str, int]]:
        """Each direction of the shortest walk, with the room that it leads to."""
        routes: dict[int, list[tuple[str, int]]] = {start: []}
        frontier = deque([start])
        while end not in routes:
            room = frontier.popleft()
            for direction, beyond in self.exits[room].items():
                if beyond not in routes:
                    routes[beyond] = [*routes[room], (direction, beyond)]
                    frontier.append(beyond)
        return routes[end]


def lay_out(random: Random, *, is_bold: bool = False, way_back: str | None = None) -> Outline:
    """A random outline. `way_back` is a direction that room 0 keeps free, to join it to an existing world."""
    rooms = random.randint(8, 10) if is_bold else random.randint(6, 8)
    count = 3 if rooms >= 8 else 2
    sizes = [3, *[2] * (count - 1), 1]
    for _spare in range(rooms - sum(sizes)):
        sizes[random.randrange(count)] += 1
    grid, puzzles = _Grid(random, way_back), list[Puzzle]()
    zone = grid.grow([0], sizes[0])
    for number, (barrier, source) in enumerate(_puzzle_kinds(random, count)):
        # The key is in the newest zone, so the puzzles come in order. The barrier may be in an older one.
        taken = {puzzle.room for puzzle in puzzles}
        room, direction = grid.free_side([room for room in range(1, len(grid.cells)) if room not in taken])
        key_room = random.choice([other for other in zone if other not in (0, room)])
        beyond = grid.add_room(room, direction)
        puzzles.append(Puzzle(number, barrier, room, direction, beyond, source, key_room))
        zone = grid.grow([beyond], sizes[number + 1])
    goal_room = random.choice([None, random.randrange(sizes[0])])
    return Outline(tuple(grid.exits), tuple(puzzles), goal_room, is_bold)


def _puzzle_kinds(random: Random, count: int) -> list[tuple[Barrier, Source]]:
    """No two alike, and with somebody to meet on the way."""
    while True:
        barriers, sources = random.sample(get_args(Barrier), count), random.sample(get_args(Source), count)
        if "guard" in barriers or "person" in sources:
            return list(zip(barriers, sources, strict=True))


class _Grid:
    """Rooms on squared paper, so that the map can be drawn and a walk round a block comes home."""

    def __init__(self, random: Random, way_back: str | None) -> None:
        self.cells: list[Cell] = [(0, 0)]
        self.exits: list[dict[str, int]] = [{}]
        self._random = random
        self._reserved = [STEPS[way_back]] if way_back else []

    def grow(self, zone: list[int], size: int) -> list[int]:
        """Add rooms to a zone until it has `size`. Loops stay inside it, so none leads round a barrier."""
        while len(zone) < size:
            zone.append(room := self.add_room(*self.free_side(zone)))
            rooms = {self.cells[other]: other for other in zone}
            ways = [way for way in COMPASS if way not in self.exits[room] and self._beside(room, way) in rooms]
            if ways and self._random.random() < LOOP_CHANCE:
                self._join(room, ways[0], rooms[self._beside(room, ways[0])])
        return zone

    def free_side(self, rooms: list[int]) -> tuple[int, str]:
        """One of the rooms, and a direction in which a new room would fit and have space to grow."""
        sides = [(room, way) for room in rooms for way in STEPS if self._is_open(self._beside(room, way))]
        return self._random.choice(sides)

    def add_room(self, room: int, direction: str) -> int:
        self.cells.append(self._beside(room, direction))
        self.exits.append({})
        self._join(room, direction, len(self.cells) - 1)
        return len(self.cells) - 1

    def _is_open(self, cell: Cell) -> bool:
        used = {*self.cells, *self._reserved}
        return cell not in used and sum((cell[0] + x, cell[1] + y) not in used for x, y in STEPS.values()) >= 2

    def _beside(self, room: int, direction: str) -> Cell:
        (x, y), (east, north) = self.cells[room], COMPASS[direction]
        return x + east, y + north

    def _join(self, room: int, direction: str, other: int) -> None:
        self.exits[room][direction] = other
        self.exits[other][OPPOSITE[direction]] = room
