"""Renders a map of a world, or of some of its rooms, as SVG (`mud map`)."""

import math
import re
from collections.abc import Iterable, Iterator
from html import escape

import wcwidth

from mud.building.map_layout import COMPASS, LONGEST_STRIDE, Cell, cells_between, lay_out
from mud.content.definitions import Exit
from mud.content.world import World

WIDTH, HEIGHT = 140, 72  # Of a room.
COLUMN, ROW = 190, 124
MARGIN, HEADING = 24, 80
NARROWEST_PAGE = 760
MOST_NOTES = 3
LONGEST_LINE = 8  # In cells.

_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_STYLE = """
text{font:12px sans-serif;fill:#222;text-anchor:middle}
.title{font-size:20px;font-weight:bold;text-anchor:start}.key{text-anchor:start;font-size:11px}
.note{font-size:9px;fill:#555}.label{font-size:10px;fill:#345;stroke:#fff;stroke-width:3px;paint-order:stroke}
.room rect{fill:#f6f1e4;stroke:#665}.outdoors rect{fill:#e2f0d9}.dark rect{fill:#c9cbd6}
.start rect{stroke:#b5460f;stroke-width:3px}
line{stroke:#555;stroke-width:2px}.other{stroke:#58a;stroke-dasharray:6 4}.one-way{marker-end:url(#arrow)}
.door{fill:#fff;stroke:#555;stroke-width:2px}.locked{fill:#c22;stroke:#811}.barred{fill:#fc3;stroke:#850}
"""
_ARROW = (
    '<marker id="arrow" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="5" markerHeight="5" orient="auto">'
    '<path d="M0 0L8 4L0 8z" fill="#555"/></marker>'
)

Point = tuple[float, float]


def rooms_around(world: World, centre: str, steps: int) -> list[str]:
    """The rooms within `steps` exits of `centre`, nearest first."""
    distances, found = {centre: 0}, [centre]
    for room in found:
        for way in world.rooms[room].exits.values() if distances[room] < steps else ():
            if way.to not in distances:
                distances[way.to] = distances[room] + 1
                found.append(way.to)
    return found


def render_svg(world: World, rooms: Iterable[str]) -> str:
    """Draw these rooms. An exit is a line if one can be drawn accurately, and otherwise a note in its room."""
    cells = lay_out({id_: world.rooms[id_] for id_ in rooms})
    taken = set(cells.values())
    lines, boxes, drawn = list[str](), list[str](), set[tuple[str, str]]()
    for id_, cell in cells.items():
        notes = []
        for direction, way in world.rooms[id_].exits.items():
            if (id_, direction) in drawn:
                continue
            if _can_join(direction, cell, cells.get(way.to), taken) and not _is_joined(world, id_, way.to, drawn):
                back = _way_back(world, id_, direction, way)
                drawn.update({(id_, direction), (way.to, back or "")})
                lines += _exit_line(world, cell, cells[way.to], direction, way, back)
            else:
                notes.append(f"{direction}: {world.rooms[way.to].name}")
        boxes.append(_room(world, id_, cell, notes))
    width = max(NARROWEST_PAGE, max(column for column, _row in taken) * COLUMN + WIDTH + 2 * MARGIN)
    height = max(row for _column, row in taken) * ROW + HEIGHT + HEADING + MARGIN
    size = f'width="{width}" height="{height}"'
    page = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}">',
        f'<style>{_STYLE}</style>{_ARROW}<rect {size} fill="#fff"/>',
        _text(MARGIN, 32, world.settings.title, "title"),
    ]
    return "\n".join([*page, *_legend(), *lines, *boxes, "</svg>\n"])


def _can_join(direction: str, start: Cell, end: Cell | None, taken: set[Cell]) -> bool:
    """Whether a line between two cells points the right way, is short enough and crosses no room."""
    if end is None or end == start:
        return False
    right, down = end[0] - start[0], end[1] - start[1]
    length, heading = max(abs(right), abs(down)), ((right > 0) - (right < 0), (down > 0) - (down < 0))
    if direction in COMPASS:
        is_accurate = COMPASS[direction] == heading
    else:
        is_accurate = (heading[0] * length, heading[1] * length) == (right, down) and length <= LONGEST_STRIDE
    return is_accurate and length <= LONGEST_LINE and taken.isdisjoint(cells_between(start, end))


def _is_joined(world: World, one: str, other: str, drawn: set[tuple[str, str]]) -> bool:
    """Whether a line has already been drawn between two rooms."""
    pairs = ((one, other), (other, one))
    return any(way.to == b and (a, word) in drawn for a, b in pairs for word, way in world.rooms[a].exits.items())


def _way_back(world: World, room: str, direction: str, way: Exit) -> str | None:
    """The direction of the return exit that can share this exit's line, if there is one."""
    opposite = (-step[0], -step[1]) if (step := COMPASS.get(direction)) else None
    returns = world.rooms[way.to].exits.items()
    return next((word for word, back in returns if back.to == room and COMPASS.get(word) == opposite), None)


def _centre(cell: Cell) -> Point:
    return MARGIN + cell[0] * COLUMN + WIDTH / 2, HEADING + cell[1] * ROW + HEIGHT / 2


def _exit_line(world: World, start: Cell, end: Cell, direction: str, way: Exit, back: str | None) -> Iterator[str]:
    """The SVG for an exit: its line, its door marker and its labels."""
    (x1, y1), (x2, y2) = _centre(start), _centre(end)

    def along(share: float) -> Point:
        return x1 + (x2 - x1) * share, y1 + (y2 - y1) * share

    wall = min(WIDTH / 2 / abs(x2 - x1) if x2 != x1 else math.inf, HEIGHT / 2 / abs(y2 - y1) if y2 != y1 else math.inf)
    yield _line(along(wall), along(1 - wall), "other " * (direction not in COMPASS) + "one-way" * (back is None))
    ways = [way, *([world.rooms[way.to].exits[back]] if back else [])]
    doors = [world.doors[one.door] for one in ways if one.door]
    x, y = along(0.5)
    if any(door.state == "locked" for door in doors):
        yield _badge(x, y, "locked")
    elif any(one.when for one in ways):
        yield _badge(x, y, "barred")
    elif doors:
        yield _badge(x, y, "")
    if direction not in COMPASS:
        # Each word stands by the room whose exit it is.
        for word, share, lift in ((direction, wall, -9), (back, 1 - wall, 16)):
            x, y = along(share + (0.5 - share) * (0.35 if y1 != y2 else 1))
            yield _text(x, y + (lift if y1 == y2 else 3), _clipped(word, 12), "label") if word else ""


def _room(world: World, id_: str, cell: Cell, notes: list[str]) -> str:
    room, (x, y) = world.rooms[id_], _centre(cell)
    kinds = "room" + " outdoors" * room.outdoors + " dark" * room.dark + " start" * (id_ == world.settings.start)
    name = wcwidth.wrap(" ".join(room.name.split()), 19, max_lines=2, placeholder="…")
    if len(notes) > MOST_NOTES:
        notes = [*notes[: MOST_NOTES - 1], f"and {len(notes) - MOST_NOTES + 1} more exits"]
    top = y - (len(name) * 14 + len(notes) * 11) / 2
    exits = (f"{direction}: {way.to}" for direction, way in room.exits.items())
    tooltip = "\n".join(map(_escaped, (f"{room.name} ({id_})", *exits)))
    parts = [
        f'<g class="{kinds}"><title>{tooltip}</title>',
        f'<rect x="{x - WIDTH / 2:.0f}" y="{y - HEIGHT / 2:.0f}" width="{WIDTH}" height="{HEIGHT}" rx="6"/>',
        *(_text(x, top + 11 + 14 * row, line) for row, line in enumerate(name)),
        *(_text(x, top + len(name) * 14 + 9 + 11 * n, _clipped(note, 26), "note") for n, note in enumerate(notes)),
    ]
    return "".join([*parts, "</g>"])


def _legend() -> Iterator[str]:
    for column, kind in enumerate(("start", "outdoors", "dark")):
        x = MARGIN + column * 82
        yield f'<g class="room {kind}"><rect x="{x}" y="48" width="14" height="12" rx="3"/></g>'
        yield _text(x + 20, 58, kind, "key")
    for column, (kind, words) in enumerate((("", "door"), ("locked", "locked"), ("barred", "conditional"))):
        yield _badge(270 + column * 66, 54, kind) + _text(280 + column * 66, 58, words, "key")
    for x, kind, words in ((490, "one-way", "one way"), (580, "other", "up, down or other")):
        yield _line((x, 54), (x + 24, 54), kind) + _text(x + 30, 58, words, "key")


def _line(start: Point, end: Point, kinds: str) -> str:
    return (
        f'<line class="{kinds.strip()}" x1="{start[0]:.0f}" y1="{start[1]:.0f}" x2="{end[0]:.0f}" y2="{end[1]:.0f}"/>'
    )


def _badge(x: float, y: float, kind: str) -> str:
    return f'<rect class="door {kind}" x="{x - 5:.0f}" y="{y - 5:.0f}" width="10" height="10"/>'


def _text(x: float, y: float, words: str, kind: str = "name") -> str:
    return f'<text class="{kind}" x="{x:.0f}" y="{y:.0f}">{_escaped(words)}</text>'


def _clipped(words: str, cells: int) -> str:
    return words if wcwidth.width(words) <= cells else f"{wcwidth.clip(words, 0, cells - 1)}…"


def _escaped(words: str) -> str:
    return escape(_NOT_IN_XML.sub(" ", words))
