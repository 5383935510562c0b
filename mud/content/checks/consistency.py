"""Errors that involve several definitions: impossible placements, containment loops and invalid NPCs."""

from collections.abc import Iterator
from functools import cache

from mud.content.definitions import Placement
from mud.content.rules import Effect, OneOf, VerbUse
from mud.content.values import Definition
from mud.content.verb_syntax import NOUN_SLOTS, SLOTS
from mud.content.world import World
from mud.content.yaml_source import Trail

MOST_PLACED_IN_A_ROOM = 1000
MOST_PLACED = 1_000_000
DEEPEST_PLACEMENT = 7  # As deep as play can put one thing in another.

RULE_SECTIONS = (
    "rooms",
    "items",
    "npcs",
    "quests",
    "interactions",
    "verbs",
    "triggers",
    "obstacles",
    "lore",
    "origins",
)

_TAKE_AN_ID = ("holding", "wearing", "present", "distracted", "show", "hide", "attack")
_NESTED = (tuple, dict, Definition)

# Where in the area files something is wrong, starting with its kind and id, and what.
Finding = tuple[Trail, str]


def find_inconsistencies(world: World) -> Iterator[Finding]:
    yield from _misplaced_items(world)
    yield from _containment_cycles(world)
    yield from _invalid_contents(world)
    yield from _invalid_npcs(world)
    yield from _misdirected_effects(world)
    yield from _missing_slots(world)


def rules_in(world: World, *kinds: str) -> Iterator[tuple[Trail, OneOf]]:
    """Every condition, effect and event in the definitions of these kinds, at any depth."""
    for kind in kinds:
        yield from _rules_under(world.definitions(kind), (kind,))


def _rules_under(value: object, trail: Trail) -> Iterator[tuple[Trail, OneOf]]:
    if isinstance(value, OneOf):
        yield trail, value
    if isinstance(value, Definition):
        for name in value.model_fields_set:
            if isinstance(part := getattr(value, name), _NESTED):
                yield from _rules_under(part, (*trail, _written_keys(type(value)).get(name, name)))
    elif isinstance(value, dict | tuple):
        for step, entry in value.items() if isinstance(value, dict) else enumerate(value):
            if isinstance(entry, Definition):
                yield from _rules_under(entry, (*trail, step))


@cache
def _written_keys(model: type[Definition]) -> dict[str, str]:
    return {name: field.alias or name for name, field in model.model_fields.items()}


def _misplaced_items(world: World) -> Iterator[Finding]:
    for id_, item in world.items.items():
        if item.place:
            yield from _unfit_place(world, id_, item.place, ("items", id_, "in"))


def _misdirected_effects(world: World) -> Iterator[Finding]:
    for trail, rule in rules_in(
        world, "npcs", "interactions", "verbs", "triggers", "obstacles", "origins", *world.sections
    ):
        if isinstance(rule, Effect) and (order := rule.move or rule.create) and order.item in world.items:
            yield from _unfit_place(world, order.item, order.to, trail)


def slots_under(world: World, trail: Trail) -> tuple[str, ...]:
    """The slots that the definition at this trail can name: a verb's own, or those of the verb that fires a trigger."""
    verb = world.verbs.get(str(trail[1])) if trail[0] == "verbs" else None
    if trail[0] == "triggers" and (use := world.triggers[str(trail[1])].event.verb):
        verb = world.verbs.get(use.id)
    return verb.slots if verb else ()


def _missing_slots(world: World) -> Iterator[Finding]:
    for trail, rule in rules_in(world, *RULE_SECTIONS, *world.sections):
        for slot in _slots_named(rule):
            if not has_slot(slots := slots_under(world, trail), slot):
                why = "the verb's commands have no such slot" if slots else "only a verb with slots can fill that"
                yield trail, f"this names the slot {{{slot}}}, but {why}"


def has_slot(slots: tuple[str, ...], name: str) -> bool:
    """{thing} stands for any noun, and may itself hold an item or an NPC."""
    nouns = set(slots) & set(NOUN_SLOTS)
    return name in slots or (name == "thing" and bool(nouns)) or (name in NOUN_SLOTS and "thing" in nouns)


def _slots_named(rule: OneOf) -> list[str]:
    kind, value = rule.chosen
    if isinstance(value, VerbUse):
        return [slot for slot in SLOTS if getattr(value, slot)]
    if kind == "text" or rule.model_extra:
        return [kind] if kind == "text" else []
    ids = [getattr(value, key, None) for key in ("id", "item", "npc", "to")] if kind not in _TAKE_AN_ID else [value]
    return [slot for slot in NOUN_SLOTS if f"{{{slot}}}" in ids]


def _unfit_place(world: World, item: str, place: str, trail: Trail) -> Iterator[Finding]:
    if place in world.items and world.items[place].container is None:
        yield trail, f"{item!r} cannot be in {place!r}, which is no container; give that 'container: {{state: open}}'"
    holder = world.items.get(place) or world.npcs.get(place)
    if holder and holder.personal and not world.items[item].personal:
        yield trail, f"{item!r} cannot be in {place!r}, which is personal, unless it has 'personal: true' too"


def _invalid_contents(world: World) -> Iterator[Finding]:
    total = 0
    for id_, room in world.rooms.items():
        if room.contents:
            trail = ("rooms", id_, "contents")
            yield from _misplaced(world, room.contents, id_, trail, depth=1)
            if (count := _instances_in(room.contents)) > MOST_PLACED_IN_A_ROOM:
                yield trail, f"{id_!r} places over {MOST_PLACED_IN_A_ROOM:,} things; counts multiply where they nest"
            elif total <= MOST_PLACED < (total := total + count):
                yield trail, f"with {id_!r}, the world's rooms place over {MOST_PLACED:,} things"


def _instances_in(placements: tuple[Placement, ...]) -> int:
    return sum(placement.count * (1 + _instances_in(placement.contents)) for placement in placements)


def _misplaced(
    world: World, placements: tuple[Placement, ...], holder: str, trail: Trail, depth: int
) -> Iterator[Finding]:
    for index, placement in enumerate(placements):
        id_, at = placement.id, (*trail, index)
        thing = world.items.get(id_) or world.npcs.get(id_)
        if thing and thing.personal:
            yield at, f"{id_!r} is personal, so only its own 'in' can place it"
        elif id_ in world.npcs and depth > 1:
            yield at, f"the NPC {id_!r} can only be in a room, not in {holder!r}"
        elif id_ in world.items and holder in world.items:
            yield from _unfit_place(world, id_, holder, at)
        if placement.equipped and holder not in world.npcs:
            yield at, f"{id_!r} is 'equipped', but no NPC has it"
        if placement.contents and depth == DEEPEST_PLACEMENT:
            yield at, f"this is over {DEEPEST_PLACEMENT} things inside one another"
        elif placement.contents:
            yield from _misplaced(world, placement.contents, id_, (*at, "contents"), depth + 1)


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


def _invalid_npcs(world: World) -> Iterator[Finding]:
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
