"""Background activity: wandering and scheduled NPCs, repeating room triggers, and dawn and dusk.

Only rooms near a player are active, so the rest of the world costs no CPU. Alarms are not stored. They are set again
when a player comes near, and an NPC that is behind its schedule catches up then.
"""

import heapq
from functools import partial
from random import Random

from mud.content.definitions import Exit, Trigger
from mud.content.values import NOWHERE
from mud.engine.actions import TurnRunner, perform
from mud.engine.core.keys import DISTRACTED, WORLD, definition_of
from mud.engine.core.outcomes import Outcome
from mud.engine.core.things import Npc
from mud.engine.core.turn import Turn
from mud.engine.core.view import View
from mud.engine.rules.companions import leader_of
from mud.engine.rules.engagement import foe_of
from mud.engine.rules.scripting.triggers import fire, is_ready
from mud.engine.rules.travel import can_pass, route, teleport
from mud.engine.verbs.movement import go
from mud.text import _

SECONDS_A_STEP = 5
SECONDS_OF_ATTENTION = 60  # An NPC does not walk out on a conversation.

_SKY = {
    "dawn": _("The sky pales towards dawn."),
    "day": _("The sun is up."),
    "dusk": _("The light begins to fail."),
    "night": _("Night has fallen."),
}


class Ambience:
    """Schedules and runs the background activity near players, from a heap of alarms."""

    def __init__(self, turns: TurnRunner) -> None:
        self._turns = turns
        self._context = turns.context
        self._alarms: list[tuple[float, str, str]] = []
        self._set: set[tuple[str, str]] = set()
        self._time_of_day = ""

    def next_due(self) -> float | None:
        return self._alarms[0][0] if self._alarms else None

    def start_over(self) -> None:
        """Reset all alarms, after the clock was set or the world was reloaded."""
        self._alarms.clear()
        self._set.clear()
        state = self._context.state
        for character in {state.place_of(character): character for character in state.online}.values():
            self.wake_near(character)

    def wake_near(self, character: str) -> None:
        """Set alarms for the character's room and the rooms next to it."""
        layout, room = self._context.layout, self._context.state.place_of(character) or NOWHERE
        needs_sky = layout.world.rooms[room].outdoors and ("sky", WORLD) not in self._set
        pulsing = layout.triggers.get(("every", room), {})
        if not (needs_sky or pulsing or layout.restless):
            return
        view = View(self._context, character)
        if needs_sky:
            self._time_of_day = view.moment.time_of_day
            self._alarm("sky", WORLD, view.moment.seconds_to_next_hour)
        # Triggers with the same `every` are one event, so they share the alarm of the last of them.
        for every, name in {trigger.event.every: name for name, trigger in pulsing.items()}.items():
            assert every
            self._alarm("pulse", name, every.interval)
        for near in _near(view, room) if layout.restless else ():
            present = [thing for thing in view.state.placed_in(near) if definition_of(thing) in layout.restless]
            for npc in map(view.thing, sorted({*present, *layout.scheduled_in.get(near, ())})):
                if isinstance(npc, Npc) and ("npc", npc.id) not in self._set:
                    self._alarm("npc", npc.id, 0 if _is_due_elsewhere(view, npc) else self._pause(view, npc))

    def _alarm(self, kind: str, subject: str, seconds: float) -> None:
        if (kind, subject) not in self._set:
            self._set.add((kind, subject))
            heapq.heappush(self._alarms, (self._context.clock.now() + seconds, kind, subject))

    def ring_next(self) -> list[Outcome]:
        """Run the earliest alarm."""
        _due, kind, subject = heapq.heappop(self._alarms)
        self._set.remove((kind, subject))
        return {"sky": self._sky, "pulse": self._pulse, "npc": self._move_npc}[kind](subject)

    def _sky(self, _subject: str) -> list[Outcome]:
        view = View(self._context, WORLD)
        outdoors = [one for one in view.state.online if view.world.rooms[view.place_of(one)].outdoors]
        before, self._time_of_day = self._time_of_day, view.moment.time_of_day
        if outdoors:
            self._alarm("sky", WORLD, max(0.01, view.moment.seconds_to_next_hour))
        changed = outdoors and before != self._time_of_day
        return [Outcome(WORLD, dict.fromkeys(outdoors, (_SKY[self._time_of_day],)))] if changed else []

    def _pulse(self, name: str) -> list[Outcome]:
        layout = self._context.layout
        every = layout.world.triggers[name].event.every
        assert every
        present = list(self._context.state.present_in(every.room))
        if present:
            self._alarm("pulse", name, every.interval)
        alike = [each for each in layout.triggers["every", every.room].items() if each[1].event.every == every]

        def ready_for(character: str) -> dict[str, Trigger]:
            view = View(self._context, character)
            return {each: trigger for each, trigger in alike if not view.has_ended and is_ready(view, each, trigger)}

        # Judged for everyone first, so that one character's effects cannot set off an alternative for the next.
        ready = {one: ready_for(one) for one in present}

        def pulse(turn: Turn) -> None:
            fire(turn, ready[turn.actor.id])

        return [outcome for one in present for outcome in self._turns.take(one, pulse, kind="timer").outcomes]

    def _move_npc(self, instance: str) -> list[Outcome]:
        view = View(self._context, instance)
        npc = view.actor
        if not isinstance(npc, Npc) or view.room not in view.world.rooms:
            # It may respawn while somebody watches, so look again later.
            home = view.home_of(instance)
            if isinstance(npc, Npc) and home and _is_watched(view, home):
                self._alarm("npc", instance, SECONDS_OF_ATTENTION)
            return []
        outcomes = [] if self._is_busy(view, npc) else self._turns.take(instance, _walk, kind="world").outcomes
        if any(_is_watched(view, room) for room in (view.room, *npc.definition.schedule.values())):
            self._alarm("npc", instance, SECONDS_A_STEP if _is_due_elsewhere(view, npc) else self._pause(view, npc))
        return outcomes

    def _is_busy(self, view: View, npc: Npc) -> bool:
        listeners = self._context.transient.listeners
        talks = (listeners.get(character, ("", 0.0)) for character in view.state.present_in(view.room))
        talking = any(listener == npc.id and 0 <= view.now - when < SECONDS_OF_ATTENTION for listener, when in talks)
        held = any(character in self._context.transient.narrating for character in view.state.present_in(view.room))
        held = held or leader_of(view, npc) is not None
        return bool(talking or held or foe_of(view, npc) or view.is_hidden(npc) or view.state.get(DISTRACTED, npc.id))

    def _pause(self, view: View, npc: Npc) -> float:
        if wanders := npc.definition.wanders:
            return wanders.every * Random(f"{self._context.seed} {npc.id} {int(view.now)}").uniform(0.75, 1.25)
        return max(0.01, view.moment.seconds_to_next_hour)


def _near(view: View, room: str) -> list[str]:
    return [room, *(way.to for way in view.world.rooms[room].exits.values())]


def _is_watched(view: View, room: str) -> bool:
    return any(view.state.present_in(near) for near in _near(view, room))


def _scheduled_room(view: View, npc: Npc) -> str | None:
    """The room that the NPC's schedule names for this hour. The last entry holds until the next day's first."""
    schedule = npc.definition.schedule
    begun = [hour for hour in schedule if hour <= view.moment.hour]
    return schedule[max(begun or schedule)] if schedule else None


def _is_due_elsewhere(view: View, npc: Npc) -> bool:
    post, room, wanders = _scheduled_room(view, npc), view.place_of(npc.id), npc.definition.wanders
    roaming = wanders is not None and {post, room} <= set(wanders.rooms)
    return post not in (None, room) and room in view.world.rooms and not roaming


def _walk(turn: Turn) -> None:
    npc = turn.actor
    assert isinstance(npc, Npc)
    if (post := _scheduled_room(turn, npc)) and _is_due_elsewhere(turn, npc):
        directions = route(turn, turn.room, post, partial(can_pass, turn)) if _is_watched(turn, turn.room) else None
        if directions:
            perform(turn, go, direction=directions[0])
        else:
            teleport(turn, post)
    elif wanders := npc.definition.wanders:
        ways = [
            direction
            for direction, way in turn.here.exits.items()
            if (not wanders.rooms or way.to in wanders.rooms)
            and wanders.region in (None, turn.world.rooms[way.to].region)
            and _stands_open(turn, way)
        ]
        if ways:
            perform(turn, go, direction=Random(f"{turn.context.seed} {npc.id} {turn.number}").choice(ways))


def _stands_open(view: View, way: Exit) -> bool:
    return can_pass(view, way) and (way.door is None or view.opening(view.door(way.door)) == "open")
