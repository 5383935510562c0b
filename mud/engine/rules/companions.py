"""NPCs who travel with a character."""

from collections.abc import Iterable

from mud.engine.core.keys import COMPANION, SEEN, SNEAKING, definition_of, owner_of
from mud.engine.core.outcomes import Refusal
from mud.engine.core.things import Npc
from mud.engine.core.turn import Turn
from mud.engine.core.view import View
from mud.engine.rules.attitudes import HOSTILE, attitude_of
from mud.engine.rules.conditions import all_hold
from mud.engine.rules.engagement import disengage
from mud.engine.rules.items.belongings import move
from mud.text import Text, _

MOST_COMPANIONS = 3


def is_willing(view: View, npc: Npc) -> bool:
    """Whether an NPC would go with the actor now."""
    terms = npc.definition.companion
    return attitude_of(view, npc, view.actor.id) != HOSTILE and (terms is None or all_hold(view, terms.when))


def companions_of(view: View) -> list[Npc]:
    """The actor's companions who are with them. One who was parted from them rejoins when they meet."""
    if not (recruited := view.state.details(COMPANION, view.actor.id)):
        return []
    here = {definition_of(npc.id): npc for npc in reversed(view.npcs_in(view.room))}
    return [npc for name in sorted(recruited) if (npc := here.get(name)) and is_willing(view, npc)]


def leader_of(view: View, npc: Npc) -> str | None:
    """The online character whom an NPC is travelling with."""
    present = (one for one in view.state.present_in(view.place_of(npc.id)) if owner_of(npc.id) in (None, one))
    return next((one for one in present if view.state.get(COMPANION, one, definition_of(npc.id))), None)


def recruit(turn: Turn, npc: Npc) -> None:
    """Make an NPC the actor's companion. Raises `Refusal` if it is another's, or they have too many."""
    me, name = turn.actor.id, definition_of(npc.id)
    if turn.state.get(COMPANION, me, name):
        return
    if leader := turn.being(leader_of(turn, npc) or ""):
        raise Refusal(_("{Who} is travelling with {leader}.", who=npc.the, leader=leader.name))
    if len(companions_of(turn)) >= MOST_COMPANIONS:
        raise Refusal(_("You can travel with {count} companions at most.", count=MOST_COMPANIONS))
    turn.set(COMPANION, me, True, name)
    _report(turn, "recruit", npc, _("{Other} will travel with you."), _("{Other} sets out with {actor}."))


def dismiss(turn: Turn, npc: Npc) -> None:
    """Part from a companion. A personal one waits here, and a shared one goes home, where others can find it."""
    if turn.state.get(COMPANION, turn.actor.id, definition_of(npc.id)):
        turn.clear(COMPANION, turn.actor.id, definition_of(npc.id))
        _report(turn, "dismiss", npc, _("{Other} no longer travels with you."), _("{Actor} parts from {other}."))
        if leader_of(turn, npc) is None:
            _go_home(turn, npc)


def bring_along(turn: Turn, companions: Iterable[Npc]) -> None:
    """Move companions to the room that the actor has just been put in."""
    is_unseen = bool(turn.state.get(SNEAKING, turn.actor.id))
    is_new = not turn.state.get(SEEN, turn.actor.id, turn.room)
    for npc in companions:
        if not owner_of(npc.id) and not is_unseen:
            turn.tell_room(turn.place_of(npc.id), _("{Who} leaves with {leader}.", who=npc.the, leader=turn.actor.name))
        # Moving on ends their talk, or a plain `say` would never reach anyone but the companion.
        turn.context.transient.listeners.pop(turn.actor.id, None)
        disengage(turn, npc)
        move(turn, npc, turn.room)
        account = _("{Other} comes to {room} with {actor}.", room=turn.here.name)
        _report(turn, "explore" if is_new else "accompany", npc, _("{Other} comes with you."), account, is_unseen)


def release_companions(turn: Turn) -> None:
    """Send shared companions home as their player leaves, so that none is stranded where others cannot reach it."""
    for npc in companions_of(turn):
        _go_home(turn, npc)


def gather_companions(turn: Turn) -> None:
    """Bring a returning player's shared companions back, unless one has gone elsewhere or with someone else."""
    for name in sorted(turn.state.details(COMPANION, turn.actor.id)):
        npc = turn.thing(turn.authored(name))
        if not isinstance(npc, Npc) or owner_of(npc.id) or turn.is_hidden(npc):
            continue
        place = turn.place_of(npc.id)
        leaders = [one for one in turn.state.present_in(place) if turn.state.get(COMPANION, one, name)]
        is_at_home = place == turn.home_of(npc.id) and place in turn.world.rooms
        if set(leaders) - {turn.actor.id}:
            turn.clear(COMPANION, turn.actor.id, name)
        elif is_at_home and place != turn.room and is_willing(turn, npc):
            bring_along(turn, [npc])


def _go_home(turn: Turn, npc: Npc) -> None:
    home, place = turn.home_of(npc.id), turn.place_of(npc.id)
    if home and home != place and home in turn.world.rooms and place in turn.world.rooms and not owner_of(npc.id):
        disengage(turn, npc)
        move(turn, npc, home)
        turn.tell_room(place, _("{Who} heads home.", who=npc.the))
        turn.tell_room(home, _("{Actor} arrives.", actor=npc.the))


def _report(turn: Turn, verb: str, npc: Npc, told: Text, account: Text, is_unseen: bool = False) -> None:
    """The companion is a witness even in the dark, and the only one if nobody else can see it."""
    audience = [npc.id] if is_unseen or owner_of(npc.id) else None
    turn.report(verb, told, account, other=npc, to_other=account, audience=audience)
