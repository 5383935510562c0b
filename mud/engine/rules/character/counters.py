"""Counters: the numbers that a world declares, each character's own or shared."""

from dataclasses import dataclass

from mud.content.rules import CounterChange, CounterWithin
from mud.content.values import LARGEST_COUNTER
from mud.engine.core.keys import COUNTER
from mud.engine.core.outcomes import Event
from mud.engine.core.turn import Turn
from mud.engine.core.view import View
from mud.engine.rules.character.dice import roll


@dataclass(frozen=True, slots=True)
class Gauge:
    """A `shown` counter as a character has it now."""

    id: str
    name: str
    value: int
    least: int | None  # None if its author set no `min`.
    most: int | None

    @property
    def reading(self) -> str:
        return str(self.value) if self.most is None else f"{self.value}/{self.most}"


def gauges_of(view: View) -> tuple[Gauge, ...]:
    gauges = []
    for name, counter in view.layout.shown_counters.items():
        least = counter.min if counter.min > -LARGEST_COUNTER else None
        most = counter.max if counter.max < LARGEST_COUNTER else None
        gauges.append(Gauge(name, counter.name or name, view.counter(name), least, most))
    return tuple(gauges)


def consult_counter(view: View, name: str) -> int:
    """Read a counter that a rule depends on. While the turn stays, no load takes back the changes that it read."""
    view.rely(COUNTER.key(view.counter_owner(name), name))
    return view.counter(name)


def change_counter(turn: Turn, change: CounterChange) -> None:
    counter, before = turn.world.settings.counters[change.id], turn.counter(change.id)
    wanted = before + _rolled(turn, change.id, change.by or "0") if change.to is None else change.to
    after = max(counter.min, min(counter.max, wanted))
    if change.to is not None or after != wanted:
        consult_counter(turn, change.id)  # How much this adds depends on what was there.
    if after != before:
        turn.set(COUNTER, turn.counter_owner(change.id), after, change.id)
        turn.report("counter", None, words=f"{change.id} {before} {after}")


def _rolled(turn: Turn, name: str, change: str) -> int:
    if "d" not in change:
        return int(change)
    return roll(turn.dice(f"counter {name}"), change.removeprefix("-")) * (-1 if change.startswith("-") else 1)


def counter_in(event: Event) -> str:
    return event.words.partition(" ")[0]


def came_within(event: Event, wanted: CounterWithin) -> bool:
    """Whether the change that a counter's event reports took it into the range."""
    _name, before, after = event.words.split()
    return wanted.includes(int(after)) and not wanted.includes(int(before))
