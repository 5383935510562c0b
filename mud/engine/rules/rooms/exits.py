"""Finds exits by the words that a room's description uses for them, such as "the ladder" or "the gate"."""

import re

from mud.engine.chinese.vocabulary import WAYS, names_of_direction
from mud.engine.core.view import View
from mud.engine.words import mentions, words_of

_WAYS = words_of(
    "arch archway bridge corridor door doorway gate gateway hatch ladder lane passage path ramp road stair "
    "staircase stairs stairway steps street track trail tunnel"
)
LONGEST_WAY_NAME = 4


def way_called(view: View, name: str) -> str | None:
    """The one exit that the description mentions in the same clause as this noun: "A ladder goes up"."""
    words = words_of(name)
    is_a_way = (words and words[-1] in _WAYS) or name.removesuffix("子").endswith(WAYS)
    if not is_a_way or len(words) > LONGEST_WAY_NAME:
        return None
    for joints in (r"[.;!?。；！？]", r"[.;!?,。；！？，]|\band\b"):
        clauses = [clause for clause in re.split(joints, view.here.description) if mentions(clause, name)]
        ways = [way for way in view.here.exits if any(_speaks_of(clause, way) for clause in clauses)]
        if len(ways) == 1:
            return ways[0]
    return None


def _speaks_of(clause: str, direction: str) -> bool:
    # Alone, 上 and 里 are in every other sentence: "on the wall", "in the yard".
    names = (
        rf"[往向朝通]{name}|{name}[边面方去]" if len(name) == 1 else name for name in names_of_direction(direction)
    )
    return mentions(clause, direction) or any(re.search(name, clause) for name in names)


def way_out(view: View) -> str | None:
    """The obvious exit for "out": the only one, or the only one that leads outdoors."""
    exits = view.here.exits
    outdoors = [direction for direction, way in exits.items() if view.world.rooms[way.to].outdoors]
    ways = list(exits) if len(exits) == 1 or view.here.outdoors else outdoors
    return ways[0] if len(ways) == 1 else None
