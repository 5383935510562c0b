"""Reachability analysis: which rooms, items, flags and quest stages players could ever reach.

Each way to a goal lists the goals that it needs. Whatever is in doubt (a `not`, a roll, the dark) counts as possible,
so a goal that is never attained here is truly out of reach.

Besides rooms, flags, states, facts, timers and quests' stages, the kinds of goal are these. placed: a thing is within
reach, if perhaps hidden. shown: it is not hidden. met: both. unlocked: a door or container. inside: what a container or
NPC holds can be got at. held: an item is in hand. carried: it is in hand, or shut in something that is.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from mud.content.definitions import ItemDefinition, NpcDefinition, Placement
from mud.content.field_types import ListOf, MapOf, Scalar, Shape, keys_of
from mud.content.rules import Condition, Effect, TriggerEvent
from mud.content.values import HERE, NOWHERE, PLAYER, Definition
from mud.content.world import World

Goal = tuple[str, str]  # A kind and a name.
Needs = list[Goal]  # One way to a goal: all of these.


class Reachability:
    """The goals of a world, the ways to reach each, and which are attainable."""

    def __init__(self, world: World) -> None:
        self.ways: dict[Goal, list[Needs]] = defaultdict(list)
        self._world = world
        self._choices = 0
        self._add_settings()
        self._add_rooms()
        self._add_things()
        self._add_rules()
        self.attained = _attainable(self.ways)

    def _way(self, kind: str, name: str, *needs: Goal) -> None:
        self.ways[kind, name].append(list(needs))

    def _add_settings(self) -> None:
        settings = self._world.settings
        for room in filter(None, (settings.start, settings.recovery)):
            self._way("room", room)
        for fact in settings.facts:
            self._way("fact", fact)
        for trifle in settings.trifles or ():
            self._put(trifle, PLAYER, [])

    def _add_rooms(self) -> None:
        for id_, room in self._world.rooms.items():
            self._stock(id_, room.contents, [("room", id_)])
            for way in room.exits.values():
                door = [("unlocked", way.door)] if way.door else []
                self._way("room", way.to, ("room", id_), *door, *self._needs(way.when))
        for id_, definition in self._world.doors.items():
            self._lock(id_, definition.state, definition.key)

    def _stock(self, holder: str, placements: Iterable[Placement], needs: Needs) -> None:
        for placement in placements:
            self._put(placement.id, holder, needs)
            self._stock(placement.id, placement.contents, needs)

    def _lock(self, id_: str, state: str, key: str | None) -> None:
        if state != "locked":
            self._way("unlocked", id_)
        elif key:
            self._way("unlocked", id_, ("held", key))

    def _add_things(self) -> None:
        things: dict[str, ItemDefinition | NpcDefinition] = {**self._world.items, **self._world.npcs}
        for id_, thing in things.items():
            self._put(id_, thing.place or NOWHERE, [])
            self._way("met", id_, ("placed", id_), *([("shown", id_)] if thing.hidden else []))
        for id_, item in self._world.items.items():
            self._way("carried", id_, ("held", id_))
            if not item.fixed:
                self._way("held", id_, ("met", id_))
            if item.container:
                self._lock(id_, item.container.state, item.container.key)
                self._way("inside", id_, ("met", id_), ("unlocked", id_))
            if item.edible or item.drinkable:
                self._way("inside", id_, ("met", id_))
        for id_, npc in self._world.npcs.items():
            met = ("met", id_)
            if npc.hp:
                self._way("inside", id_, met)
            if npc.place and npc.wanders and not npc.wanders.rooms:
                self._way("placed", id_)
            for room in (*npc.schedule.values(), *(npc.wanders.rooms if npc.wanders else ())):
                self._put(id_, room, [])
            for ware in npc.shop.sells if npc.shop else ():
                self._create(ware, PLAYER, [met, *self._needs(npc.shop.when if npc.shop else ())])
            for topic in npc.topics.values():
                self._do(topic.do, [met, *self._needs(topic.when)])

    def _add_rules(self) -> None:
        for interaction in self._world.interactions.values():
            self._do(interaction.do, [*_in(interaction.room), *self._needs(interaction.when)])
        for obstacle in self._world.obstacles.values():
            self._do((*obstacle.success, *obstacle.failure), [*_in(obstacle.room), *self._needs(obstacle.when)])
        for verb in self._world.verbs.values():
            self._do(verb.do, self._needs(verb.when))
        for origin in self._world.origins.values():
            self._do(origin.do, [])
        for trigger in self._world.triggers.values():
            if use := trigger.event.verb:
                met = [
                    ("met", thing)
                    for thing in (use.item, use.npc, use.thing)
                    if thing and thing not in self._world.doors
                ]
                self._do(trigger.do, [*met, *self._needs((*self._world.verbs[use.id].when, *trigger.when))])
                continue
            self._do(trigger.do, [*_event_needs(trigger.event), *self._needs(trigger.when)])
        for entries in self._world.sections.values():
            for entry in entries.values():
                self._assume_possible(entry, type(entry), [])

    def _assume_possible(self, value: Any, shape: Shape, needs: Needs) -> None:
        """Nobody knows what a plug-in does with its data, so its effects may run, and what it names may be reached."""
        if isinstance(value, Effect):
            self._do([value], needs)
        elif isinstance(value, Definition) and not isinstance(value, Condition):
            for name, field in type(value).model_fields.items():
                self._assume_possible(getattr(value, name), keys_of(type(value))[field.alias or name], needs)
        elif isinstance(shape, ListOf):
            for entry in value or ():
                self._assume_possible(entry, shape.entry, needs)
        elif isinstance(shape, MapOf):
            for key, entry in (value or {}).items():
                self._assume_possible(key, shape.key, needs)
                self._assume_possible(entry, shape.entry, needs)
        elif isinstance(shape, Scalar) and shape.refers and value in self._world.rooms:
            self._way("room", value, *needs)
        elif isinstance(shape, Scalar) and shape.refers and value in self._world.items:
            self._create(value, PLAYER, needs)

    def _put(self, thing: str, place: str, needs: Needs) -> None:
        if _is_slot(thing):
            for item in self._world.items if place == PLAYER else ():
                self._way("held", item, *needs, ("met", item))
        elif place in (PLAYER, HERE) or _is_slot(place):
            self._way("placed", thing, *needs)
            if place == PLAYER:
                self._way("held", thing, *needs)
        elif place in self._world.rooms:
            self._way("placed", thing, *needs, ("room", place))
        elif place != NOWHERE:
            self._way("placed", thing, *needs, ("inside", place))
            self._way("carried", thing, *needs, ("carried", place))

    def _create(self, item: str, place: str, needs: Needs) -> None:
        self._put(item, place, needs)
        self._way("shown", item, *needs)

    def _do(self, effects: Iterable[Effect], needs: Needs) -> None:
        for effect in effects:
            match effect.chosen:
                case "set", flag:
                    self._way("flag", flag, *needs)
                case "set_state", state:
                    self._way("state", state, *needs)
                case "goto", room:
                    self._way("room", room, *needs)
                case "show", thing:
                    self._way("shown", thing, *needs)
                case "quest", quest:
                    self._way(quest.stage, quest.id, *needs)
                case "fact", change if change.op != "delete":
                    self._way("fact", change.id, *needs)
                case "start_timer", timer:
                    self._way("timer", timer.name, *needs)
                case "door", door if door.state != "locked":
                    for each in self._world.doors if _is_slot(door.id) else [door.id]:
                        self._way("unlocked", each, *needs)
                case "create", order:
                    self._create(order.item, order.to, needs)
                case "move" | "send" as verb, order:
                    thing = order.item if verb == "move" else order.npc
                    self._put(thing, order.to, needs)
                    if order.to == NOWHERE:  # What it held is left behind.
                        self._way("inside", thing, *needs)
                case "check", check:
                    self._do((*check.success, *check.failure), needs)
                case "if", branch:
                    self._do(branch.then, [*needs, *self._needs(branch.when)])
                    self._do(branch.otherwise, needs)
                case key, value if effect.model_extra:
                    self._assume_possible(value, self._world.format.keys_of(Effect)[key], needs)

    def _needs(self, conditions: Iterable[Condition]) -> Needs:
        needs: Needs = []
        for condition in conditions:
            match condition.chosen:
                case "flag" | "state" | "fact" as kind, name:
                    needs.append((kind, name))
                case "holding" | "wearing", item:
                    needs.append(("carried", item))
                case "present" | "distracted", thing:
                    needs.append(("met", thing))
                case "in", room:
                    needs.append(("room", room))
                case "quest", quest if quest.stage != "new":
                    needs.append((quest.stage, quest.id))
                case "door", door if door.state != "locked":
                    needs.append(("unlocked", door.id))
                case "all", parts:
                    needs += self._needs(parts)
                case "any", parts if parts:
                    self._choices += 1
                    needs.append(choice := ("any", str(self._choices)))
                    for part in parts:
                        self._way(*choice, *self._needs([part]))
        return [need for need in needs if not _is_slot(need[1])]


def _attainable(ways: Mapping[Goal, list[Needs]]) -> set[Goal]:
    """The goals for which every need of some way is attainable."""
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


def _is_slot(name: str) -> bool:
    return name.startswith("{")


def _in(room: str | None) -> Needs:
    return [("room", room)] if room else []


def _event_needs(event: TriggerEvent) -> Needs:
    kind, subject = event.chosen
    if kind == "put":
        return [("met", subject.item), ("met", subject.container)]
    if kind in ("give", "show"):
        return [("held", subject.item), ("met", subject.to)]
    if kind == "every":
        return _in(subject.room)
    needed = {"enter": "room", "take": "held", "drop": "held", "consume": "met", "defeat": "met", "timer": "timer"}
    needed |= {"leave": "room", "read": "met", "wear": "met", "remove": "held"}
    return [(needed[kind], subject)] if kind in needed else []
