"""Works out where mobiles and objects start, by running each zone's resets once as a Diku server does at boot.

Limits and if-flags are obeyed. What was meant for a mobile or container that did not load is skipped, even with an
if-flag of 0. Each thing then comes back after the zone's lifespan, or 15 minutes for ROM and Merc.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from mud.building.importers.convert.index import VnumIndex
from mud.building.importers.diku import DikuShop, Reset, Zone, item_id, npc_id

MOST_IN_A_ROOM = 1000
DEEPEST_NESTING = 6

_DOOR_STATES = ("open", "closed", "locked")
_BROKEN = "resets that name what is not there, skipped"


@dataclass
class LoadedThing:
    """One mobile or object that a reset loaded, with what it holds."""

    id: str
    room: int
    depth: int = 0
    equipped: bool = False
    contents: list["LoadedThing"] = field(default_factory=list)


@dataclass
class Population:
    """The world after its resets: rooms' contents, doors' states and shops' stock."""

    rooms: dict[int, list[LoadedThing]] = field(default_factory=lambda: defaultdict(list))
    doors: dict[tuple[int, str], tuple[str, Zone]] = field(default_factory=dict)  # By room and direction.
    wares: dict[int, list[int]] = field(default_factory=lambda: defaultdict(list))  # By keeper.
    sold: set[int] = field(default_factory=set)
    # These are by id.
    counts: Counter[str] = field(default_factory=Counter)
    limits: dict[str, list[int | None]] = field(default_factory=lambda: defaultdict(list))
    zones: dict[str, Zone] = field(default_factory=dict)  # The first that loads it.
    first_rooms: dict[str, int] = field(default_factory=dict)
    levels: dict[str, int] = field(default_factory=dict)  # Of the mobile last loaded before an object's first reset.

    def has(self, vnum: int) -> bool:
        """Whether the object can be found or bought anywhere."""
        return vnum in self.sold or self.counts[item_id(vnum)] > 0


def populate(world: VnumIndex) -> Population:
    """Run every zone's resets, in order and within their limits."""
    runner = _ResetRunner(world)
    for zone in world.source.zones:
        runner.reset(zone)
    population = runner.population
    for keeper, shops in world.shops.items():
        made = [vnum for shop in shops for vnum in _products(world, shop)]
        population.wares[keeper] = list(dict.fromkeys([*made, *population.wares[keeper]]))
        population.sold.update(population.wares[keeper])
    return population


def _products(world: VnumIndex, shop: DikuShop) -> Iterator[int]:
    for vnum in shop.products:
        if vnum in world.objects:
            yield vnum
        else:
            world.report.warn("wares that are not there, skipped", shop.where, f"there is no object {vnum}")


class _ResetRunner:
    """Runs resets, tracking the last mobile and containers loaded. Each step returns whether it took effect."""

    def __init__(self, world: VnumIndex) -> None:
        self.population = Population()
        self._world = world
        self._report = world.report
        self._room_counts: Counter[int] = Counter()
        self._containers: dict[int, LoadedThing] = {}  # The last one loaded, by vnum.
        self._mobile: tuple[int, LoadedThing] | None = None
        self._level = 0

    def reset(self, zone: Zone) -> None:
        self._mobile = None
        has_run = False
        for reset in zone.resets:
            # What is meant for a mobile or container that fails to load must not go to the one before it.
            if reset.kind == "mobile":
                self._mobile = None
            if reset.kind in ("object", "give", "equip", "put") and reset.most_there is None:
                self._containers.pop(reset.subject, None)
            has_run = self._skip_dependent(reset) if reset.needs_previous and not has_run else self._run(reset, zone)

    def _run(self, reset: Reset, zone: Zone) -> bool:
        if reset.kind == "other":
            return True
        if reset.kind in ("mobile", "object", "door", "remove") and reset.target not in self._world.rooms:
            return self._skip(_BROKEN, reset, f"there is no room {reset.target}")
        if reset.kind == "door":
            return self._set_door(reset, zone)
        if reset.kind == "remove":
            return self._remove(reset)
        return self._load_mobile(reset, zone) if reset.kind == "mobile" else self._load_object(reset, zone)

    def _set_door(self, reset: Reset, zone: Zone) -> bool:
        way = self._world.rooms[reset.target].exits.get(reset.direction)
        if way is None or reset.subject not in range(len(_DOOR_STATES)):
            return self._skip(_BROKEN, reset, f"room {reset.target} has no such exit, or a door no such state")
        self.population.doors[reset.target, reset.direction] = _DOOR_STATES[reset.subject], zone
        return True

    def _remove(self, reset: Reset) -> bool:
        contents = self.population.rooms[reset.target]
        found = [at for at, placed in enumerate(contents) if placed.id == item_id(reset.subject)]
        gone = [contents.pop(found[-1])] if found else []
        for placed in gone:
            gone += placed.contents
            self.population.counts[placed.id] -= 1
            self._room_counts[reset.target] -= 1
        return True

    def _load_mobile(self, reset: Reset, zone: Zone) -> bool:
        if reset.subject not in self._world.mobiles:
            return self._skip(_BROKEN, reset, f"there is no mobile {reset.subject}")
        self._level = self._world.mobiles[reset.subject].level
        placed = LoadedThing(npc_id(reset.subject), reset.target)
        if self._place(reset, zone, placed, self.population.rooms[reset.target]):
            self._mobile = reset.subject, placed
        return self._mobile is not None

    def _load_object(self, reset: Reset, zone: Zone) -> bool:
        if reset.subject not in self._world.objects:
            return self._skip(_BROKEN, reset, f"there is no object {reset.subject}")
        name = item_id(reset.subject)
        self.population.levels.setdefault(name, self._level)
        if reset.kind == "object":
            return self._place(reset, zone, LoadedThing(name, reset.target), self.population.rooms[reset.target])
        if reset.kind == "put":
            container = self._world.objects.get(reset.target)
            if container is None or container.kind != "container":
                return self._skip(_BROKEN, reset, f"there is no container {reset.target}")
            holder = self._containers.get(reset.target)
        elif self._mobile and reset.kind == "give" and self._mobile[0] in self._world.shops:
            self.population.wares[self._mobile[0]].append(reset.subject)
            return True
        else:
            holder = self._mobile[1] if self._mobile else None
        if holder is None:
            self._containers.pop(reset.subject, None)
            return self._skip_dependent(reset)
        had = len(holder.contents)
        for _copy in range(reset.copies):
            placed = LoadedThing(name, holder.room, holder.depth + 1, reset.kind == "equip")
            if not self._place(reset, zone, placed, holder.contents):
                break
        return len(holder.contents) > had

    def _place(self, reset: Reset, zone: Zone, placed: LoadedThing, among: list[LoadedThing]) -> bool:
        population, name = self.population, placed.id
        if reset.limit is not None and population.counts[name] >= reset.limit:
            return self._skip("resets over their limit, skipped", reset, f"{name} is limited to {reset.limit}")
        if reset.most_there and sum(other.id == name for other in among) >= reset.most_there:
            return self._skip("resets over their limit, skipped", reset, f"{name} is there already")
        if self._room_counts[placed.room] >= MOST_IN_A_ROOM or placed.depth >= DEEPEST_NESTING:
            return self._skip("resets that overfill a room, skipped", reset, f"{name} in room {placed.room}")
        among.append(placed)
        self._room_counts[placed.room] += 1
        population.counts[name] += 1
        population.limits[name].append(reset.limit)
        population.zones.setdefault(name, zone)
        population.first_rooms.setdefault(name, placed.room)
        if reset.kind != "mobile":
            self._containers[reset.subject] = placed
        return True

    def _skip_dependent(self, reset: Reset) -> bool:
        return self._skip("resets that depend on a skipped one, skipped too", reset, f"{reset.kind} {reset.subject}")

    def _skip(self, kind: str, reset: Reset, detail: str) -> bool:
        self._report.warn(kind, reset.where, detail)
        return False
