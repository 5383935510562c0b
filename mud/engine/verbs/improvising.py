"""Improvising"""

# The default rules for ideas that no author wrote down. Their stakes are modest: none opens a lock, shows what an
# author hid or makes coins, and none leaves a quest unwinnable.

from mud.content.values import Stat
from mud.engine.actions import perform
from mud.engine.keys import BROKEN, GIFT, SNEAKING, definition_of, owner_of
from mud.engine.parser.grammar import Noun, verb
from mud.engine.record import Refusal
from mud.engine.rules.allowances import spend, turn_up_trifle
from mud.engine.rules.attitudes import HOSTILE, NEUTRAL, attitude_of, distract, offend, shift_attitude
from mud.engine.rules.belongings import add_coins, coins_of, destroy, move
from mud.engine.rules.combat import hurt, wound
from mud.engine.rules.dice import check
from mud.engine.rules.engagement import disengage, engage, is_fighting
from mud.engine.rules.growth import stat_of
from mud.engine.rules.marks import add_mark
from mud.engine.things import Being, Detail, Door, Item, Npc, Thing
from mud.engine.turn import Turn
from mud.engine.verbs.carrying import have
from mud.engine.verbs.fighting import check_may_fight
from mud.engine.verbs.looking import look_in
from mud.engine.verbs.moving import refuse_in_a_fight
from mud.engine.verbs.slots import ANYTHING, COINS, HELD, NPC, require_light
from mud.text import _, ngettext

DIFFICULTY = 11
HARD = 14
TRIES_A_DAY = 5
USUAL_BRIBE = 5
BADLY = -5
SECONDS_HIDDEN = 120


def _sway(turn: Turn, npc: Npc, stat: Stat, skill: str, edge: int = 0) -> int:
    if not spend(turn, f"sway {definition_of(npc.id)}", TRIES_A_DAY):
        raise Refusal(_("{Who} is wise to you, and has had enough for today.", who=npc.the))
    goodwill = attitude_of(turn, npc, turn.actor.id) - NEUTRAL
    # Each step further from indifference is harder, either way.
    difficulty = DIFFICULTY + stat_of(turn, npc, "wits") + 2 * abs(goodwill)
    return check(turn, f"{skill} {definition_of(npc.id)}", stat, difficulty, skill=skill, edge=edge)


def _win_over(turn: Turn, npc: Npc) -> None:
    shift_attitude(turn, npc, 1)
    disengage(turn, npc)


def _turn_its_head(turn: Turn, npc: Npc) -> None:
    disengage(turn, npc)
    distract(turn, npc)


@verb("persuade|convince|charm|flatter|calm|soothe|befriend|coax {npc}", narrated="at_obstacles", npc=NPC)
def persuade(turn: Turn, npc: Npc) -> None:
    """Try to win someone over. Friends charge less and tell more."""
    margin, seen = _sway(turn, npc, "charm", "persuasion"), _("{Actor} tries to win {other} over.")
    if margin >= 0:
        turn.report("persuade", _("{Other} warms to you."), seen, other=npc)
        _win_over(turn, npc)
    else:
        turn.report("rebuff", _("{Other} is unmoved."), seen, other=npc)
        if margin <= BADLY:
            offend(turn, npc)


@verb(
    "bribe|tip {npc}",
    "bribe|tip {npc} with {coins}",
    "bribe {npc} with {item}",
    narrated="at_obstacles",
    npc=NPC,
    coins=COINS,
    item=HELD,
)
def bribe(turn: Turn, npc: Npc, coins: int | None = None, item: Item | None = None) -> None:
    """Offer coins or a gift for someone's goodwill. You pay only if it works."""
    if item and not have(turn, item):
        return
    if item and (owner_of(item.id) or owner_of(npc.id)):
        raise Refusal(_("{Who} does not want {thing}.", who=npc.the, thing=item.the))
    purse = coins_of(turn, turn.actor.id)
    coins = 0 if item else min(purse, USUAL_BRIBE) if coins is None else coins
    if coins > purse:
        raise Refusal(ngettext("You have only {count} coin.", "You have only {count} coins.", purse))
    worth = max(1, item.definition.value) if item else coins
    if not worth:
        turn.tell(_("With an empty purse, you have only promises to offer."))
    seen = _("{Actor} makes {other} a quiet offer.")
    if _sway(turn, npc, "charm", "persuasion", edge=min(5, 1 + worth // 3) if worth else -3) < 0:
        turn.report("rebuff", _("{Other} will not be bought."), seen, other=npc)
        offend(turn, npc)
        return
    if item:
        move(turn, item, npc.id)
        turn.set(GIFT, item.id, True)
        turn.report("bribe", _("{Other} accepts {thing}."), seen, thing=item, other=npc)
    elif coins:
        add_coins(turn, turn.actor.id, -coins)
        paid = ngettext("{Other} accepts {count} coin.", "{Other} accepts {count} coins.", coins)
        turn.report("bribe", paid, seen, other=npc, words=str(-coins))
    else:
        turn.report("bribe", _("{Other} takes your word for it."), seen, other=npc)
    _win_over(turn, npc)


@verb("threaten|intimidate|scare|frighten|menace {npc}", narrated="at_obstacles", npc=NPC)
def threaten(turn: Turn, npc: Npc) -> None:
    """Try to cow someone into leaving you alone. They will not like you for it."""
    seen = _("{Actor} threatens {other}.")
    if _sway(turn, npc, "might", "intimidation") >= 0:
        turn.report("threaten", _("{Other} shrinks back, and keeps out of your way."), seen, other=npc)
        _turn_its_head(turn, npc)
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
    if _sway(turn, npc, "wits", "trickery", edge=2 if prop else 0) >= 0:
        turn.report("distract", _("{Other} looks the other way."), seen, thing=prop, other=npc)
        _turn_its_head(turn, npc)
    else:
        turn.report("rebuff", _("{Other} is not fooled."), seen, other=npc)
        offend(turn, npc)


@verb(
    "lure|tempt|entice|bait {npc}",
    "lure|tempt|entice|bait {npc} with|using {bait}",
    narrated="at_obstacles",
    npc=NPC,
    bait=HELD,
)
def lure(turn: Turn, npc: Npc, bait: Item | None = None) -> None:
    """Tempt someone, best with food, so that they pay you no heed."""
    if bait and not have(turn, bait):
        return
    tasty, seen = bool(bait and bait.definition.edible), _("{Actor} tries to lure {other}.")
    if _sway(turn, npc, "wits", "trickery", edge=5 if tasty else 2 if bait else 0) < 0:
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
    _turn_its_head(turn, npc)


@verb(
    "break|smash|bash|destroy|wreck|shatter down|open? {thing}",
    "break|smash|bash|destroy|wreck|shatter down|open? {thing} with|using {tool}",
    narrated="at_obstacles",
    thing=Noun((Item, Door, Detail)),
    tool=HELD,
)
def break_(turn: Turn, thing: Item | Door | Detail, tool: Item | None = None) -> None:
    """Try to damage something. Damaged gear is useless and worthless, but locks hold."""
    if tool and not have(turn, tool):
        return
    if turn.state.get(BROKEN, thing.id):
        raise Refusal(_("{Thing} is as damaged as it will get.", thing=thing.the))
    edge = (4 if tool.definition.damage else 1) if tool else 0
    if check(turn, f"break {definition_of(thing.id)}", "might", HARD, skill="athletics", edge=edge) < 0:
        turn.report("rebuff", _("{Thing} holds, and jars your arm."), _("{Actor} strikes at {thing}."), thing=thing)
        hurt(turn, 1)
    else:
        sturdy = not isinstance(thing, Item) or thing.definition.fixed
        told = _("You batter {thing}. It holds, but shows the damage.") if sturdy else _("You damage {thing} badly.")
        turn.report("break", told, _("{Actor} damages {thing}."), thing=thing, heard=True)
        if isinstance(thing, Detail):
            add_mark(turn, str(_("{Thing} shows the marks of a beating.", thing=thing.the)))
        else:
            turn.set(BROKEN, thing.id, True)
    for npc in turn.npcs_in(turn.room):
        offend(turn, npc)


@verb("hide|sneak", "hide behind|under|in|among|beneath {cover}", narrated="at_obstacles", cover=ANYTHING)
def hide(turn: Turn, cover: Thing | None = None) -> None:
    """Keep out of sight for two minutes: enemies pass you over, and your first blow is surer."""
    refuse_in_a_fight(turn)
    if turn.state.get(SNEAKING, turn.actor.id):
        raise Refusal(_("You are out of sight already."))
    if check(turn, "hide", "agility", DIFFICULTY, skill="stealth", edge=2 if cover else 0) < 0:
        turn.report("rebuff", _("You find no cover worth the name."), _("{Actor} tries to hide, in plain view."))
        return
    turn.report("hide", _("You slip out of sight."), _("{Actor} slips out of sight."))
    turn.set(SNEAKING, turn.actor.id, True)
    turn.start_timer(turn.actor.id, "emerge", SECONDS_HIDDEN)


@verb(
    "throw|toss|hurl|fling {item}",
    "throw|toss|hurl|fling {item} at|toward|towards|against|into {target}",
    narrated="at_obstacles",
    item=HELD,
    target=ANYTHING,
)
def throw(turn: Turn, item: Item, target: Thing | None = None) -> None:
    """Throw something. It lands here, where it can be picked up again."""
    foe = target if isinstance(target, Being) and (not isinstance(target, Npc) or target.definition.hp) else None
    if foe:
        check_may_fight(turn, foe)
    if not have(turn, item):
        return
    move(turn, item, turn.room)
    hit = check(turn, "throw", "agility", DIFFICULTY, skill="athletics") >= 0
    if target and hit:
        told, seen = _("{Thing} strikes {other}, and falls."), _("{Actor} hits {other} with {thing}.")
    elif hit:
        told, seen = _("{Thing} flies true, and comes to rest nearby."), _("{Actor} throws {thing}.")
    else:
        told, seen = _("{Thing} goes wide, and clatters down."), _("{Actor} throws {thing}.")
    turn.report("throw", told, seen, thing=item, other=target)
    if isinstance(target, Npc):
        offend(turn, target, 4 if foe else 1, lowest=HOSTILE if foe else HOSTILE + 1)
    if foe:
        opening_blow = not is_fighting(turn)
        engage(turn, foe)
        if hit and opening_blow:
            wound(turn, foe, 2)


@verb(
    "search|rummage|forage around?",
    "search|rummage in|through? {thing}",
    "look|l under|behind|beneath {thing}",
    narrated="at_obstacles",
    thing=Noun((Item, Door, Detail), wrong_kind=_("{Thing} would not stand for that.")),
)
def search(turn: Turn, thing: Thing | None = None) -> None:
    """Go through a place or thing for odds and ends."""
    require_light(turn)
    if isinstance(thing, Item) and thing.definition.container:
        perform(turn, look_in, thing=thing)
    elif check(turn, "search", "wits", DIFFICULTY, skill="searching") < 0 or not turn_up_trifle(turn):
        turn.report("rebuff", _("Your search turns up nothing."), _("{Actor} searches about."))


@verb(
    "climb|scale|vault up|on|onto|over? {thing}",
    "jump|leap over|across|on|onto {thing}",
    narrated="at_obstacles",
    thing=ANYTHING,
)
def clamber(turn: Turn, thing: Thing) -> None:
    """Scramble up or over something, for the practice. It takes you to no other place."""
    if isinstance(thing, Being) or (isinstance(thing, Item) and not thing.definition.fixed):
        raise Refusal(_("{Thing} would not bear your weight.", thing=thing.the))
    if check(turn, "clamber", "agility", DIFFICULTY, skill="athletics") >= 0:
        told, seen = _("You get up onto {thing}, look about, and come down."), _("{Actor} clambers about on {thing}.")
        turn.report("clamber", told, seen, thing=thing)
    else:
        turn.report("rebuff", _("You slip off {thing}."), _("{Actor} slips off {thing}."), thing=thing)
        hurt(turn, 1)
