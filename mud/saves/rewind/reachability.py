"""Checks whether a rewind would leave a character with no way back to the start.

Rooms that are joined both ways by plain exits form one zone, so a search meets only doors, conditions and drops, and
not every room of a large world.
"""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Mapping

from mud.content.definitions import Exit
from mud.content.world import World
from mud.engine.core.keys import COUNTER, MARK, OPENING, STATE, WORLD, Key, Value, is_character, owner_of
from mud.engine.core.turn import Turn
from mud.engine.engine import GameEngine
from mud.engine.rules.travel import can_pass

Crossings = dict[str, dict[str, list[Exit]]]  # From one zone, the exits to each other zone.
ProposedValues = Mapping[Key, Value | None]


def can_block_exits(key: Key) -> bool:
    """Whether the key is shared state of a kind that exits depend on."""
    return key[0] in (OPENING.name, STATE.name, MARK.name, COUNTER.name) and owner_of(key[1]) is None


class ZoneGraph:
    """A world's zones and the exits between them."""

    def __init__(self, engine: GameEngine, world: World) -> None:
        self._engine = engine
        rooms, settings = world.rooms, world.settings
        plain = {
            name: [way.to for way in room.exits.values() if not (way.door or way.when)] for name, room in rooms.items()
        }
        self._zone: dict[str, str] = {}
        for first in rooms:
            if first not in self._zone:
                self._zone[first] = first
                found = [first]
                for room in found:
                    for beside in plain[room]:
                        if beside not in self._zone and room in plain[beside]:
                            self._zone[beside] = first
                            found.append(beside)
        self._out: Crossings = defaultdict(dict)
        self._into: Crossings = defaultdict(dict)
        for name, definition in rooms.items():
            for way in definition.exits.values():
                if (here := self._zone[name]) != (there := self._zone[way.to]):
                    self._into[there][here] = self._out[here].setdefault(there, [])
                    self._out[here][there].append(way)
        self._homes = {self._zone[settings.start], self._zone[settings.recovery or settings.start]}
        # Where the author drew no way back at all, it isn't a rewind that has taken it away.
        self._lead_home = _reached(self._homes, self._into, lambda _way: True)

    def strands(self, character: str, room: str, values: ProposedValues) -> bool:
        """Whether the character would have no way back from `room`, if `values` were written."""
        if self._zone.get(room) in self._homes:  # Supposing costs as much as the load itself.
            return False
        turn = self._turn(character)
        with turn.supposing(values):
            return self._is_stranded(turn, room, self._homes)

    def stranded_by(self, values: ProposedValues, besides: str) -> str | None:
        """Another character, online or not, who has a way back now and would have none."""
        blocking = {key: value for key, value in values.items() if can_block_exits(key)}
        if not blocking:
            return None
        world, state = self._turn(WORLD), self._engine.state

        def is_open_to_all(way: Exit) -> bool:
            door = world.door(way.door) if way.door else None
            return not way.when and not (door and (door.definition.personal or world.opening(door) == "locked"))

        with world.supposing(blocking):
            safe = _reached(self._homes, self._into, is_open_to_all)
            others = filter(is_character, state.subjects() if len(safe) < len(self._lead_home) else ())
            rooms = {other: world.place_of(other) for other in others if other != besides}
            at_risk = [other for other, room in rooms.items() if self._zone.get(room) not in safe]
            stranded = [other for other in at_risk if self._is_stranded(self._turn(other), rooms[other], safe)]
        return next((other for other in stranded if not self.strands(other, rooms[other], {})), None)

    def _is_stranded(self, turn: Turn, room: str, goals: set[str]) -> bool:
        zone = self._zone.get(room)
        if zone is None or zone not in self._lead_home:
            return False
        return goals.isdisjoint(_reached([zone], self._out, lambda way: can_pass(turn, way), until=goals))

    def _turn(self, actor: str) -> Turn:
        """A scratch turn for trying out values. It is never committed."""
        return Turn(self._engine.context, actor, 0, "load", None)


def _reached(
    starts: Iterable[str], crossings: Crossings, usable: Callable[[Exit], bool], until: Container[str] = ()
) -> set[str]:
    queue = list(starts)
    reached = set(queue)
    for zone in queue:
        if zone in until:
            break
        for beyond, exits in crossings.get(zone, {}).items():
            if beyond not in reached and any(map(usable, exits)):
                reached.add(beyond)
                queue.append(beyond)
    return reached
