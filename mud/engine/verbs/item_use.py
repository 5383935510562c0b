"""Eating, wearing and using"""

from collections.abc import Callable

from mud.content.definitions import ItemDefinition
from mud.engine.actions import perform
from mud.engine.core.grammar import Noun, verb
from mud.engine.core.keys import EQUIPPED, definition_of
from mud.engine.core.outcomes import Handoff, Refusal
from mud.engine.core.things import Door, Item, Thing
from mud.engine.core.turn import Turn
from mud.engine.core.view import View
from mud.engine.rules.character.dice import roll
from mud.engine.rules.character.health import heal
from mud.engine.rules.descriptions import counted
from mud.engine.rules.items.belongings import destroy
from mud.engine.rules.rooms.doors import key_of
from mud.engine.verbs.doors import open_
from mud.engine.verbs.inventory import ensure_held
from mud.engine.verbs.look import read
from mud.engine.verbs.slots import ANYTHING, HELD
from mud.text import Text, _, all_of


def _such_as(test: Callable[[ItemDefinition], object]) -> Noun:
    def fits(view: View, thing: Thing) -> bool:
        return isinstance(thing, Item) and bool(test(thing.definition)) and not view.state.get(EQUIPPED, thing.id)

    return Noun((Item,), fits=fits, many=True)


def _consume(turn: Turn, item: Item, told: Text, seen: Text) -> None:
    # What cannot be lifted, such as a spring, is never used up.
    if not item.definition.fixed:
        if not ensure_held(turn, item):
            return
        destroy(turn, item)
    turn.report("consume", told, seen, thing=item)
    if item.definition.heals:
        heal(turn, roll(turn.dice("heal"), item.definition.heals))


@verb("eat|devour|consume {item}", item=_such_as(lambda item: item.edible), risky=True)
def eat(turn: Turn, item: Item) -> None:
    """Eat something. Some food heals."""
    if not item.definition.edible:
        raise Refusal(_("{Thing} is not food.", thing=item.the))
    _consume(turn, item, _("You eat {thing}."), _("{Actor} eats {thing}."))


@verb("drink|quaff|sip from? {item}", item=_such_as(lambda item: item.drinkable), risky=True)
def drink(turn: Turn, item: Item) -> None:
    """Drink something. Some drinks heal."""
    if not item.definition.drinkable:
        raise Refusal(_("{Thing} is not something to drink.", thing=item.the))
    if item.definition.fixed:
        _consume(turn, item, _("You drink from {thing}."), _("{Actor} drinks from {thing}."))
    else:
        _consume(turn, item, _("You drink {thing}."), _("{Actor} drinks {thing}."))


def _equip(turn: Turn, item: Item, how: str, told: Text, seen: Text) -> None:
    if turn.state.get(EQUIPPED, item.id) == how:
        raise Refusal(_("You are using {thing} already.", thing=item.the))
    if not ensure_held(turn, item):
        return

    def slot_of(thing: Item) -> str:
        return how if how == "wielded" else thing.definition.slot or definition_of(thing.id)

    for other in turn.items_in(turn.actor.id):
        if turn.state.get(EQUIPPED, other.id) == how and slot_of(other) == slot_of(item):
            perform(turn, remove, item=other)
            if turn.state.get(EQUIPPED, other.id):
                return  # A trigger or an interaction kept it on.
    turn.set(EQUIPPED, item.id, how)
    turn.report("equip", told, seen, thing=item)


@verb("wear|don {item}", "put|try on {item}", "put|try {item} on", item=_such_as(lambda item: item.wearable))
def wear(turn: Turn, item: Item) -> None:
    """Put on clothing or armour."""
    if not item.definition.wearable:
        raise Refusal(_("{Thing} is not something to wear.", thing=item.the))
    _equip(turn, item, "worn", _("You put on {thing}."), _("{Actor} puts on {thing}."))


@verb("wield|equip|brandish|draw {item}", item=_such_as(lambda item: item.damage))
def wield(turn: Turn, item: Item) -> None:
    """Take a weapon in hand."""
    if item.definition.damage:
        _equip(turn, item, "wielded", _("You wield {thing}."), _("{Actor} wields {thing}."))
    elif item.definition.wearable:
        perform(turn, wear, item=item)
    else:
        raise Refusal(_("{Thing} would make a poor weapon.", thing=item.the))


@verb(
    "remove|unwield|unequip|doff|sheathe {item}",
    "take off {item}",
    "take {item} off",
    item=Noun((Item,), fits=lambda view, thing: bool(view.state.get(EQUIPPED, thing.id)), many=True),
)
def remove(turn: Turn, item: Item) -> None:
    """Take off clothing, or put a weapon away."""
    how = turn.state.get(EQUIPPED, item.id)
    if not how:
        raise Refusal(_("You are not wearing or wielding {thing}.", thing=item.the))
    turn.clear(EQUIPPED, item.id)
    if how == "worn":
        turn.report("unequip", _("You take off {thing}."), _("{Actor} takes off {thing}."), thing=item)
    else:
        turn.report("unequip", _("You put {thing} away."), _("{Actor} puts {thing} away."), thing=item)


@verb("equipment|eq|gear", nature="look")
def equipment(turn: Turn) -> None:
    """See what you wear and wield."""
    items = [item for item in turn.items_in(turn.actor.id) if turn.state.get(EQUIPPED, item.id)]
    using = _("You are using {things}.", things=all_of(counted(turn, items)))
    turn.tell(using if items else _("You wear and wield nothing of note."))


@verb("use {thing}", thing=ANYTHING)
def use(turn: Turn, thing: Thing) -> None:
    """Do the obvious with something."""
    obvious = None
    if isinstance(thing, Item):
        item = thing.definition
        uses = ((item.edible, eat), (item.drinkable, drink), (item.wearable, wear))
        obvious = next((use for fits, use in uses if fits), None)
    doors = (found for found in turn.reach() if isinstance(found, Item | Door) and turn.opening(found) == "locked")
    if obvious:
        perform(turn, obvious, item=thing)
    elif lock := next((door for door in doors if key_of(door) == definition_of(thing.id)), None):
        perform(turn, open_, thing=lock, key=thing)
    elif isinstance(thing, Item) and thing.definition.text:
        perform(turn, read, thing=thing)
    else:
        turn.handoff = Handoff("", fallback=(_("Say what you want to do with {thing}.", thing=thing.the),))


@verb("use|try {item} on|in|with {target}", item=HELD, target=ANYTHING)
def use_on(turn: Turn, item: Item, target: Thing) -> None:
    """Use one thing on another."""
    if isinstance(target, Item | Door) and key_of(target) == definition_of(item.id):
        perform(turn, open_, thing=target, key=item)
    else:
        unsure = _("Say what you want to do to {target} with {thing}.", thing=item.the, target=target.the)
        turn.handoff = Handoff("", fallback=(unsure,))
