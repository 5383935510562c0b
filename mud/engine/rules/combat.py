"""Combat: attack rolls, damage, rounds and defeat."""

from mud.engine.core.keys import ATTITUDE, EQUIPPED, FOE, definition_of
from mud.engine.core.things import Being, Character, Item, Npc
from mud.engine.core.turn import Turn
from mud.engine.core.view import View
from mud.engine.rules.character.dice import roll
from mud.engine.rules.character.health import condition_of, health_of, most_health, set_health
from mud.engine.rules.character.progression import add_experience, equipment_of, practise, rank_of, stat_of
from mud.engine.rules.engagement import SECONDS_A_ROUND, attackers_of, disengage, foe_of
from mud.engine.rules.items.belongings import add_coins, coins_of, destroy, money, move
from mud.engine.rules.party_fights import counterparts_of, fighting_as_one, onlookers_of
from mud.engine.rules.travel import relocate
from mud.text import _, all_of

BARE_HANDS = "1d2"
EXPERIENCE_PER_HEALTH = 3
SHARE_OF_COINS_LOST = 10  # One in this many.


def weapon_of(view: View, being: Being) -> Item | None:
    return next((item for item in equipment_of(view, being) if view.state.get(EQUIPPED, item.id) == "wielded"), None)


def damage_of(view: View, being: Being) -> str:
    armed = being if isinstance(being, Npc) else weapon_of(view, being)
    return (armed and armed.definition.damage) or BARE_HANDS


def defence_of(view: View, being: Being) -> int:
    worn: list[Item | Npc] = [being] if isinstance(being, Npc) else [*equipment_of(view, being)]
    return 10 + stat_of(view, being, "agility") + sum(thing.definition.armor for thing in worn)


def strike(turn: Turn, attacker: Being, defender: Being, *, edge: int = 0) -> None:
    """Make one attack roll, using the dice of the character whose turn this is."""
    dice = turn.dice("fight")
    die, might = dice.randint(1, 20), stat_of(turn, attacker, "might")
    total = die + might + rank_of(turn, attacker.id, "fighting") + edge
    with turn.acting_as(attacker):
        onlookers = onlookers_of(turn, attacker, defender)
        # A 1 always misses and a 20 always lands, so that every fight ends.
        if die == 1 or (die < 20 and total < defence_of(turn, defender)):
            turn.report(
                "miss",
                _("You miss {other}."),
                _("{Actor} misses {other}."),
                other=defender,
                to_other=_("{Actor} misses you."),
                audience=onlookers,
            )
            return
        damage = max(1, roll(dice, damage_of(turn, attacker)) + might // 2)
        turn.report(
            "hit",
            _("You hit {other} for {damage}.", damage=damage),
            _("{Actor} hits {other}."),
            other=defender,
            to_other=_("{Actor} hits you for {damage}.", damage=damage),
            audience=onlookers,
        )
        wound(turn, defender, damage)


def wound(turn: Turn, victim: Being, damage: int) -> None:
    """Deal damage from the actor to a victim, who may be the actor."""
    before = condition_of(turn, victim)
    victims: list[Being] = [*fighting_as_one(turn, victim)] if isinstance(victim, Npc) else [victim]
    health = min(health_of(turn, each) for each in victims) - damage
    if health > 0:
        for each in victims:
            set_health(turn, each, health)
        if isinstance(victim, Character):
            turn.tell(_("Health: {health}/{most}.", health=health, most=most_health(turn, victim)), victim.id)
        elif (condition := condition_of(turn, victim)) != before:
            turn.tell(_("{Who} is {condition}.", who=victim.the, condition=condition))
    elif isinstance(victim, Npc):
        _defeat_npc(turn, victim)
    else:
        with turn.acting_as(victim):
            _fall(turn)


def hurt(turn: Turn, damage: int) -> None:
    """Deal damage to the actor that comes from no attacker, such as a fall."""
    if damage:
        turn.report("hurt", _("You take {damage} damage.", damage=damage), _("{Actor} is hurt."))
        wound(turn, turn.actor, damage)


def _defeat_npc(turn: Turn, npc: Npc) -> None:
    victor = turn.actor
    onlookers = onlookers_of(turn, victor, npc)
    turn.report("defeat", _("You defeat {other}."), _("{Actor} defeats {other}."), other=npc, audience=onlookers)
    if not npc.definition.personal:
        party = turn.context.transient.parties.get(victor.id)
        members = party.members if party else []
        allies = [each for each in turn.others_here() if turn.state.get(FOE, each.id) == npc.id or each.id in members]
        _share_spoils(turn, npc, allies)
        return
    # Each member's own is gone for good, so each gets all that it was worth.
    for member, own in counterparts_of(turn, npc).items():
        if own != npc:
            with turn.acting_as(member):
                turn.report("defeat", _("You share in the victory over {other}."), other=own)
                _share_spoils(turn, own, [])
    _share_spoils(turn, npc, [])


def _share_spoils(turn: Turn, npc: Npc, allies: list[Character]) -> None:
    """Remove a defeated NPC, and reward the actor and their allies."""
    victor, room = turn.actor, turn.room
    disengage(turn, npc)
    experience = npc.definition.xp
    if experience is None:
        experience = EXPERIENCE_PER_HEALTH * most_health(turn, npc)
    for fighter in (victor, *allies):
        with turn.acting_as(fighter):
            if fighter is not victor:
                turn.report("defeat", None, other=npc)  # So that their triggers fire too.
            if dropped := turn.items_in(npc.id):
                turn.tell(_("{Who} drops {things}.", who=npc.the, things=all_of(item.the for item in dropped)))
            for item in dropped:
                move(turn, item, room)
            add_experience(turn, fighter.id, -(-experience // (1 + len(allies))))
            practise(turn, "fighting")
            turn.clear(ATTITUDE, fighter.id, definition_of(npc.id))
    if coins := npc.definition.coins:
        add_coins(turn, victor.id, coins)
        turn.report("coins", _("You find {money}.", money=money(turn, coins)), words=str(coins))
    destroy(turn, npc)


def _fall(turn: Turn) -> None:
    """Defeat the actor. They keep their items, lose some coins and wake in the recovery room."""
    character, settings = turn.actor, turn.world.settings
    turn.report("fall", _("Everything goes black."), _("{Actor} falls, and is carried away."), heard=True)
    if lost := coins_of(turn, character.id) // SHARE_OF_COINS_LOST:
        add_coins(turn, character.id, -lost)
        told = _("You come to, {money} poorer.", money=money(turn, lost))
        turn.report("coins", told, words=str(-lost))
    else:
        turn.tell(_("You come to, aching but alive."))
    set_health(turn, character, max(1, most_health(turn, character) // 2))
    relocate(turn, settings.recovery or settings.start, leaving=None, arriving=_("{Actor} is carried in, senseless."))


def let_foes_strike(turn: Turn) -> None:
    character, room = turn.actor, turn.room
    for npc in attackers_of(turn, character):
        is_still_on = turn.room == room and turn.state.get(FOE, character.id) is not None
        if isinstance(npc, Npc) and is_still_on and fighting_as_one(turn, npc)[0] == npc:
            strike(turn, npc, character)


def fight_round(turn: Turn) -> None:
    """Run one round for the actor: their attack, then those of the NPCs fighting them."""
    character = turn.actor
    foe = foe_of(turn, character) or next(iter(attackers_of(turn, character)), None)
    if foe is None or character.id not in turn.state.online:
        disengage(turn, character)
        return
    turn.start_timer(character.id, "round", SECONDS_A_ROUND)
    if {character.id, foe.id} & turn.context.transient.narrating:
        return
    turn.set(FOE, character.id, foe.id)
    if isinstance(foe, Npc) and foe_of(turn, foe) is None:
        turn.set(FOE, foe.id, character.id)
    strike(turn, character, foe)
    let_foes_strike(turn)
