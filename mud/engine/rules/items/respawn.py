"""Respawns NPCs and resets items to their authored places, without taking anything from a player."""

from collections import Counter
from collections.abc import Iterator

from mud.content.values import NOWHERE
from mud.engine.core.keys import PLACE, TIMER, definition_of, origin_of, owner_of
from mud.engine.core.things import Item, Npc
from mud.engine.core.turn import Turn
from mud.engine.core.view import View
from mud.engine.rules.items.belongings import authored_place, create, destroy, move
from mud.text import _


def respawn(turn: Turn, thing: Item | Npc) -> None:
    if turn.place_of(thing.id) == NOWHERE:
        turn.clear(PLACE, thing.id)
        _refill(turn, thing)
        _announce_return(turn, thing)


def reset_item(turn: Turn, item: Item) -> None:
    """Restock the item's authored place."""
    authored = authored_place(turn, item)
    if authored is None:
        return
    home = _current_home(turn, authored)
    if turn.place_of(item.id) == home:
        return
    # An NPC or container that is away is refilled when it is back.
    if home is None or _count_in(turn, home, item) >= _authored_count(turn, authored, item):
        if turn.holder_of(item.id) is None:
            destroy(turn, item)
    elif restored := _restore(turn, item, home):
        _announce_return(turn, restored)


def shortfall(view: View, item: Item) -> int:
    """How many of its kind the item's authored place lacks; 0 while that place is itself away."""
    authored = authored_place(view, item)
    home = authored and _current_home(view, authored)
    if not authored or not home or view.place_of(item.id) == home:
        return 0
    return _authored_count(view, authored, item) - _count_in(view, home, item)


def _refill(turn: Turn, holder: Item | Npc) -> None:
    wanted: Counter[str] = Counter()
    for instance in turn.layout.stocked.get(origin_of(holder.id), ()):
        item = turn.thing(instance)
        wanted[definition_of(instance)] += 1
        is_short = item and _count_in(turn, holder.id, item) < wanted[definition_of(instance)]
        if isinstance(item, Item) and item.definition.reset and is_short:
            _restore(turn, item, holder.id)


def _restore(turn: Turn, item: Item, home: str) -> Item | Npc | None:
    """Move the item home, or create a new one there if it is in use. None if its `limit` is reached."""
    definition, place = item.definition, turn.place_of(item.id)
    # One that lies untouched in a container belongs to that container, wherever it has been taken.
    is_kept = turn.holder_of(item.id) is not None or place == turn.home_of(item.id)
    is_free = not is_kept and home not in turn.around(item.id) and item.id not in turn.around(home)
    if definition.limit and _count_in_play(turn, definition_of(item.id)) >= definition.limit:
        if definition.reset and not turn.state.get(TIMER, item.id, "reset"):
            turn.start_timer(item.id, "reset", definition.reset)
        return None
    restored: Item | Npc = item
    if is_free:
        move(turn, item, home)
        turn.stop_timer(item.id, "reset")
    else:
        restored = create(turn, definition_of(item.id), home, like=item.id)
    _refill(turn, restored)
    return restored


def _current_home(view: View, place: str) -> str | None:
    """The instance that now serves as an authored place. A container that was taken may have been replaced."""
    holder = view.thing(place)
    if holder is None:
        return place
    if isinstance(holder, Item) and holder.definition.reset and (authored := view.home_of(place)):
        outer = _current_home(view, authored)
        alike = (there.id for there in view.contents(outer, hidden=True)) if outer else ()
        return next((there for there in alike if origin_of(there) == place), None)
    return None if view.home_of(place) and view.place_of(place) == NOWHERE else place


def _count_in(view: View, place: str, item: Item | Npc) -> int:
    if (owner := owner_of(item.id)) and owner != view.viewer:
        view = View(view.context, owner)
    return sum(definition_of(thing.id) == definition_of(item.id) for thing in view.contents(place, hidden=True))


def _authored_count(view: View, place: str, item: Item) -> int:
    stocked = sum(definition_of(other) == definition_of(item.id) for other in view.layout.stocked.get(place, ()))
    return stocked or item.definition.count


def _count_in_play(view: View, definition: str) -> int:
    """Count instances at home or with online players. Offline players' are left out, or they could hoard it."""
    homes = {view.layout.homes[instance] for instance in view.layout.instances.get(definition, ())}
    places = {_current_home(view, home) for home in homes}
    found = {instance for place in places if place for instance in view.state.placed_in(place)}
    found.update(instance for character in view.state.online for instance in _all_in(view, character))
    return sum(definition_of(instance) == definition for instance in found)


def _all_in(view: View, place: str) -> Iterator[str]:
    for instance in view.state.placed_in(place):
        yield instance
        yield from _all_in(view, instance)


def _announce_return(turn: Turn, thing: Item | Npc) -> None:
    room = turn.place_of(thing.id)
    if room in turn.world.rooms and turn.is_lit(room) and not turn.is_hidden(thing):
        turn.tell_room(room, _("{Thing} is here again.", thing=thing.the), about=thing.id)
