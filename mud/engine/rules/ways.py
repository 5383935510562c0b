"""Exits by what a room's description calls them: the ladder, the gate, the way out."""

import re

from mud.engine.view import View
from mud.engine.words import mentions, words_of

_WAYS = words_of(
    "arch archway bridge corridor door doorway gate gateway hatch ladder lane passage path ramp road stair "
    "staircase stairs stairway steps street track trail tunnel"
)
LONGEST_WAY_NAME = 4


def way_called(view: View, name: str) -> str | None:
    """The one exit that the description speaks of in the same breath: "A ladder goes up"."""
    words = words_of(name)
    if not words or words[-1] not in _WAYS or len(words) > LONGEST_WAY_NAME:
        return None
    for joints in (r"[.;!?]", r"[.;!?,]|\band\b"):
        clauses = [clause for clause in re.split(joints, view.here.description) if mentions(clause, name)]
        ways = [way for way in view.here.exits if any(mentions(clause, way) for clause in clauses)]
        if len(ways) == 1:
            return ways[0]
    return None


def way_out(view: View) -> str | None:
    exits = view.here.exits
    outdoors = [direction for direction, way in exits.items() if view.world.rooms[way.to].outdoors]
    ways = list(exits) if len(exits) == 1 or view.here.outdoors else outdoors
    return ways[0] if len(ways) == 1 else None
