"""Shops: the verbs for buying from and selling to an NPC that has a `shop`."""

from collections.abc import Mapping

from mud.api import (
    HELD,
    Item,
    Noun,
    Npc,
    Plugin,
    Refusal,
    Thing,
    Turn,
    View,
    _,
    add_coins,
    all_hold,
    attitude_towards,
    coins_of,
    create,
    definition_of,
    destroy,
    is_broken,
    is_equipped,
    money,
    sample,
)

plugin = Plugin("shops", title="Trading")

# In percent of an item's value. The best offer stays under the best price, so buying to sell never pays.
PRICE, PRICE_A_STEP = 100, 10
OFFER, OFFER_A_STEP = 50, 5
HOSTILE = -2


def _keepers_here(view: View) -> list[Npc]:
    return [npc for npc in view.npcs_in(view.room) if npc.definition.shop] if view.is_lit(view.room) else []


@plugin.display
def wares_here(view: View) -> list[Item]:
    """A sample of each ware of the shops that are open here."""
    shops = (npc.definition.shop for npc in _keepers_here(view))
    return [sample(view, ware) for shop in shops if shop and all_hold(view, shop.when) for ware in shop.sells]


def _wares(view: View, _arguments: Mapping[str, object]) -> list[Item]:
    return wares_here(view)


def _sells(keeper: Npc) -> tuple[str, ...]:
    return keeper.definition.shop.sells if keeper.definition.shop else ()


def _open_shops(view: View, keeper: Npc | None) -> list[Npc]:
    """The keepers who will trade with the actor now. Refuses if there are none."""
    keepers = [npc for npc in _keepers_here(view) if keeper is None or npc.id == keeper.id]
    if not keepers:
        raise Refusal(_("{Who} does not trade.", who=keeper.the) if keeper else _("Nobody here is trading."))
    willing = [
        (npc, shop) for npc in keepers if (shop := npc.definition.shop) and attitude_towards(view, npc) > HOSTILE
    ]
    if trading := [npc for npc, shop in willing if all_hold(view, shop.when)]:
        return trading
    if willing and willing[0][1].otherwise:
        raise Refusal(view.filled(willing[0][1].otherwise))
    raise Refusal(_("{Who} will not trade with you now.", who=keepers[0].the))


def _price(view: View, keeper: Npc, value: int) -> int:
    share = PRICE - PRICE_A_STEP * attitude_towards(view, keeper)
    markup = keeper.definition.shop.markup if keeper.definition.shop else 100
    return max(1, (value * markup * share + 5000) // 10_000)


def _on_sale(view: View, ware: Item, keeper: Npc | None) -> tuple[Npc, int]:
    """Who sells the ware, and for how much."""
    seller = next((npc for npc in _open_shops(view, keeper) if definition_of(ware.id) in _sells(npc)), None)
    if seller is None:
        raise Refusal(_("That is not for sale to you here."))
    return seller, _price(view, seller, ware.definition.value)


def _offer(view: View, item: Item, keeper: Npc | None) -> tuple[Npc, int]:
    """Who would buy the item, and for how much."""
    keepers = _open_shops(view, keeper)
    buyer = next((npc for npc in keepers if npc.definition.shop and npc.definition.shop.buys), None)
    if buyer is None:
        raise Refusal(_("{Who} sells, but does not buy.", who=keepers[0].the))
    share = OFFER + OFFER_A_STEP * attitude_towards(view, buyer)
    offer = 0 if is_broken(view, item) else item.definition.value * share // 100
    if not offer:
        raise Refusal(_("{Who} will give nothing for {thing}.", who=buyer.the, thing=item.the))
    return buyer, offer


@plugin.verb("list|wares|shop|browse|buy|trade", "list|trade with? {keeper}", nature="look")
def list_(turn: Turn, keeper: Npc | None = None) -> None:
    """See what is for sale here."""
    for npc in _open_shops(turn, keeper):
        turn.tell(_("{Who} sells:", who=npc.the) if _sells(npc) else _("{Who} only buys.", who=npc.the))
        for ware in (turn.world.items[name] for name in _sells(npc)):
            price = _price(turn, npc, ware.value)
            turn.tell(_("  {ware}: {money}", money=money(turn, price), ware=ware.name))
    turn.tell(_("You have {money}.", money=money(turn, coins_of(turn, turn.actor.id))))


@plugin.verb("what do you sell", "what can i buy", "what is|are for sale", "what's|whats for sale", nature="look")
def what_is_sold(turn: Turn) -> None:
    """See what is for sale here."""
    list_(turn)


@plugin.verb(
    "buy|purchase|order {ware}",
    "buy|purchase|order {ware} from {keeper}",
    ware=Noun((Item,), among=_wares, many=True, in_stock=True),
    risky=True,
)
def buy(turn: Turn, ware: Item, keeper: Npc | None = None) -> None:
    """Buy something. Friends pay less."""
    seller, price = _on_sale(turn, ware, keeper)
    item, bought = create(turn, definition_of(ware.id)), ware.a
    add_coins(turn, turn.actor.id, -price)
    told = _("You buy {item} for {money}.", money=money(turn, price), item=bought)
    turn.report("buy", told, _("{Actor} buys {item}.", item=bought), thing=item, other=seller, words=str(-price))


def _is_spare(view: View, thing: Thing) -> bool:
    is_held = view.place_of(thing.id) == view.actor.id
    return is_held and isinstance(thing, Item) and not is_equipped(view, thing) and thing.definition.value > 0


@plugin.verb("sell {item}", "sell {item} to {keeper}", item=Noun((Item,), fits=_is_spare, many=True), risky=True)
def sell(turn: Turn, item: Item, keeper: Npc | None = None) -> None:
    """Sell something, for about half its worth."""
    if turn.holder_of(item.id) != turn.actor.id:
        raise Refusal(_("You are not carrying {thing}.", thing=item.the))
    buyer, offer = _offer(turn, item, keeper)
    destroy(turn, item)
    add_coins(turn, turn.actor.id, offer)
    told = _("You sell {thing} for {money}.", money=money(turn, offer))
    turn.report("sell", told, _("{Actor} sells {thing}."), thing=item, other=buyer, words=str(offer))


@plugin.verb(
    "how much is|are|for {ware}", "how much does|do {ware} cost", nature="look", ware=Noun((Item,), among=_wares)
)
def quote(turn: Turn, ware: Item) -> None:
    """Ask what something costs."""
    _seller, price = _on_sale(turn, ware, None)
    turn.tell(_("{Ware}: {money}.", money=money(turn, price), ware=ware.name))


@plugin.verb("value|appraise|price {item}", nature="look", item=HELD)
def value(turn: Turn, item: Item) -> None:
    """Ask what a shop would pay for something."""
    buyer, offer = _offer(turn, item, None)
    told = _("{Other} would pay {money} for it.", money=money(turn, offer))
    turn.report("value", told, thing=item, other=buyer)
