"""Moving, creating and destroying items and NPCs, carrying limits, and coins."""

from mud.content.values import NOWHERE
from mud.engine.core.keys import (
    COINS,
    EQUIPPED,
    GIFT,
    HIDDEN,
    LARGEST_AMOUNT,
    PLACE,
    TIMER,
    definition_of,
    is_character,
    origin_of,
    owner_of,
)
from mud.engine.core.outcomes import Refusal
from mud.engine.core.things import Item, Npc
from mud.engine.core.turn import Turn
from mud.engine.core.view import View
from mud.text import Text, _, ngettext

MOST_CARRIED = 100
MOST_IN_A_PLACE = 1000
DEEPEST_NESTING = 8
MOST_COINS = LARGEST_AMOUNT


def move(turn: Turn, thing: Item | Npc, to: str) -> None:
    """Move a thing. Every move goes through here, which prevents containment loops and starts reset timers."""
    if to == NOWHERE:
        if turn.place_of(thing.id) != NOWHERE and turn.home_of(origin_of(thing.id)):
            _start_reset(turn, thing)
        destroy(turn, thing)
        return
    outer = [to, *turn.around(to)]
    if thing.id in outer:
        raise Refusal(_("{Thing} cannot go inside itself.", thing=thing.the))
    if len(outer) + _depth(turn, thing) > DEEPEST_NESTING:
        raise Refusal(_("That is too many things inside one another."))
    # Recorded so that a load cannot undo the placing of a container that this move depends on.
    for container in (*outer, *turn.around(thing.id)):
        if turn.thing(container):
            turn.rely(PLACE.key(container))
    turn.rely(HIDDEN.key(thing.id))
    turn.set(PLACE, thing.id, None if to == turn.home_of(thing.id) else to)
    pin_if_carried(turn, thing)
    turn.clear(EQUIPPED, thing.id)
    turn.clear(GIFT, thing.id)
    if to != authored_place(turn, thing):
        _start_reset(turn, thing)


def pin_if_carried(turn: Turn, thing: Item | Npc) -> None:
    """Store the place of all that is in a carried bag, which would otherwise follow an edit of its `in`."""
    holder = turn.holder_of(thing.id)
    view = View(turn.context, holder) if holder and holder != turn.viewer else turn
    for each in (thing, *view.everything_in(thing.id)):
        if (place := turn.place_of(each.id)) == turn.home_of(each.id):
            turn.set(PLACE, each.id, place if holder else None)


def _start_reset(turn: Turn, thing: Item | Npc) -> None:
    reset = thing.definition.reset if isinstance(thing, Item) else None
    if reset and not turn.state.get(TIMER, thing.id, "reset"):
        turn.start_timer(thing.id, "reset", reset)


def _depth(view: View, thing: Item | Npc) -> int:
    inside = view.contents(thing.id, hidden=True)
    return 1 + max(_depth(view, inner) for inner in inside) if inside else 0


def authored_place(view: View, thing: Item | Npc) -> str | None:
    return view.home_of(origin_of(thing.id)) or view.home_of(definition_of(thing.id) + (owner_of(thing.id) or ""))


def create(turn: Turn, definition: str, place: str, *, like: str = "") -> Item | Npc:
    """Create an instance in a place. If it is `like` another instance, it resets to that one's home."""
    if len(turn.contents(place, hidden=True)) >= MOST_IN_A_PLACE:
        raise Refusal(_("There is no room for anything more there."))
    authored = turn.layout.things[definition]
    instance = f"{definition}#{turn.serial()}{(turn.viewer or '') if authored.personal else ''}"
    if origin_of(like) in turn.layout.homes:
        instance = f"{origin_of(like)}~{turn.serial()}"
    turn.set(PLACE, instance, place)
    if authored.hidden:
        turn.set(HIDDEN, instance, False)
    thing = turn.thing(instance)
    assert thing
    return thing


def destroy(turn: Turn, thing: Item | Npc) -> None:
    """Remove a thing from the world. Its contents are left in its place."""
    place = turn.place_of(thing.id)
    if place == NOWHERE:
        return
    for inner in turn.contents(thing.id, hidden=True):
        move(turn, inner, place)
    for key in turn.state.keys_of(thing.id):
        if key != TIMER.key(thing.id, "reset"):
            turn.write(key, None)
    if turn.home_of(thing.id):
        turn.set(PLACE, thing.id, NOWHERE)
        if thing.definition.respawn:
            turn.start_timer(thing.id, "respawn", thing.definition.respawn)


def check_room_for(view: View, carrier: str, item: Item | None = None) -> None:
    """Raise `Refusal` if a character cannot carry one more item and its contents."""
    if not is_character(carrier) or (item and view.holder_of(item.id) == carrier):
        return
    load = [*view.everything_in(carrier), *(view.everything_in(item.id) if item else ())]
    if len(load) >= MOST_CARRIED:
        raise Refusal(_("Nobody can carry more than {limit} things.", limit=MOST_CARRIED))


def coins_of(view: View, character: str) -> int:
    """What is in the purse of the character with this id."""
    coins = view.state.get(COINS, character)
    return view.world.settings.character.coins if coins is None else coins


def money(view: View, count: int) -> Text:
    """An amount in the world's currency, such as "3 coins"."""
    if currency := view.world.settings.currency:
        return _("{count} {currency}", count=count, currency=currency.one if count == 1 else currency.many)
    return ngettext("{count} coin", "{count} coins", count)


def add_coins(turn: Turn, character: str, amount: int) -> None:
    """Add to a character's purse, or take from it. It refuses to overdraw."""
    coins = coins_of(turn, character)
    if coins + amount < 0:
        raise Refusal(_("That takes {money}, and you have {coins}.", money=money(turn, -amount), coins=coins))
    if coins + amount > MOST_COINS:
        raise Refusal(_("No purse holds that much."))
    turn.set(COINS, character, coins + amount)
