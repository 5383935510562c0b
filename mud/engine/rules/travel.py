"""Moving between rooms, and path finding."""

from collections import deque
from collections.abc import Callable

from mud.content.definitions import Exit
from mud.engine.core.keys import BRIEF, PLACE, SEEN, SNEAKING
from mud.engine.core.things import Npc
from mud.engine.core.turn import Turn
from mud.engine.core.view import View
from mud.engine.rules.character.health import stop_resting
from mud.engine.rules.companions import bring_along, companions_of
from mud.engine.rules.conditions import all_hold
from mud.engine.rules.descriptions import room_lines
from mud.engine.rules.engagement import disengage
from mud.engine.rules.items.belongings import move
from mud.engine.rules.rooms.doors import carried_key
from mud.text import Text, _


def relocate(turn: Turn, room: str, *, leaving: Text | None, arriving: Text | None, way: str = "") -> None:
    """Move the actor to a room, showing `leaving` and `arriving` to onlookers."""
    actor = turn.actor
    if turn.state.get(SNEAKING, actor.id):
        leaving = arriving = None
    disengage(turn, actor)
    stop_resting(turn)
    turn.report("leave", None, leaving, words=way)
    if isinstance(actor, Npc):
        move(turn, actor, room)
    else:
        companions = companions_of(turn) if room != turn.room else []
        turn.set(PLACE, actor.id, room)
        if companions:
            bring_along(turn, companions)
    arrive(turn, arriving, way=way)


def arrive(turn: Turn, arriving: Text | None, *, way: str = "") -> None:
    if not isinstance(turn.actor, Npc):
        character, room = turn.actor.id, turn.room
        brief = bool(turn.state.get(BRIEF, character) and turn.state.get(SEEN, character, room))
        turn.set(SEEN, character, True, room)
        turn.tell_lines(room_lines(turn, brief=brief)[: 1 if turn.passing else None])
    turn.report("enter", None, arriving, words=way)


def teleport(turn: Turn, room: str) -> None:
    relocate(turn, room, leaving=_("{Actor} is gone."), arriving=_("{Actor} arrives."))


def can_pass(view: View, way: Exit) -> bool:
    """Whether the actor could get through, opening and unlocking what they can."""
    door = view.door(way.door) if way.door else None
    locked = door and view.opening(door) == "locked" and not carried_key(view, door)
    return not locked and all_hold(view, way.when)


def route(view: View, start: str, goal: str, usable: Callable[[Exit], bool]) -> list[str] | None:
    """The directions of a shortest path over usable exits, or None."""
    came_by: dict[str, tuple[str, str] | None] = {start: None}
    frontier = deque([start])
    while frontier and goal not in came_by:
        room = frontier.popleft()
        for direction, way in view.world.rooms[room].exits.items():
            if way.to not in came_by and usable(way):
                came_by[way.to] = room, direction
                frontier.append(way.to)
    if goal not in came_by:
        return None
    directions = []
    while step := came_by[goal]:
        goal, direction = step
        directions.append(direction)
    return directions[::-1]
