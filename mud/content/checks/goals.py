"""Goals that depend on one another, and which of them can be attained."""

from collections import defaultdict
from collections.abc import Mapping

Goal = tuple[str, str]  # A kind and a name.
Needs = list[Goal]  # One way to a goal: all of these.


def attainable(ways: Mapping[Goal, list[Needs]]) -> set[Goal]:
    waiting: dict[Goal, list[tuple[Goal, set[Goal]]]] = defaultdict(list)
    ready = []
    for goal, each_way in ways.items():
        for needs in map(set, each_way):
            for need in needs:
                waiting[need].append((goal, needs))
            if not needs:
                ready.append(goal)
    attained = set()
    while ready:
        attained.add(met := ready.pop())
        for goal, needs in waiting.pop(met, ()):
            needs.remove(met)
            if not needs:
                ready.append(goal)
    return attained
