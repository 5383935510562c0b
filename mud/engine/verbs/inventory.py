"""Carrying"""

from mud.engine.actions import perform
from mud.engine.core.grammar import Arguments, Noun, verb
from mud.engine.core.keys import GIFT, OPENING, definition_of, is_character, owner_of
from mud.engine.core.outcomes import Refusal
from mud.engine.core.things import Being, Character, Item, Npc, Thing
from mud.engine.core.turn import Turn
from mud.engine.core.view import View
from mud.engine.rules.attitudes import HOSTILE, NEUTRAL, attitude_of, shift_attitude
from mud.engine.rules.descriptions import held_in_view
from mud.engine.rules.items.belongings import add_coins, check_room_for, money, move
from mud.engine.rules.scripting.triggers import is_ready
from mud.engine.verbs.doors import open_
from mud.engine.verbs.slots import COINS, HELD_THINGS, PLAYER_HERE, SOMEONE, is_held
from mud.text import _

_STAYS = _("You cannot carry off {thing}.")


def _is_loose(view: View, thing: Thing) -> bool:
    kept = any(map(view.being, view.around(thing.id)))
    return isinstance(thing, Item) and not thing.definition.fixed and not kept


def _anywhere_in_sight(view: View, arguments: Arguments) -> list[Thing]:
    source = arguments.get("source")
    if isinstance(source, Being):
        return [*held_in_view(view, source)]
    if isinstance(source, Item) and source.definition.container:
        return [*view.showing_in(source.id)] if view.opening(source) == "open" else []
    reach = view.reach()
    return reach + [item for thing in reach if isinstance(thing, Being) for item in held_in_view(view, thing)]


def _is_container(_view: View, thing: Thing) -> bool:
    return isinstance(thing, Item) and thing.definition.container is not None


@verb(
    "take|get|grab|carry|fetch|pocket|loot|t {item}",
    "pick up? {item}",
    "pick {item} up",
    item=Noun((Item,), fits=_is_loose, among=_anywhere_in_sight, many=True, wrong_kind=_STAYS),
)
def take(turn: Turn, item: Item) -> None:
    """Pick something up. Also: take all, take 3 apples, take all except the lamp."""
    if is_held(turn, item):
        raise Refusal(_("You already have {thing}.", thing=item.the))
    if item.definition.fixed:
        raise Refusal(_("{Thing} is fixed in place.", thing=item.the))
    keeper = turn.being(turn.place_of(item.id))
    if keeper and (isinstance(keeper, Character) or not turn.state.get(GIFT, item.id)):
        raise Refusal(_("{Who} has {thing}.", who=keeper.the, thing=item.the))
    check_room_for(turn, turn.actor.id, item)
    source = turn.thing(turn.place_of(item.id))
    for container in turn.around(item.id):
        turn.rely(OPENING.key(container))
    move(turn, item, turn.actor.id)
    if source:
        told, seen = _("You take {thing} from {other}."), _("{Actor} takes {thing} from {other}.")
        turn.report("take", told, seen, thing=item, other=source)
    else:
        turn.report("take", _("You take {thing}."), _("{Actor} takes {thing}."), thing=item)
    if isinstance(keeper, Npc):
        shift_attitude(turn, keeper, -1, lowest=NEUTRAL)


@verb(
    "take|get|grab|remove {item} from|off|in|on|under {source}",
    "take|get|grab|remove {item} out|from of|under|inside {source}",
    item=Noun((Item,), among=_anywhere_in_sight, many=True, wrong_kind=_STAYS),
    source=Noun(),
)
def take_from(turn: Turn, item: Item, source: Thing) -> None:
    """Take something out of a container, or back from someone you gave it to."""
    perform(turn, take, item=item)


def ensure_held(turn: Turn, item: Item) -> bool:
    """Take the item if the actor does not hold it. False if an interaction overrode the taking."""
    if not is_held(turn, item):
        perform(turn, take, item=item)
    return is_held(turn, item)


@verb("drop|discard|dump {item}", "put|set|lay down {item}", "put|set|lay {item} down", item=HELD_THINGS)
def drop(turn: Turn, item: Item) -> None:
    """Put something down."""
    if turn.holder_of(item.id) != turn.actor.id:
        raise Refusal(_("You are not carrying {thing}.", thing=item.the))
    move(turn, item, turn.room)
    turn.report("drop", _("You drop {thing}."), _("{Actor} drops {thing}."), thing=item)


@verb(
    "put|place|insert|stow|drop|set {item} in|into|inside|on|onto {container}",
    item=HELD_THINGS,
    container=Noun((Item,), fits=_is_container, wrong_kind=_("{Thing} cannot hold things.")),
)
def put(turn: Turn, item: Item, container: Item) -> None:
    """Put something in or on something else."""
    if container.definition.container is None:
        raise Refusal(_("{Thing} cannot hold things.", thing=container.the))
    if item.id in (container.id, *turn.around(container.id)):
        raise Refusal(_("{Thing} cannot go inside itself.", thing=item.the))
    if turn.place_of(item.id) == container.id:
        raise Refusal(_("{Thing} is there already.", thing=item.the))
    # Either way round, somebody could lose sight of a thing for good.
    if owner_of(container.id) and not owner_of(item.id):
        raise Refusal(_("Nobody else could get at {thing} there.", thing=item.the))
    if owner_of(item.id) and not owner_of(container.id) and not container.definition.fixed:
        raise Refusal(_("{Thing} is yours alone, and someone could walk off with it in there.", thing=item.the))
    if turn.opening(container) != "open":
        perform(turn, open_, thing=container)
    if turn.opening(container) != "open" or not ensure_held(turn, item):
        return
    turn.rely(OPENING.key(container.id))
    move(turn, item, container.id)
    if container.definition.container.surface:
        told, seen = _("You put {thing} on {other}."), _("{Actor} puts {thing} on {other}.")
    else:
        told, seen = _("You put {thing} in {other}."), _("{Actor} puts {thing} in {other}.")
    turn.report("put", told, seen, thing=item, other=container)


@verb(
    "give|hand|offer|pass|return|feed {item} back|over? to {receiver}",
    "give|hand|offer|pass|feed {receiver} {item}",
    "give {item} {receiver}",
    item=HELD_THINGS,
    receiver=SOMEONE,
    risky=True,
)
def give(turn: Turn, item: Item, receiver: Being) -> None:
    """Hand something to someone."""
    if receiver.id == turn.actor.id:
        raise Refusal(_("You cannot give things to yourself."))
    if not ensure_held(turn, item):
        return
    triggers = turn.layout.triggers.get(("give", f"{definition_of(item.id)} {definition_of(receiver.id)}"), {})
    wanted = any(is_ready(turn, name, trigger) for name, trigger in triggers.items())
    if is_character(receiver.id) and owner_of(item.id):
        raise Refusal(_("{Thing} is yours alone. {Who} must find their own.", thing=item.the, who=receiver.the))
    if isinstance(receiver, Npc) and not wanted:
        private = owner_of(item.id) or owner_of(receiver.id)
        if triggers or private or attitude_of(turn, receiver, turn.actor.id) == HOSTILE:
            raise Refusal(_("{Who} does not want {thing}.", who=receiver.the, thing=item.the))
    check_room_for(turn, receiver.id, item)
    move(turn, item, receiver.id)
    if isinstance(receiver, Npc) and not wanted:
        turn.set(GIFT, item.id, True)  # It can be taken back, so the wrong gift blocks no quest.
    turn.report(
        "give",
        _("You give {thing} to {other}."),
        _("{Actor} gives {thing} to {other}."),
        thing=item,
        other=receiver,
        to_other=_("{Actor} gives you {thing}."),
    )


@verb(
    "give|hand|pay {coins} to {receiver}",
    "give|hand|pay {receiver} {coins}",
    "give {coins} {receiver}",
    coins=COINS,
    receiver=Noun(PLAYER_HERE.kinds, wrong_kind=_("To pay {thing}, buy something or try a bribe.")),
    risky=True,
)
def pay(turn: Turn, coins: int, receiver: Character) -> None:
    """Give coins to another player: give 5 coins to Bo."""
    if receiver.id == turn.actor.id or not coins:
        raise Refusal(_("That would change nothing."))
    add_coins(turn, turn.actor.id, -coins)
    add_coins(turn, receiver.id, coins)
    turn.report(
        "coins",
        _("You give {other} {money}.", money=money(turn, coins)),
        _("{Actor} gives {other} some money."),
        other=receiver,
        to_other=_("{Actor} gives you {money}.", money=money(turn, coins)),
        words=str(-coins),
    )
