"""Starts the respawn and reset timers that the world's files call for and the state lacks.

One is missing if its duration was added after the thing had gone, or if it rang while the definition was away.
"""

from collections import Counter
from collections.abc import Iterable

from mud.content.values import NOWHERE
from mud.engine.core.keys import OPENING, PLACE, TIMER, definition_of, is_character, origin_of
from mud.engine.core.things import Item
from mud.engine.core.turn import Turn
from mud.engine.core.view import View
from mud.engine.rules.items.belongings import authored_place
from mud.engine.rules.items.respawn import shortfall

# What a reset restocks: an authored place, a definition, and the owner's id if that is personal.
_Stock = tuple[str | None, str, str]


def start_missing_timers(turn: Turn, subjects: Iterable[str]) -> None:
    """Also shortens a timer that would run for longer than its definition now says."""
    unscheduled = []
    for subject in sorted(subjects):
        if is_character(subject):
            continue
        if (door := turn.world.doors.get(definition_of(subject))) and turn.state.get(OPENING, subject):
            _ring_within(turn, subject, "swing", door.reset)
        if (thing := turn.thing(subject)) is None or (place := turn.state.get(PLACE, subject)) is None:
            continue
        if place == NOWHERE and turn.home_of(subject):
            _ring_within(turn, subject, "respawn", thing.definition.respawn)
        if isinstance(thing, Item) and thing.definition.reset:
            if turn.state.get(TIMER, subject, "reset"):
                _ring_within(turn, subject, "reset", thing.definition.reset)
            elif turn.home_of(origin_of(subject)) and shortfall(turn, thing) > 0:
                unscheduled.append(thing)
    pending = _pending_resets(turn) if unscheduled else Counter()
    # One that lies about goes back itself, so it comes before one that a fresh instance would stand in for.
    for item in sorted(unscheduled, key=lambda item: not _lies_about(turn, item)):
        if pending[stock := _stock_of(turn, item)] < shortfall(turn, item):
            pending[stock] += 1
            _ring_within(turn, item.id, "reset", item.definition.reset)


def _ring_within(turn: Turn, subject: str, name: str, seconds: float | None) -> None:
    timer = turn.state.get(TIMER, subject, name)
    if seconds and (timer is None or timer[0] > turn.now + seconds):
        turn.start_timer(subject, name, seconds)


def _lies_about(view: View, item: Item) -> bool:
    return view.place_of(item.id) != NOWHERE and view.holder_of(item.id) is None


def _stock_of(view: View, item: Item) -> _Stock:
    return authored_place(view, item), definition_of(item.id), item.id.partition("@")[2]


def _pending_resets(view: View) -> Counter[_Stock]:
    timed = (view.thing(subject) for subject in view.state.subjects() if view.state.get(TIMER, subject, "reset"))
    return Counter(_stock_of(view, item) for item in timed if isinstance(item, Item))
