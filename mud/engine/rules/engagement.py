"""Who is fighting whom, and how fights begin and end."""

from mud.engine.core.keys import DISTRACTED, FOE, SNEAKING, TIMER, is_character
from mud.engine.core.things import Being, Npc
from mud.engine.core.turn import Turn
from mud.engine.core.view import View
from mud.engine.rules.attitudes import HOSTILE, attitude_of
from mud.engine.rules.character.health import stop_resting
from mud.engine.rules.party_fights import onlookers_of
from mud.text import _

SECONDS_A_ROUND = 3


def foe_of(view: View, being: Being) -> Being | None:
    """The being's opponent, if that one is still present."""
    foe = view.being(view.state.get(FOE, being.id) or "")
    if foe is None or view.place_of(foe.id) != view.place_of(being.id):
        return None
    there = not view.is_hidden(foe) if isinstance(foe, Npc) else foe.id in view.state.online
    return foe if there else None


def attackers_of(view: View, being: Being) -> list[Being]:
    if not view.state.fighters:
        return []
    room = view.place_of(being.id)
    beings: list[Being] = [*view.npcs_in(room), *view.characters_in(room)]
    return [other for other in beings if other.id in view.state.fighters and view.state.get(FOE, other.id) == being.id]


def is_fighting(view: View) -> bool:
    return bool(view.state.get(FOE, view.actor.id)) and bool(foe_of(view, view.actor) or attackers_of(view, view.actor))


def engage(turn: Turn, foe: Being) -> None:
    """Start a fight between the actor and a foe, who fights back unless already fighting another."""
    turn.set(FOE, turn.actor.id, foe.id)
    if foe_of(turn, foe) is None:
        turn.set(FOE, foe.id, turn.actor.id)
    for fighter in (turn.actor, foe):
        turn.clear(DISTRACTED, fighter.id)
        stop_sneaking(turn, fighter.id)
        # NPCs strike in the rounds of the character whom they fight, so that a fight waits and rewinds with its player.
        if is_character(fighter.id) and not turn.state.get(TIMER, fighter.id, "round"):
            turn.start_timer(fighter.id, "round", SECONDS_A_ROUND)
        with turn.acting_as(fighter):
            stop_resting(turn)


def disengage(turn: Turn, being: Being) -> None:
    """Take a being out of its fight. Anyone left without an opponent stops fighting too."""
    left = attackers_of(turn, being)
    turn.clear(FOE, being.id)
    turn.stop_timer(being.id, "round")
    for fighter in left:
        with turn.acting_as(fighter):
            others = attackers_of(turn, fighter)
        turn.set(FOE, fighter.id, others[0].id if others else None)
        if not others:
            turn.stop_timer(fighter.id, "round")


def start_npc_attack(turn: Turn, npc: Npc, victim: Being) -> None:
    with turn.acting_as(npc):
        engage(turn, victim)
        seen, onlookers = _("{Actor} attacks {other}!"), onlookers_of(turn, npc, victim)
        turn.report("attack", None, seen, other=victim, to_other=_("{Actor} attacks you!"), audience=onlookers)


def let_hostiles_attack(turn: Turn, room: str) -> None:
    if room not in turn.world.rooms or turn.world.rooms[room].safe or not turn.world.npcs:
        return
    for character in turn.characters_in(room):
        with turn.acting_as(character):
            for npc in turn.npcs_in(room):
                idle = npc.definition.hp and not foe_of(turn, npc) and not turn.state.get(DISTRACTED, npc.id)
                seen = not turn.state.get(SNEAKING, character.id) and not turn.has_ended
                if idle and seen and attitude_of(turn, npc, character.id) == HOSTILE:
                    start_npc_attack(turn, npc, character)


def stop_sneaking(turn: Turn, character: str) -> None:
    turn.clear(SNEAKING, character)
    turn.stop_timer(character, "emerge")
