"""Fighting"""

from mud.content.values import dice_parts
from mud.engine.actions import perform
from mud.engine.core.grammar import Noun, verb
from mud.engine.core.keys import BROKEN, DISTRACTED, SEEN, SNEAKING
from mud.engine.core.outcomes import Refusal
from mud.engine.core.things import Being, Character, Detail, Item, Npc, Thing
from mud.engine.core.turn import Turn
from mud.engine.core.view import View
from mud.engine.rules.attitudes import HOSTILE, offend
from mud.engine.rules.character.dice import check
from mud.engine.rules.character.health import health_of, is_resting, most_health, set_health, stop_resting
from mud.engine.rules.character.progression import stat_of
from mud.engine.rules.combat import damage_of, defence_of, let_foes_strike, strike, weapon_of
from mud.engine.rules.engagement import disengage, engage, foe_of, is_fighting
from mud.engine.rules.party_fights import onlookers_of
from mud.engine.rules.travel import can_pass
from mud.engine.verbs.item_use import wield
from mud.engine.verbs.movement import DIRECTION, go, refuse_in_a_fight
from mud.engine.verbs.slots import HELD
from mud.text import _

SURPRISE = 5
FLEEING_DIFFICULTY = 8


def _can_be_fought(view: View, thing: Thing) -> bool:
    return bool(thing.definition.hp) if isinstance(thing, Npc) else view.world.settings.pvp


FOE = Noun((Npc, Character), fits=_can_be_fought, wrong_kind=_("To damage {thing}, try to break it."))


def check_may_fight(view: View, target: Being) -> None:
    if target.id == view.actor.id:
        raise Refusal(_("You have enemies enough without that."))
    if isinstance(target, Character) and isinstance(view.actor, Character) and not view.world.settings.pvp:
        raise Refusal(_("Players cannot attack each other in this world."))
    if isinstance(target, Npc) and not target.definition.hp:
        raise Refusal(_("{Who} is not someone you can fight.", who=target.the))
    if view.here.safe:
        raise Refusal(_("Nobody fights here."))


def _average(dice: str) -> float:
    count, sides, added = dice_parts(dice)
    return max(1, count * (sides + 1) / 2 + added)


def _best_weapon(view: View) -> Item | None:
    weapons = [item for item in view.items_in(view.actor.id) if item.definition.damage]
    whole = (item for item in weapons if not view.state.get(BROKEN, item.id))
    return max(whole, key=lambda item: _average(item.definition.damage or "0"), default=None)


@verb(
    "attack|kill|k|hit|fight|strike|assail|stab|slay|punch|kick|shoot {target}",
    "attack|kill|k|hit|fight|strike|assail|stab|slay|shoot {target} with|using {weapon}",
    target=FOE,
    weapon=HELD,
    risky=True,
)
def attack(turn: Turn, target: Being, weapon: Item | None = None) -> None:
    """Start a fight, with your best weapon. It goes on in rounds until one side falls or flees."""
    check_may_fight(turn, target)
    actor, fighting, in_hand = turn.actor, is_fighting(turn), weapon_of(turn, turn.actor)
    weapon = weapon or in_hand or _best_weapon(turn)
    if weapon and weapon != in_hand and isinstance(actor, Character):
        perform(turn, wield, item=weapon)
    elif fighting and foe_of(turn, actor) == target:
        raise Refusal(_("You are fighting {who} already. The next round is coming.", who=target.the))
    unseen = turn.state.get(SNEAKING, actor.id) or turn.state.get(DISTRACTED, target.id)
    engage(turn, target)
    told, seen = _("You attack {other}!"), _("{Actor} attacks {other}!")
    onlookers = onlookers_of(turn, actor, target)
    turn.report("attack", told, seen, other=target, to_other=_("{Actor} attacks you!"), audience=onlookers)
    if isinstance(target, Npc):
        offend(turn, target, 4, lowest=HOSTILE)
    # Only opening a fight earns a blow outside the rounds, so typing faster wins nothing.
    if not fighting and isinstance(actor, Character):
        strike(turn, actor, target, edge=SURPRISE if unseen else 0)


@verb("flee|retreat|escape|run", "run away", "flee|retreat|escape {direction}", direction=DIRECTION)
def flee(turn: Turn, direction: str | None = None) -> None:
    """Try to get away from a fight. If you fail, your foes get a free blow."""
    if not is_fighting(turn):
        raise Refusal(_("You have nothing to run from."))
    ways = [name for name, way in turn.here.exits.items() if direction in (None, name) and can_pass(turn, way)]
    if not ways:
        raise Refusal(_("There is no getting out that way.") if direction else _("There is nowhere to run!"))
    if check(turn, "flee", "agility", FLEEING_DIFFICULTY) < 0:
        turn.report("stumble", _("You cannot get clear."), _("{Actor} tries to get away, and cannot."))
        let_foes_strike(turn)
        return
    turn.report("flee", _("You break away and run."), _("{Actor} flees!"))
    disengage(turn, turn.actor)
    known = [way for way in ways if turn.state.get(SEEN, turn.actor.id, turn.here.exits[way].to)]
    perform(turn, go, direction=turn.dice("bolt").choice(known or ways))


@verb("consider|con {target}", nature="look", target=FOE)
def consider(turn: Turn, target: Being) -> None:
    """Judge how a fight would go."""
    if isinstance(target, Npc) and not target.definition.hp:
        raise Refusal(_("{Who} is not someone you can fight.", who=target.the))

    def rounds_to_beat(attacker: Being, defender: Being) -> float:
        odds = min(19, max(1, 21 + stat_of(turn, attacker, "might") - defence_of(turn, defender))) / 20
        ready = weapon_of(turn, attacker) or (_best_weapon(turn) if attacker is turn.actor else None)
        dice = (ready and ready.definition.damage) or damage_of(turn, attacker)
        return health_of(turn, defender) / (odds * _average(dice))

    edge = rounds_to_beat(target, turn.actor) / rounds_to_beat(turn.actor, target)
    verdicts = (
        (2.5, _("{Other} would be no trouble.")),
        (1.3, _("You should beat {other}, with some bruises.")),
        (0.8, _("A fight with {other} could go either way.")),
        (0, _("{Other} would very likely beat you.")),
    )
    turn.report("consider", next(verdict for least, verdict in verdicts if edge >= least), other=target)


@verb("rest|sleep|sit|nap", "sit|lie down", "rest|sleep|nap in|on|by {bed}", bed=Noun((Item, Detail)))
def rest(turn: Turn, bed: Thing | None = None) -> None:
    """Mend five times as fast, until you move or fight."""
    refuse_in_a_fight(turn)
    health, most = health_of(turn, turn.actor), most_health(turn, turn.actor)
    if not is_resting(turn, turn.actor):
        set_health(turn, turn.actor, health, resting=True)
    mending = _("You settle down to rest. Health: {health}/{most}.", health=health, most=most)
    turn.report("rest", mending if health < most else _("You rest a moment, unhurt."), _("{Actor} sits down to rest."))


@verb("stand|wake up?", "get up")
def stand(turn: Turn) -> None:
    """Stop resting."""
    stop_resting(turn)
    turn.report("stand", _("You are on your feet."))
