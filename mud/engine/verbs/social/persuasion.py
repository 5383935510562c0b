"""Swaying people"""

# The default rules for persuading an NPC. They change its attitude or attention, and nothing else.

from mud.content.values import Stat
from mud.engine.core.grammar import verb
from mud.engine.core.keys import GIFT, definition_of, owner_of
from mud.engine.core.outcomes import Refusal
from mud.engine.core.things import Item, Npc, Thing
from mud.engine.core.turn import Turn
from mud.engine.rules.attitudes import NEUTRAL, attitude_of, distract, offend, shift_attitude
from mud.engine.rules.character.dice import DIFFICULTY, check
from mud.engine.rules.character.progression import stat_of
from mud.engine.rules.engagement import disengage
from mud.engine.rules.items.belongings import add_coins, coins_of, destroy, money, move
from mud.engine.rules.items.daily_limits import spend
from mud.engine.verbs.inventory import ensure_held
from mud.engine.verbs.slots import ANYTHING, COINS, HELD, NPC
from mud.text import _

TRIES_A_DAY = 5
USUAL_BRIBE = 5
BAD_FAILURE_MARGIN = -5


def _roll_against(turn: Turn, npc: Npc, stat: Stat, skill: str, edge: int = 0) -> int:
    if not spend(turn, f"sway {definition_of(npc.id)}", TRIES_A_DAY):
        raise Refusal(_("{Who} is wise to you, and has had enough for today.", who=npc.the))
    goodwill = attitude_of(turn, npc, turn.actor.id) - NEUTRAL
    # Each step further from indifference is harder, either way.
    difficulty = DIFFICULTY + stat_of(turn, npc, "wits") + 2 * abs(goodwill)
    return check(turn, f"{skill} {definition_of(npc.id)}", stat, difficulty, skill=skill, edge=edge)


def _win_over(turn: Turn, npc: Npc) -> None:
    shift_attitude(turn, npc, 1)
    disengage(turn, npc)


def _draw_attention_away(turn: Turn, npc: Npc) -> None:
    disengage(turn, npc)
    distract(turn, npc)


@verb("persuade|convince|charm|flatter|calm|soothe|befriend|coax {npc}", narrated="at_obstacles", npc=NPC)
def persuade(turn: Turn, npc: Npc) -> None:
    """Try to win someone over. Friends charge less and tell more."""
    margin, seen = _roll_against(turn, npc, "charm", "persuasion"), _("{Actor} tries to win {other} over.")
    if margin >= 0:
        turn.report("persuade", _("{Other} warms to you."), seen, other=npc)
        _win_over(turn, npc)
    else:
        turn.report("rebuff", _("{Other} is unmoved."), seen, other=npc)
        if margin <= BAD_FAILURE_MARGIN:
            offend(turn, npc)


@verb(
    "bribe|tip {npc}",
    "bribe|tip {npc} with {coins}",
    "bribe {npc} with {item}",
    narrated="at_obstacles",
    npc=NPC,
    coins=COINS,
    item=HELD,
    risky=True,
)
def bribe(turn: Turn, npc: Npc, coins: int | None = None, item: Item | None = None) -> None:
    """Offer coins or a gift for someone's goodwill. You pay only if it works."""
    if item and not ensure_held(turn, item):
        return
    if item and (owner_of(item.id) or owner_of(npc.id)):
        raise Refusal(_("{Who} does not want {thing}.", who=npc.the, thing=item.the))
    purse = coins_of(turn, turn.actor.id)
    coins = 0 if item else min(purse, USUAL_BRIBE) if coins is None else coins
    if coins > purse:
        raise Refusal(_("You have only {money}.", money=money(turn, purse)))
    worth = max(1, item.definition.value) if item else coins
    if not worth:
        turn.tell(_("With an empty purse, you have only promises to offer."))
    seen = _("{Actor} makes {other} a quiet offer.")
    if _roll_against(turn, npc, "charm", "persuasion", edge=min(5, 1 + worth // 3) if worth else -3) < 0:
        turn.report("rebuff", _("{Other} will not be bought."), seen, other=npc)
        offend(turn, npc)
        return
    if item:
        move(turn, item, npc.id)
        turn.set(GIFT, item.id, True)
        turn.report("bribe", _("{Other} accepts {thing}."), seen, thing=item, other=npc)
    elif coins:
        add_coins(turn, turn.actor.id, -coins)
        paid = _("{Other} accepts {money}.", money=money(turn, coins))
        turn.report("bribe", paid, seen, other=npc, words=str(-coins))
    else:
        turn.report("bribe", _("{Other} takes your word for it."), seen, other=npc)
    _win_over(turn, npc)


@verb("threaten|intimidate|scare|frighten|menace {npc}", narrated="at_obstacles", npc=NPC, risky=True)
def threaten(turn: Turn, npc: Npc) -> None:
    """Try to cow someone into leaving you alone. They will not like you for it."""
    seen = _("{Actor} threatens {other}.")
    if _roll_against(turn, npc, "might", "intimidation") >= 0:
        turn.report("threaten", _("{Other} shrinks back, and keeps out of your way."), seen, other=npc)
        _draw_attention_away(turn, npc)
    else:
        turn.report("rebuff", _("{Other} is not impressed."), seen, other=npc)
    offend(turn, npc)


@verb(
    "distract|trick|fool {npc}",
    "distract|trick|fool {npc} with|using {prop}",
    narrated="at_obstacles",
    npc=NPC,
    prop=ANYTHING,
)
def distract_(turn: Turn, npc: Npc, prop: Thing | None = None) -> None:
    """Draw someone's attention away for two minutes."""
    seen = _("{Actor} tries to distract {other}.")
    if _roll_against(turn, npc, "wits", "trickery", edge=2 if prop else 0) >= 0:
        turn.report("distract", _("{Other} looks the other way."), seen, thing=prop, other=npc)
        _draw_attention_away(turn, npc)
    else:
        turn.report("rebuff", _("{Other} is not fooled."), seen, other=npc)
        offend(turn, npc)


@verb(
    "lure|tempt|entice|bait {npc}",
    "lure|tempt|entice|bait {npc} with|using {bait}",
    narrated="at_obstacles",
    npc=NPC,
    bait=HELD,
    risky=True,
)
def lure(turn: Turn, npc: Npc, bait: Item | None = None) -> None:
    """Tempt someone, best with food, so that they pay you no heed."""
    if bait and not ensure_held(turn, bait):
        return
    tasty, seen = bool(bait and bait.definition.edible), _("{Actor} tries to lure {other}.")
    if _roll_against(turn, npc, "wits", "trickery", edge=5 if tasty else 2 if bait else 0) < 0:
        turn.report("rebuff", _("{Other} hangs back, and is not tempted."), seen, other=npc)
        return
    if bait and tasty:
        destroy(turn, bait)
        turn.report("lure", _("{Other} comes for {thing}, and eats it."), seen, thing=bait, other=npc)
        shift_attitude(turn, npc, 1)
    elif bait:
        move(turn, bait, turn.room)
        turn.report("lure", _("You put {thing} down, and {other} comes to look."), seen, thing=bait, other=npc)
    else:
        turn.report("lure", _("{Other} comes to look."), seen, other=npc)
    _draw_attention_away(turn, npc)
