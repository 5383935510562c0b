"""Trading"""

from mud.content.definitions import Shop
from mud.engine.core.grammar import Arguments, Noun, verb
from mud.engine.core.keys import BROKEN, EQUIPPED, SAMPLE, definition_of
from mud.engine.core.outcomes import Refusal
from mud.engine.core.things import Item, Npc, Thing, indefinite
from mud.engine.core.turn import Turn
from mud.engine.core.view import View
from mud.engine.rules.attitudes import HOSTILE, NEUTRAL, attitude_of
from mud.engine.rules.belongings import add_coins, check_room_for, coins_of, create, destroy
from mud.engine.rules.conditions import all_hold
from mud.engine.verbs.slots import HELD, NPC, is_held
from mud.text import _, ngettext, verbatim

# In percent of an item's value. The best offer stays under the best price, so buying to sell never pays.
PRICE, PRICE_A_STEP = 100, 10
OFFER, OFFER_A_STEP = 50, 5


def _shops_here(view: View) -> list[tuple[Npc, Shop]]:
    npcs = view.npcs_in(view.room) if view.is_lit(view.room) else []
    return [(npc, npc.definition.shop) for npc in npcs if npc.definition.shop]


def wares_here(view: View, _arguments: Arguments | None = None) -> list[Thing]:
    """A sample of each, which is in no place until one is bought."""
    shops = (shop for _npc, shop in _shops_here(view) if all_hold(view, shop.when))
    return [Item(name + SAMPLE, view.world.items[name]) for shop in shops for name in shop.sells]


def _open_shops(view: View, keeper: Npc | None) -> list[tuple[Npc, Shop]]:
    shops = [(npc, shop) for npc, shop in _shops_here(view) if keeper is None or npc.id == keeper.id]
    if not shops:
        raise Refusal(_("{Who} does not trade.", who=keeper.the) if keeper else _("Nobody here is trading."))
    willing = [(npc, shop) for npc, shop in shops if attitude_of(view, npc, view.actor.id) != HOSTILE]
    if open_shops := [(npc, shop) for npc, shop in willing if all_hold(view, shop.when)]:
        return open_shops
    if willing and willing[0][1].otherwise:
        raise Refusal(verbatim(willing[0][1].otherwise))
    raise Refusal(_("{Who} will not trade with you now.", who=shops[0][0].the))


def _price(view: View, keeper: Npc, value: int) -> int:
    share = PRICE - PRICE_A_STEP * (attitude_of(view, keeper, view.actor.id) - NEUTRAL)
    markup = keeper.definition.shop.markup if keeper.definition.shop else 100
    return max(1, (value * markup * share + 5000) // 10_000)


def _on_sale(view: View, ware: Item, keeper: Npc | None) -> tuple[Npc, int]:
    seller = next((npc for npc, shop in _open_shops(view, keeper) if definition_of(ware.id) in shop.sells), None)
    if seller is None:
        raise Refusal(_("That is not for sale to you here."))
    return seller, _price(view, seller, ware.definition.value)


def _offer(view: View, item: Item, keeper: Npc | None) -> tuple[Npc, int]:
    shops = _open_shops(view, keeper)
    buyer = next((npc for npc, shop in shops if shop.buys), None)
    if buyer is None:
        raise Refusal(_("{Who} sells, but does not buy.", who=shops[0][0].the))
    share = OFFER + OFFER_A_STEP * (attitude_of(view, buyer, view.actor.id) - NEUTRAL)
    offer = 0 if view.state.get(BROKEN, item.id) else item.definition.value * share // 100
    if not offer:
        raise Refusal(_("{Who} will give nothing for {thing}.", who=buyer.the, thing=item.the))
    return buyer, offer


@verb("list|wares|shop|browse|buy|trade", "list|trade with? {keeper}", nature="look", keeper=NPC)
def list_(turn: Turn, keeper: Npc | None = None) -> None:
    """See what is for sale here."""
    for npc, shop in _open_shops(turn, keeper):
        turn.tell(_("{Who} sells:", who=npc.the) if shop.sells else _("{Who} only buys.", who=npc.the))
        for ware in (turn.world.items[name] for name in shop.sells):
            price = _price(turn, npc, ware.value)
            turn.tell(ngettext("  {ware}: {count} coin", "  {ware}: {count} coins", price, ware=ware.name))
    turn.tell(ngettext("You have {count} coin.", "You have {count} coins.", coins_of(turn, turn.actor.id)))


@verb(
    "buy|purchase|order {ware}",
    "buy|purchase|order {ware} from {keeper}",
    ware=Noun((Item,), among=wares_here, many=True, in_stock=True),
    keeper=NPC,
    risky=True,
)
def buy(turn: Turn, ware: Item, keeper: Npc | None = None) -> None:
    """Buy something. Friends pay less."""
    seller, price = _on_sale(turn, ware, keeper)
    check_room_for(turn, turn.actor.id)
    add_coins(turn, turn.actor.id, -price)
    item, bought = create(turn, definition_of(ware.id), turn.actor.id), indefinite(ware.name)
    told = ngettext("You buy {item} for {count} coin.", "You buy {item} for {count} coins.", price, item=bought)
    turn.report("buy", told, _("{Actor} buys {item}.", item=bought), thing=item, other=seller, words=str(-price))


def _is_spare(view: View, thing: Thing) -> bool:
    spare = is_held(view, thing) and not view.state.get(EQUIPPED, thing.id)
    return spare and isinstance(thing, Item) and thing.definition.value > 0


@verb("sell {item}", "sell {item} to {keeper}", item=Noun((Item,), fits=_is_spare, many=True), keeper=NPC, risky=True)
def sell(turn: Turn, item: Item, keeper: Npc | None = None) -> None:
    """Sell something, for about half its worth."""
    if turn.holder_of(item.id) != turn.actor.id:
        raise Refusal(_("You are not carrying {thing}.", thing=item.the))
    buyer, offer = _offer(turn, item, keeper)
    destroy(turn, item)
    add_coins(turn, turn.actor.id, offer)
    told = ngettext("You sell {thing} for {count} coin.", "You sell {thing} for {count} coins.", offer)
    turn.report("sell", told, _("{Actor} sells {thing}."), thing=item, other=buyer, words=str(offer))


@verb("how much is|are|for {ware}", "how much does|do {ware} cost", nature="look", ware=Noun((Item,), among=wares_here))
def quote(turn: Turn, ware: Item) -> None:
    """Ask what something costs."""
    _seller, price = _on_sale(turn, ware, None)
    turn.tell(ngettext("{Ware}: {count} coin.", "{Ware}: {count} coins.", price, ware=ware.name))


@verb("value|appraise|price {item}", nature="look", item=HELD)
def value(turn: Turn, item: Item) -> None:
    """Ask what a shop would pay for something."""
    buyer, offer = _offer(turn, item, None)
    told = ngettext("{Other} would pay {count} coin for it.", "{Other} would pay {count} coins for it.", offer)
    turn.report("value", told, thing=item, other=buyer)
