"""Moving"""

from functools import partial

from mud.content.definitions import Exit
from mud.content.values import DIRECTIONS, full_direction
from mud.engine.actions import perform
from mud.engine.chinese import vocabulary as chinese
from mud.engine.chinese.nouns import fits_name
from mud.engine.core.grammar import Noun, Words, verb
from mud.engine.core.keys import OPENING, SEEN
from mud.engine.core.outcomes import Refusal
from mud.engine.core.things import Door
from mud.engine.core.turn import Turn
from mud.engine.core.view import View
from mud.engine.rules.conditions import all_hold
from mud.engine.rules.engagement import is_fighting
from mud.engine.rules.rooms.exits import way_called, way_out
from mud.engine.rules.scripting.triggers import replaced
from mud.engine.rules.travel import can_pass, relocate, route, teleport
from mud.engine.verbs.doors import open_
from mud.engine.words import SMALL_WORDS, is_han, joined, without_articles, words_of
from mud.text import _, listed, one_of, term, verbatim

LONGEST_WALK = 100
_COMPASS = frozenset(DIRECTIONS.values())
_ALSO_CALLED = {"inside": "in", "outside": "out", "upstairs": "up", "downstairs": "down"}


def _direction_in(view: View, text: str) -> str | None:
    written = text if text in _COMPASS else full_direction(joined(words_of(text)))
    exits = view.here.exits
    if written not in exits and not "".join((written, *exits)).isascii():
        written = chinese.direction_in(written) or written
        # An author may have named the exit 北.
        written = next((way for way in exits if chinese.direction_in(way) == written), written)
    written = written if written in exits else _ALSO_CALLED.get(written, written)
    return written if written in exits or written in (*DIRECTIONS.values(), "in", "out") else None


def _places_in(view: View, text: str) -> tuple[str, ...] | None:
    """The rooms that these words name: next door, else anywhere that the actor has been."""
    words = set(without_articles(words_of(text)))

    def named(room: str) -> bool:
        if is_han(text):
            return fits_name(words_of(text), words_of(view.world.rooms[room].name))
        name = words_of(view.world.rooms[room].name) + words_of(room.replace("_", " "))
        return words.issubset(name)

    if words <= SMALL_WORDS:
        return None
    seen = (room for room in sorted(view.state.details(SEEN, view.actor.id)) if room in view.world.rooms)
    next_door = [way.to for way in view.here.exits.values() if named(way.to)]
    found = list(dict.fromkeys([*next_door, *filter(named, seen)]))
    whole = [room for room in found if words == set(without_articles(words_of(view.world.rooms[room].name)))]
    return tuple(whole or dict.fromkeys(next_door) or found) or None


DIRECTION = Words(_direction_in)


def refuse_in_a_fight(view: View) -> None:
    if is_fighting(view):
        raise Refusal(_("You are in the middle of a fight. Type flee to get away."))


def take_exit(turn: Turn, direction: str) -> None:
    room, way = turn.room, turn.here.exits[direction]
    if replaced(turn, "leave", subject=room):
        return
    if not all_hold(turn, way.when):
        raise Refusal(verbatim(turn.filled(way.otherwise)) if way.otherwise else _("You cannot go that way yet."))
    if way.door:
        door = turn.door(way.door, direction)
        turn.rely(OPENING.key(door.id))
        if turn.opening(door) != "open":
            perform(turn, open_, thing=door)
        if turn.opening(door) != "open" or turn.room != room:
            return  # An interaction overrode opening the door.
    if replaced(turn, "enter", subject=way.to):
        return
    leaving = _("{Actor} leaves, going {way}.", way=term(direction))
    relocate(turn, way.to, leaving=leaving, arriving=_("{Actor} arrives."), way=direction)
    leaders = turn.context.transient.leaders
    if turn.actor.id in turn.state.online:
        turn.context.transient.last_steps[turn.actor.id] = room, direction
    for follower in turn.state.present_in(room) if leaders else ():
        if leaders.get(follower) == turn.actor.id:
            turn.sequels.append((follower, partial(_follow, leader=turn.actor.name, room=room, direction=direction)))


def _follow(turn: Turn, leader: str, room: str, direction: str) -> None:
    if turn.room == room:
        turn.tell(_("You follow {leader}.", leader=leader))
        perform(turn, go, direction=direction)


@verb(
    "{direction}",
    "go|walk|run|head|move|climb|travel back? to? the? {direction}",
    direction=DIRECTION,
)
def go(turn: Turn, direction: str) -> None:
    """Walk through an exit: north, or just n. Doors are opened, and unlocked if you have the key."""
    refuse_in_a_fight(turn)
    exits = turn.here.exits
    if direction in exits:
        take_exit(turn, direction)
    elif (direction == "out" or (direction == "in" and len(exits) == 1)) and (obvious := way_out(turn)):
        perform(turn, go, direction=obvious)
    elif exits:
        # Not "Exits:", which Mudlet's generic mapper takes for an arrival in a room.
        raise Refusal(_("You cannot go that way. You can go {ways}.", ways=listed(map(term, exits))))
    else:
        raise Refusal(_("You cannot go that way, or any other."))


@verb("leave|exit", "get out")
def leave(turn: Turn) -> None:
    """Go out."""
    perform(turn, go, direction="out")


@verb("enter {door}", "go|walk|climb through|down|up {door}", door=Noun((Door,), wrong_kind=_("You cannot go there.")))
def enter(turn: Turn, door: Door) -> None:
    """Go through a door."""
    perform(turn, go, direction=door.direction)


@verb(
    "go|walk|climb|step|pass|head through|down|up|along|across|over {direction}",
    "take|follow|use|enter|climb|cross|descend|ascend {direction}",
    direction=Words(way_called),
)
def go_by(turn: Turn, direction: str) -> None:
    """Leave by the stairs, gate or path that the description mentions."""
    perform(turn, go, direction=direction)


@verb("back|return", "go|walk|head|turn back")
def back(turn: Turn) -> None:
    """Go back the way you came."""
    left, _direction = turn.context.transient.last_steps.get(turn.actor.id, ("", ""))
    direction = next((direction for direction, way in turn.here.exits.items() if way.to == left), None)
    if direction is None:
        if not turn.here.exits:
            raise Refusal(_("There is no way out that you can see."))
        ways = listed(map(term, turn.here.exits))
        raise Refusal(_("You know no way back from here. You can go {ways}.", ways=ways))
    perform(turn, go, direction=direction)


@verb("keep going|walking", "go|walk straight|ahead|forward|onward on?", "forward|onward")
def onward(turn: Turn) -> None:
    """Carry on in the direction of your last step."""
    perform(turn, go, direction=turn.context.transient.last_steps.get(turn.actor.id, ("", ""))[1])


@verb(
    "go|walk|run|head|travel|return back? to|into {places}",
    "goto|go|enter|visit {places}",
    places=Words(_places_in),
)
def go_to(turn: Turn, places: tuple[str, ...]) -> None:
    """Walk to a place next door, or to any that you have been to."""
    if turn.room in places:
        raise Refusal(_("You are there already."))
    if len(names := dict.fromkeys(turn.world.rooms[room].name for room in places)) > 1:
        raise Refusal(_("That could be {places}. Say go to, with more of the name.", places=one_of(list(names)[:6])))
    # A view of its own, so that the turn does not come to rely on every exit that was only considered.
    goal, start, view = places[0], turn.room, View(turn.context, turn.actor.id)
    next_door = [direction for direction, way in turn.here.exits.items() if way.to == goal]

    def usable(way: Exit) -> bool:
        return bool(turn.state.get(SEEN, turn.actor.id, way.to)) and can_pass(view, way)

    directions = route(turn, start, goal, usable) or next_door[:1]
    if not directions:
        raise Refusal(_("You know no open way there from here."))
    if len(directions) > LONGEST_WALK:
        turn.tell(_("That is a long way. You walk the first {limit} steps.", limit=LONGEST_WALK))
    _walk(turn, start, directions[:LONGEST_WALK])


def _walk(turn: Turn, expected: str, directions: list[str]) -> None:
    """Take one step of a route in this turn and queue the next. Stops if the actor is not where expected."""
    if turn.room != expected:
        return
    ahead = turn.here.exits[directions[0]].to
    turn.passing = len(directions) > 1
    perform(turn, go, direction=directions[0])
    if directions[1:]:
        turn.sequels.append((turn.actor.id, partial(_walk, expected=ahead, directions=directions[1:])))


@verb("recall", risky=True)
def recall(turn: Turn) -> None:
    """Return at once to the place where you would wake after a defeat, if you could walk there."""
    refuse_in_a_fight(turn)
    home = turn.world.settings.recovery or turn.world.settings.start
    if turn.room == home:
        raise Refusal(_("You are there already."))
    if turn.here.no_recall:
        raise Refusal(_("You cannot recall from here."))
    # A view of its own, so that the turn does not come to rely on every exit that was only considered.
    if route(turn, turn.room, home, partial(can_pass, View(turn.context, turn.actor.id))) is None:
        raise Refusal(_("You cannot recall, since no way back is open to you."))
    if not replaced(turn, "leave", subject=turn.room) and not replaced(turn, "enter", subject=home):
        teleport(turn, home)


@verb("wait|z")
def wait(turn: Turn) -> None:
    """Let a moment pass."""
    turn.report("wait", _("You wait a moment."))
