"""Warnings about a world that loads: unreachable rooms, locks without keys, unset flags and unfinishable quests."""

import re
from collections.abc import Iterator
from itertools import islice

from mud.content.checks.consistency import RULE_SECTIONS, Finding, rules_in
from mud.content.checks.placeholders import find_slips
from mud.content.checks.reachability import Goal, Reachability
from mud.content.portraits import PortraitError, read_portrait
from mud.content.problems import MOST_SUGGESTIONS, did_you_mean, quoted
from mud.content.rules import Condition, CounterWithin, TriggerEvent
from mud.content.world import World
from mud.content.yaml_source import Trail

MOST_NAMED = 5
LONGEST_EXPLANATION = 6

_NEVER_SET = {
    "flag": "no 'set' effect sets the flag {!r}",
    "state": "no 'set_state' effect sets the state {!r}",
    "fact": "neither world.yaml nor a 'fact' effect adds the fact {!r}",
    "timer": "no 'start_timer' effect starts the timer {!r}",
}
# For each kind of goal: what to call it, and what to say if nothing leads to it.
_GOALS = {
    "room": ("the room {!r}", "which no way leads to"),
    "flag": ("the flag {!r}", "which nothing sets"),
    "state": ("the state {!r}", "which nothing sets"),
    "fact": ("the fact {!r}", "which nothing adds"),
    "timer": ("the timer {!r}", "which nothing starts"),
    "active": ("the quest {!r} to be active", "which nothing brings about"),
    "done": ("the quest {!r} to be done", "which nothing brings about"),
    "unlocked": ("{!r} to be unlocked", "which nothing brings about"),
    "placed": ("{!r}", "which is nowhere, and which no effect brings in"),
    "shown": ("{!r}", "which is hidden, and which no effect shows"),
    "met": ("{!r}", "which never appears"),
    "held": ("{!r}", "which is fixed in place"),
    "carried": ("{!r}", "which cannot be carried"),
    "inside": ("what {!r} holds", "which no effect hands over"),
}


def find_warnings(world: World) -> Iterator[Finding]:
    reachability = Reachability(world)
    yield from _slots_in_interactions(world)
    yield from find_slips(world)
    yield from _counters_out_of_range(world)
    yield from _lore_never_sent(world)
    yield from _unusable_portraits(world)
    yield from _never_set(world, reachability)
    yield from _unreachable_rooms(world, reachability)
    yield from _locks_without_keys(world, reachability)
    for quest in world.quests:
        if not reachability.ways.get(("done", quest)):
            yield ("quests", quest), f"no effect finishes the quest {quest!r}"
        elif ("done", quest) not in reachability.attained:
            yield (
                ("quests", quest),
                f"the quest {quest!r} cannot be finished: {_why_not(reachability, ('done', quest))}",
            )


def _lore_never_sent(world: World) -> Iterator[Finding]:
    for id_, entry in world.lore.items():
        if entry.enabled and not (entry.keys or entry.always) and (entry.secondary_keys or not entry.by_meaning):
            yield ("lore", id_), f"nothing can call up the lore {id_!r}: give it keys, or always: true"


def _unusable_portraits(world: World) -> Iterator[Finding]:
    for id_, npc in world.npcs.items():
        try:
            if npc.portrait:
                read_portrait(world.folder, npc.portrait)
        except PortraitError as error:
            yield ("npcs", id_, "portrait"), str(error)


def _slots_in_interactions(world: World) -> Iterator[Finding]:
    for id_, interaction in world.interactions.items():
        for index, command in enumerate(interaction.commands):
            if slot := re.search(r"[{<]\s*\w+\s*[}>]", command):
                advice = "an interaction has no slots, so define it under 'verbs:'"
                message = f"{quoted(slot[0])} in {quoted(command)} is read as a plain word; {advice}"
                yield ("interactions", id_, "commands", index), message


def _counters_out_of_range(world: World) -> Iterator[Finding]:
    for trail, rule in rules_in(world, *RULE_SECTIONS, *world.sections) if world.settings.counters else ():
        if isinstance(wanted := rule.chosen[1], CounterWithin):
            counter = world.settings.counters[wanted.id]
            nearest = counter.min if wanted.at_least is None else max(counter.min, min(counter.max, wanted.at_least))
            if not wanted.includes(nearest):
                yield trail, f"the counter {wanted.id!r} never has such a value, since its 'min' or 'max' stops it"


def _never_set(world: World, reachability: Reachability) -> Iterator[Finding]:
    known = {kind: {name for of, name in reachability.ways if of == kind} for kind in _NEVER_SET}
    count = 0
    for trail, rule in rules_in(world, *RULE_SECTIONS, *world.sections):
        kind, name = rule.chosen
        if isinstance(rule, Condition | TriggerEvent) and kind in known and name not in known[kind]:
            count += 1
            advice = did_you_mean(name, known[kind]) if count <= MOST_SUGGESTIONS else ""
            yield trail, _NEVER_SET[kind].format(name) + advice


def _unreachable_rooms(world: World, reachability: Reachability) -> Iterator[Finding]:
    """One warning for each connected group of unreachable rooms, since they share a cause."""
    unreached = {room for room in world.rooms if ("room", room) not in reachability.attained}
    barred: dict[str, Goal] = {}
    for room in filter(unreached.__contains__, world.rooms):
        for needs in reachability.ways.get(("room", room), ()):
            if all(need in reachability.attained for need in needs if need[0] == "room"):
                barred.setdefault(room, next(need for need in needs if need not in reachability.attained))
    for first in (*barred, *world.rooms):
        if first not in unreached:
            continue
        unreached.remove(first)
        group = [first]
        for room in group:
            for way in world.rooms[room].exits.values():
                if way.to in unreached:
                    unreached.remove(way.to)
                    group.append(way.to)
        rooms = f"the room {first!r}{_and_beyond(group[1:])}"
        if first in barred:
            yield (
                ("rooms", first),
                f"nobody can reach {rooms}: the way in needs {_unmet_chain(reachability, barred[first])}",
            )
        else:
            yield ("rooms", first), f"no way leads from the start to {rooms}"


def _and_beyond(rooms: list[str]) -> str:
    more = f" and {len(rooms) - MOST_NAMED} more" if len(rooms) > MOST_NAMED else ""
    return f" (nor, beyond it, {', '.join(map(repr, rooms[:MOST_NAMED]))}{more})" if rooms else ""


def _locks_without_keys(world: World, reachability: Reachability) -> Iterator[Finding]:
    """Warn of reachable locks that can never open. Unreachable ones already have their room's warning."""
    reached = (room for id_, room in world.rooms.items() if ("room", id_) in reachability.attained)
    locks: dict[Trail, str | None] = {
        ("doors", way.door): world.doors[way.door].key for room in reached for way in room.exits.values() if way.door
    }
    for id_, item in world.items.items():
        # Something that an effect empties or removes needs no key.
        if item.container and ("met", id_) in reachability.attained and ("inside", id_) not in reachability.attained:
            locks["items", id_] = item.container.key
    for trail, key in locks.items():
        id_ = str(trail[1])
        if ("unlocked", id_) in reachability.attained:
            continue
        if key:
            yield (
                trail,
                f"{id_!r} is locked, and its key cannot be had: it needs {_unmet_chain(reachability, ('held', key))}",
            )
        elif reachability.ways.get(("unlocked", id_)):
            yield trail, f"{id_!r} is locked, has no key, and never opens: {_why_not(reachability, ('unlocked', id_))}"
        else:
            yield trail, f"{id_!r} is locked, but has no 'key', and no effect unlocks it"


def _why_not(reachability: Reachability, goal: Goal) -> str:
    return f"that needs {_unmet_chain(reachability, next(islice(_causes(reachability, goal), 1, None)))}"


def _causes(reachability: Reachability, goal: Goal) -> Iterator[Goal]:
    """The goal, then an unmet need of its first way, and so on. Endless if a goal needs itself."""
    yield goal
    while ways := reachability.ways.get(goal):
        yield (goal := next(need for need in ways[0] if need not in reachability.attained))


def _unmet_chain(reachability: Reachability, goal: Goal) -> str:
    """A chain such as "the flag 'paid', which needs 'coin', which is nowhere"."""
    passed: list[Goal] = []
    steps: list[str] = []
    for kind, name in _causes(reachability, goal):
        if (kind, name) in passed:
            return f"{', which needs '.join(steps)}, and so round in a circle"
        passed.append((kind, name))
        if kind in _GOALS and (step := _GOALS[kind][0].format(name)) not in steps[-1:]:
            steps.append(step)
        if len(steps) == LONGEST_EXPLANATION or (kind == "room" and reachability.ways.get((kind, name))):
            return f"{', which needs '.join(steps)}, which is out of reach"
    return f"{', which needs '.join(steps)}, {_GOALS[passed[-1][0]][1]}"
