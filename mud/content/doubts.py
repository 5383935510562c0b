"""What loads, but is probably not what the author meant."""

from collections.abc import Iterator

from mud.content.problems import did_you_mean
from mud.content.rules import Condition, Effect, TriggerEvent
from mud.content.soundness import Finding, rules_in
from mud.content.world import World


def doubtful_definitions(world: World) -> Iterator[Finding]:
    rules = list(rules_in(world, "rooms", "items", "npcs", "quests", "interactions", "triggers", "obstacles"))
    effects = [rule for _trail, rule in rules if isinstance(rule, Effect)]
    flags = {effect.set_ for effect in effects if effect.set_}
    states = {effect.set_state for effect in effects if effect.set_state}
    timers = {effect.start_timer.name for effect in effects if effect.start_timer}
    for trail, rule in rules:
        if isinstance(rule, Condition) and rule.flag and rule.flag not in flags:
            yield trail, f"no 'set' effect sets the flag {rule.flag!r}{did_you_mean(rule.flag, flags)}"
        elif isinstance(rule, Condition) and rule.state and rule.state not in states:
            yield trail, f"no 'set_state' effect sets the state {rule.state!r}{did_you_mean(rule.state, states)}"
        elif isinstance(rule, TriggerEvent) and rule.timer and rule.timer not in timers:
            yield trail, f"no 'start_timer' effect starts the timer {rule.timer!r}{did_you_mean(rule.timer, timers)}"
    yield from _unfinishable_quests(world, effects)
    yield from _unreachable_rooms(world, effects)


def _unfinishable_quests(world: World, effects: list[Effect]) -> Iterator[Finding]:
    finished = {effect.quest.id for effect in effects if effect.quest and effect.quest.stage == "done"}
    for quest in world.quests.keys() - finished:
        yield ("quests", quest), f"no effect finishes the quest {quest!r}"


def _unreachable_rooms(world: World, effects: list[Effect]) -> Iterator[Finding]:
    entrances = (world.settings.start, world.settings.recovery, *(effect.goto for effect in effects))
    reached = {room for room in entrances if room}
    frontier = list(reached)
    while frontier:
        onward = {way.to for way in world.rooms[frontier.pop()].exits.values()} - reached
        reached |= onward
        frontier += onward
    for room in world.rooms.keys() - reached:
        yield ("rooms", room), f"no way leads from the start to the room {room!r}"
