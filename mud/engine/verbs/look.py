"""Looking"""

from mud.content.values import full_direction
from mud.engine.actions import perform
from mud.engine.core.grammar import Arguments, Noun, Words, verb
from mud.engine.core.outcomes import Refusal
from mud.engine.core.things import Being, Detail, Door, Item, Npc, Thing
from mud.engine.core.turn import Turn
from mud.engine.core.view import View
from mud.engine.rules.descriptions import (
    contents_lines,
    counted,
    exits_line,
    held_in_view,
    outfit_of,
    room_lines,
    thing_lines,
    way_line,
)
from mud.engine.rules.items.belongings import coins_of, money
from mud.engine.rules.scripting.triggers import SCENERY, is_awaited
from mud.engine.verbs.doors import open_
from mud.engine.verbs.minimap import draw_map
from mud.engine.verbs.movement import DIRECTION
from mud.engine.verbs.slots import ANYTHING, require_light
from mud.engine.words import spellings
from mud.text import _, all_of, verbatim


def _in_sight(view: View, _arguments: Arguments) -> list[Thing]:
    reach = view.reach()
    held = [item for thing in reach if isinstance(thing, Being) for item in held_in_view(view, thing)]
    held += (item for thing in reach if isinstance(thing, Npc) for item in outfit_of(view, thing))
    return [*reach, *held, *view.on_display()]


def _is_readable(_view: View, thing: Thing) -> bool:
    return isinstance(thing, Item) and bool(thing.definition.text)


def _names_the_room(view: View, text: str) -> bool | None:
    named = text.casefold().removeprefix("the ") in ("room", "here", "surroundings", "area", "place")
    return named or text.casefold() == view.here.name.casefold() or None


@verb("look|l around|about?", "look|l|examine|x at|around? {room}", nature="look", room=Words(_names_the_room))
def look(turn: Turn, room: bool = True) -> None:
    """Look at the place where you are."""
    turn.tell_lines(room_lines(turn))


@verb("look|l to? the? {direction}", nature="look", direction=DIRECTION)
def look_toward(turn: Turn, direction: str) -> None:
    """See where an exit leads."""
    way = full_direction(direction)
    lit = turn.is_lit(turn.room)
    if way not in turn.here.exits:
        sights = (detail.text for detail in turn.details() if lit and way in spellings(detail.id))
        turn.tell(next(map(verbatim, sights), None) or _("There is no way to go there."))
        return
    door = turn.here.exits[way].door
    beyond = turn.here.exits[way].description if lit else ""
    for sight in filter(None, (beyond, turn.door(door).definition.description if door else "")):
        turn.tell(verbatim(turn.filled(sight)))
    turn.tell(way_line(turn, way))


@verb(
    "examine|x|exa|ex|inspect|study|check|watch|describe|view {thing}",
    "look|l at|on|over? {thing}",
    "look|l closely|closer|carefully at {thing}",
    nature="look",
    thing=Noun(among=_in_sight, many=True),
)
def examine(turn: Turn, thing: Thing) -> None:
    """Look closely at something or someone."""
    # A door answers to its direction, so "look north" comes here when there is one in the way.
    way = turn.here.exits.get(thing.direction) if isinstance(thing, Door) else None
    if way and way.description and turn.is_lit(turn.room):
        turn.tell(verbatim(turn.filled(way.description)))
    for line in thing_lines(turn, thing):
        turn.tell(line)
    turn.report("examine", None, thing=thing, words=SCENERY if isinstance(thing, Detail) else "")


@verb("look|l|peer|peek in|inside|into {thing}", thing=ANYTHING)
def look_in(turn: Turn, thing: Thing) -> None:
    """See what is inside something."""
    if not isinstance(thing, Item) or not thing.definition.container:
        perform(turn, examine, thing=thing)
    elif turn.opening(thing) != "open":
        perform(turn, open_, thing=thing)
    else:
        for line in contents_lines(turn, thing) or [_("{Thing} is empty.", thing=thing.the)]:
            turn.tell(line)


@verb("read|consult {thing}", nature="look", thing=Noun(fits=_is_readable))
def read(turn: Turn, thing: Thing) -> None:
    """Read what is written on something."""
    require_light(turn)
    if isinstance(thing, Item) and thing.definition.text:
        turn.report("read", verbatim(turn.filled(thing.definition.text)), _("{Actor} reads {thing}."), thing=thing)
    elif isinstance(thing, Being):
        raise Refusal(_("Nothing is written on {thing}.", thing=thing.the))
    elif is_awaited(turn, "read", thing):
        turn.report("read", None, _("{Actor} reads {thing}."), thing=thing)
    else:
        perform(turn, examine, thing=thing)


@verb("inventory|inv|i", "check|take my? inventory|pockets", nature="look")
def inventory(turn: Turn) -> None:
    """See what you carry."""
    items = turn.items_in(turn.actor.id)
    turn.tell(_("You carry {things}.", things=all_of(counted(turn, items))) if items else _("You carry nothing."))
    for line in (line for item in items for line in contents_lines(turn, item)):
        turn.tell(line)
    if coins := coins_of(turn, turn.actor.id):
        turn.tell(_("You have {money}.", money=money(turn, coins)))


@verb("exits|ways|scan", nature="look")
def exits(turn: Turn) -> None:
    """List the ways out, and where they lead."""
    for line in [way_line(turn, direction) for direction in turn.here.exits] or [exits_line(turn)]:
        turn.tell(line)


@verb("map|m", nature="look")
def map_(turn: Turn) -> None:
    """Draw the places around you that you have been to."""
    for line in draw_map(turn):
        turn.tell(line)


@verb("time|date", nature="look")
def time(turn: Turn) -> None:
    """Tell the time in the world."""
    moment = turn.moment
    light = {"dawn": _("dawn"), "day": _("daytime"), "dusk": _("dusk"), "night": _("night")}[moment.time_of_day]
    turn.tell(_("It is {light}, about {hour}:00 on day {day}.", light=light, hour=moment.hour, day=moment.day))
