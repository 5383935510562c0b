"""Draws a text map of the visited rooms around a character."""

from collections import deque

from mud.engine.core.keys import SEEN
from mud.engine.core.view import View
from mud.text import Text, _, listed, term, verbatim

COLUMNS_EACH_WAY = 4
ROWS_EACH_WAY = 3

# The step across the page, and the line that joins two rooms.
STEPS = {
    "north": (0, -1, "|"),
    "south": (0, 1, "|"),
    "east": (1, 0, "-"),
    "west": (-1, 0, "-"),
    "northeast": (1, -1, "/"),
    "southwest": (-1, 1, "/"),
    "northwest": (-1, -1, "\\"),
    "southeast": (1, 1, "\\"),
}
_LABELS = "@ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"


def draw_map(view: View) -> list[Text]:
    spots = room_positions(view)
    canvas: dict[tuple[int, int], str] = {}
    key = []
    for label, (room, (x, y)) in zip(_LABELS, spots.items(), strict=False):
        definition = view.world.rooms[room]
        canvas |= {(4 * x - 1, 2 * y): "[", (4 * x, 2 * y): label, (4 * x + 1, 2 * y): "]"}
        for across, down, line in (STEPS[direction] for direction in definition.exits if direction in STEPS):
            canvas[4 * x + 2 * across, 2 * y + down] = line
        entry = _("{label} {room}: {where}", label=label, room=definition.name, where=_offset_in_words(x, y))
        unmapped = [term(direction) for direction in definition.exits if direction not in STEPS]
        key.append(_("{entry} (also {ways})", entry=entry, ways=listed(unmapped)) if unmapped else entry)
    columns = range(min(x for x, _y in canvas), max(x for x, _y in canvas) + 1)
    rows = range(min(y for _x, y in canvas), max(y for _x, y in canvas) + 1)
    drawing = ("".join(canvas.get((x, y), " ") for x in columns).rstrip() for y in rows)
    return [verbatim(row).styled("art") for row in drawing] + key


def _offset_in_words(x: int, y: int) -> Text:
    """A room's offset in words, for screen readers."""
    legs = ((abs(x), "east" if x > 0 else "west"), (abs(y), "south" if y > 0 else "north"))
    steps = [_("{count} {way}", count=count, way=term(way)) for count, way in legs if count]
    return listed(steps) if steps else _("you are here")


def room_positions(view: View) -> dict[str, tuple[int, int]]:
    """Grid positions of visited rooms nearby. Where two would overlap, the nearer room wins."""
    spots = {view.room: (0, 0)}
    frontier = deque(spots)
    while frontier:
        room = frontier.popleft()
        for direction, way in view.world.rooms[room].exits.items():
            if direction in STEPS and way.to not in spots and view.state.get(SEEN, view.actor.id, way.to):
                x, y = spots[room][0] + STEPS[direction][0], spots[room][1] + STEPS[direction][1]
                if abs(x) <= COLUMNS_EACH_WAY and abs(y) <= ROWS_EACH_WAY and (x, y) not in spots.values():
                    spots[way.to] = x, y
                    frontier.append(way.to)
    return spots
