"""Mistakes that show only when the definitions are put together."""

from collections.abc import Iterator

from mud.content.rules import Effect, OneOf
from mud.content.source import Trail
from mud.content.values import Definition
from mud.content.world import World

# Where in the area files something is wrong, starting with its kind and id, and what.
Finding = tuple[Trail, str]


def unsound_definitions(world: World) -> Iterator[Finding]:
    yield from _misplaced_items(world)
    yield from _containment_cycles(world)
    yield from _unsound_npcs(world)
    yield from _misdirected_effects(world)


def rules_in(world: World, *kinds: str) -> Iterator[tuple[Trail, OneOf]]:
    """Every condition, effect and event in the definitions of these kinds, at any depth."""
    for kind in kinds:
        yield from _rules_under(getattr(world, kind), (kind,))


def _rules_under(value: object, trail: Trail) -> Iterator[tuple[Trail, OneOf]]:
    if isinstance(value, OneOf):
        yield trail, value
    if isinstance(value, Definition):
        for name in value.model_fields_set:
            yield from _rules_under(getattr(value, name), (*trail, type(value).model_fields[name].alias or name))
    elif isinstance(value, dict | tuple):
        for step, entry in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _rules_under(entry, (*trail, step))


def _misplaced_items(world: World) -> Iterator[Finding]:
    for id_, item in world.items.items():
        if item.place:
            yield from _unfit_place(world, id_, item.place, ("items", id_, "in"))


def _misdirected_effects(world: World) -> Iterator[Finding]:
    for trail, rule in rules_in(world, "npcs", "interactions", "triggers", "obstacles"):
        if isinstance(rule, Effect) and (order := rule.move or rule.create) and order.item in world.items:
            yield from _unfit_place(world, order.item, order.to, trail)


def _unfit_place(world: World, item: str, place: str, trail: Trail) -> Iterator[Finding]:
    if place in world.items and world.items[place].container is None:
        yield trail, f"{item!r} cannot be in {place!r}, which is no container; give that 'container: {{state: open}}'"
    holder = world.items.get(place) or world.npcs.get(place)
    if holder and holder.personal and not world.items[item].personal:
        yield trail, f"{item!r} cannot be in {place!r}, which is personal, unless it has 'personal: true' too"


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
