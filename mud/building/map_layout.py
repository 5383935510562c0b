"""Lays rooms out on a grid, so that as many exits as possible point in their compass direction.

Rooms joined by compass exits form a block. Blocks joined by other exits are placed side by side where they fit. Each
group that is left over is laid out separately, and the groups are packed onto one page.
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from mud.content.definitions import RoomDefinition

Cell = tuple[int, int]
Rooms = Mapping[str, RoomDefinition]

COMPASS: dict[str, Cell] = {
    "north": (0, -1),
    "northeast": (1, -1),
    "east": (1, 0),
    "southeast": (1, 1),
    "south": (0, 1),
    "southwest": (-1, 1),
    "west": (-1, 0),
    "northwest": (-1, -1),
}
_BESIDE = ((1, 1), (-1, 1), (0, 1), (1, 0), (-1, 0), (1, -1), (-1, -1), (0, -1))  # Lowest first.
LONGEST_STRIDE = 3
MOST_STRETCHES = 6  # For each block, or a maze would be pulled apart without end.


@dataclass
class _Grid:
    """A group of rooms, and the cells that they and their passages occupy."""

    cells: dict[str, Cell] = field(default_factory=dict)
    taken: set[Cell] = field(default_factory=set)  # By rooms, and by the passages between them.
    passages: list[tuple[str, str]] = field(default_factory=list)

    def put(self, room: str, cell: Cell) -> None:
        self.cells[room] = cell
        self.taken.add(cell)

    def stretch(self, edge: Cell, step: Cell) -> None:
        """Insert an empty row or column just beyond `edge`, in the direction of `step`."""
        (right, down), reach = step, edge[0] * step[0] + edge[1] * step[1]
        for room, (x, y) in self.cells.items():
            if x * right + y * down > reach:
                self.cells[room] = x + right, y + down
        self.taken = set(self.cells.values())
        for one, other in self.passages:
            self.taken.update(cells_between(self.cells[one], self.cells[other]))


def lay_out(rooms: Rooms) -> dict[str, Cell]:
    """Return each room's column and row, counted from 0. Exits to rooms outside `rooms` are ignored."""
    links: dict[str, list[tuple[str, Cell]]] = {id_: [] for id_ in rooms}
    for id_, room in rooms.items():
        for direction, way in room.exits.items():
            if way.to in rooms and (step := COMPASS.get(direction)):
                links[id_].insert(0, (way.to, step))  # A room's own exits count for more than those into it.
                links[way.to].append((id_, (-step[0], -step[1])))
    blocks: dict[str, _Grid] = {}
    for id_ in rooms:
        if id_ not in blocks:
            _grow_block(id_, links, blocks)
    return _pack(list(_joined_grids(rooms, blocks)))


def cells_between(start: Cell, end: Cell) -> Iterator[Cell]:
    """The cells that a straight line crosses, not counting its ends."""
    right, down = end[0] - start[0], end[1] - start[1]
    length = max(abs(right), abs(down))
    for count in range(1, length):
        x, y = start[0] + right * count / length, start[1] + down * count / length
        if 0.5 not in (x % 1, y % 1):  # Halfway between two cells, a line passes through the gap.
            yield round(x), round(y)


def _grow_block(first: str, links: Mapping[str, list[tuple[str, Cell]]], blocks: dict[str, _Grid]) -> None:
    """Place every room that compass exits join to `first`, breadth first."""
    block = blocks[first] = _Grid()
    block.put(first, (0, 0))
    found, stretches = [first], 0
    for room in found:
        x, y = block.cells[room]
        for beside, (right, down) in links[room]:
            if beside in blocks:
                continue
            if (x + right, y + down) in block.taken and stretches < MOST_STRETCHES:
                block.stretch((x, y), (0, down) if down else (right, 0))
                stretches += 1
            if (x + right, y + down) not in block.taken:
                block.put(beside, (x + right, y + down))
                block.passages.append((room, beside))
                blocks[beside] = block
                found.append(beside)


def _joined_grids(rooms: Rooms, blocks: dict[str, _Grid]) -> Iterator[_Grid]:
    """Merge the blocks that are joined by exits such as up and down."""
    used: set[str] = set()
    for first in rooms:
        if first in used:
            continue
        grid, found = blocks[first], list(blocks[first].cells)
        used.update(found)
        for room in found:
            for direction, way in rooms[room].exits.items():
                is_loose = direction not in COMPASS and way.to in rooms and way.to not in used
                if is_loose and _attach(grid, room, blocks[way.to], way.to, upwards=direction == "up"):
                    found += blocks[way.to].cells
                    used.update(blocks[way.to].cells)
        yield grid


def _attach(grid: _Grid, room: str, block: _Grid, entrance: str, *, upwards: bool) -> bool:
    """Place `block` in the grid with its entrance near `room`. Returns False if there is no space."""
    (x, y), (entrance_x, entrance_y) = grid.cells[room], block.cells[entrance]
    for stride in range(1, LONGEST_STRIDE + 1):
        for right, down in _BESIDE:
            path = [(x + right * step, y + (-down if upwards else down) * step) for step in range(1, stride + 1)]
            shift_x, shift_y = path[-1][0] - entrance_x, path[-1][1] - entrance_y
            if grid.taken.isdisjoint(path) and grid.taken.isdisjoint(
                (column + shift_x, row + shift_y) for column, row in block.taken
            ):
                grid.taken.update(path, ((column + shift_x, row + shift_y) for column, row in block.taken))
                for other, (column, row) in block.cells.items():
                    grid.put(other, (column + shift_x, row + shift_y))
                return True
    return False


def _pack(grids: list[_Grid]) -> dict[str, Cell]:
    """Pack grids in rows on a roughly square page: the first room's grid first, then the tallest."""
    frames = []
    for grid in grids:
        columns, rows = zip(*grid.cells.values(), strict=True)
        frames.append((grid, min(columns), min(rows), max(columns) - min(columns) + 2, max(rows) - min(rows) + 2))
    frames[1:] = sorted(frames[1:], key=lambda frame: -frame[4])
    page_width = math.isqrt(sum(width * height for *_, width, height in frames))
    cells = {}
    x = y = bottom = 0
    for grid, left, top, width, height in frames:
        if x and x + width > max(page_width, frames[0][3]):
            x, y = 0, bottom
        cells.update({room: (x + column - left, y + row - top) for room, (column, row) in grid.cells.items()})
        x, bottom = x + width, max(bottom, y + height)
    return cells
