"""The game's rules as plug-ins use them: making and moving things, running effects, and asking about the world."""

from collections.abc import Iterable

from mud.content.definitions import RoomDefinition
from mud.content.rules import Effect
from mud.engine.core.keys import BROKEN, EQUIPPED, PLACE, SAMPLE, definition_of
from mud.engine.core.things import Character, Item, Npc
from mud.engine.core.turn import Turn
from mud.engine.core.view import View
from mud.engine.rules.attitudes import NEUTRAL, attitude_of
from mud.engine.rules.items import belongings
from mud.engine.rules.scripting.effects import EffectRunner


def create(turn: Turn, item_id: str, to: str | None = None) -> Item:
    """Make a new instance of an item, in the actor's hands or in the room, container or being with the id `to`."""
    if item_id not in turn.world.items:
        raise LookupError(f"this world has no item {item_id!r}")
    place = _existing_place(turn, to or turn.actor.id)
    belongings.check_room_for(turn, place)
    item = belongings.create(turn, item_id, place)
    assert isinstance(item, Item)
    return item


def move(turn: Turn, item: Item, to: str) -> None:
    """Put an item in the room, container or being with the id `to`."""
    if item.id.endswith(SAMPLE):
        raise ValueError("a sample cannot be moved; create the item instead")
    belongings.check_room_for(turn, _existing_place(turn, to), item)
    belongings.move(turn, item, to)


def _existing_place(view: View, place: str) -> str:
    thing = view.thing(place)
    if place in view.world.rooms or view.being(place) or (isinstance(thing, Item) and thing.definition.container):
        return place
    raise LookupError(f"{place!r} is not the id of a room, container, NPC or character")


def instance_of(turn: Turn, definition: str) -> Item | Npc:
    """The item or NPC that a world file means by this id, chosen as the built-in effects choose it."""
    if definition not in turn.world.items and definition not in turn.world.npcs:
        raise LookupError(f"this world has no item or NPC {definition!r}")
    return EffectRunner(turn, "plugin").instance(definition)


def sample(view: View, item_id: str) -> Item:
    """An item that players can name but that is in no place, such as a ware on show."""
    return Item(item_id + SAMPLE, view.world.items[item_id])


def apply(turn: Turn, effects: Iterable[Effect], rule: str = "plugin") -> None:
    """Carry out effects from a world file. `rule` names the dice of any `check` among them."""
    EffectRunner(turn, rule).apply(effects)


def carried(view: View, item_id: str | None = None) -> list[Item]:
    """The items that the actor has in hand or in open containers: all, or the instances of one definition."""
    items = [thing for thing in view.showing_in(view.actor.id) if isinstance(thing, Item)]
    found = [item for item in items if item_id in (None, definition_of(item.id))]
    for item in found:
        view.rely(PLACE.key(item.id))
    return found


def room_of(view: View, being: Character | Npc) -> RoomDefinition:
    """The room that a character or NPC is in."""
    return view.world.rooms[view.place_of(being.id)]


def players_online(view: View) -> list[Character]:
    """The characters who are in the world now."""
    beings = (view.being(character) for character in sorted(view.state.online))
    return [being for being in beings if isinstance(being, Character)]


def attitude_towards(view: View, npc: Npc) -> int:
    """How an NPC feels about the actor: -2 hostile, -1 wary, 0 neutral, 1 friendly or 2 devoted."""
    return attitude_of(view, npc, view.actor.id) - NEUTRAL


def is_broken(view: View, item: Item) -> bool:
    """Whether the item has been damaged."""
    return bool(view.state.get(BROKEN, item.id))


def is_equipped(view: View, item: Item) -> bool:
    """Whether the item is worn or wielded."""
    return bool(view.state.get(EQUIPPED, item.id))


def is_muted(view: View) -> bool:
    """Whether an admin has muted the actor, whose words must then reach no other player."""
    return view.actor.id in view.context.muted
