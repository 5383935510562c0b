"""How a party fights a personal NPC: each member has their own, and in a fight those count as one."""

from mud.engine.core.keys import FOE, definition_of, owner_of
from mud.engine.core.things import Being, Character, Npc
from mud.engine.core.view import View


def counterparts_of(view: View, npc: Npc) -> dict[Character, Npc]:
    """A personal NPC as its owner and their party's members in the room see it, in the party's order.

    A member who has already dealt with theirs, or has yet to meet it, is left out. A shared NPC gives none.
    """
    if (owner := owner_of(npc.id)) is None:
        return {}
    party, room = view.context.transient.parties.get(owner), view.place_of(npc.id)
    found = {}
    for member in party.members if party else [owner]:
        character = view.being(member)
        if isinstance(character, Character) and view.place_of(member) == room:
            own = npc if member == owner else _as_seen_by(View(view.context, member), npc)
            if own:
                found[character] = own
    return found


def _as_seen_by(view: View, npc: Npc) -> Npc | None:
    alike = [other for other in view.npcs_in(view.room) if definition_of(other.id) == definition_of(npc.id)]
    if view.home_of(npc.id) is None:  # An effect brought it in, so its id has a serial that no other has.
        return next((other for other in alike if view.home_of(other.id) is None), None)
    return next((other for other in alike if other.id.partition("@")[0] == npc.id.partition("@")[0]), None)


def fighting_as_one(view: View, npc: Npc) -> list[Npc]:
    """The NPC and those of its counterparts that are in the fight. They share wounds, and only the first strikes."""
    counterparts = counterparts_of(view, npc).values()
    return [each for each in counterparts if each == npc or view.state.get(FOE, each.id) is not None] or [npc]


def onlookers_of(view: View, attacker: Being, defender: Being) -> list[str] | None:
    """Who sees a blow to or from a personal NPC: only those who share the fight. None for any other blow."""
    npc = next((each for each in (attacker, defender) if isinstance(each, Npc) and owner_of(each.id)), None)
    if npc is None:
        return None
    room = view.place_of(npc.id)
    present: list[Being] = [*counterparts_of(view, npc), *view.npcs_in(room)] if view.is_lit(room) else []
    return [each.id for each in present if each.id != attacker.id]
