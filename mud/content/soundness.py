"""Mistakes that show only when the definitions are put together."""

from collections.abc import Iterator

from mud.content.source import Trail
from mud.content.world import World

# Where in the area files something is wrong, starting with its kind and id, and what.
Finding = tuple[Trail, str]


def unsound_definitions(world: World) -> Iterator[Finding]:
    yield from _misplaced_items(world)
    yield from _containment_cycles(world)
    yield from _unsound_npcs(world)


def _misplaced_items(world: World) -> Iterator[Finding]:
    for id_, item in world.items.items():
        if item.place is None:
            continue
        trail = ("items", id_, "in")
        if item.place in world.items and world.items[item.place].container is None:
            yield trail, f"{id_!r} is in {item.place!r}, which is no container; give that 'container: {{state: open}}'"
        holder = world.items.get(item.place) or world.npcs.get(item.place)
        if holder and holder.personal and not item.personal:
            yield trail, f"{id_!r} is in {item.place!r}, which is personal, so it needs 'personal: true' too"


def _containment_cycles(world: World) -> Iterator[Finding]:
    visited: set[str] = set()
    for start in world.items:
        chain = []
        place: str | None = start
        while place is not None and place in world.items and place not in visited:
            visited.add(place)
            chain.append(place)
            place = world.items[place].place
        if place in chain:
            cycle = [*chain[chain.index(place) :], place]
            yield ("items", place, "in"), f"{place!r} is inside itself: {' in '.join(cycle)}"


def _unsound_npcs(world: World) -> Iterator[Finding]:
    for id_, npc in world.npcs.items():
        if npc.personal and (npc.wanders or npc.schedule):
            key = "wanders" if npc.wanders else "schedule"
            yield ("npcs", id_, key), f"{id_!r} is personal, so it cannot have {key!r}"
        for index, ware in enumerate(npc.shop.sells if npc.shop else ()):
            if ware in world.items and not world.items[ware].value:
                yield (
                    ("npcs", id_, "shop", "sells", index),
                    f"{id_!r} sells {ware!r}, which has no 'value' as its price",
                )
