"""Parties and following"""

from mud.engine.core.context import Party
from mud.engine.core.grammar import SPEECH, Noun, verb
from mud.engine.core.keys import IGNORING
from mud.engine.core.outcomes import Refusal
from mud.engine.core.things import Being, Character
from mud.engine.core.turn import Turn
from mud.engine.rules.character.health import health_of, most_health
from mud.engine.verbs.slots import PLAYER_ANYWHERE, SOMEONE
from mud.text import Text, _

LARGEST_PARTY = 8


@verb("follow {leader}", nature="aside", leader=SOMEONE)
def follow(turn: Turn, leader: Being) -> None:
    """Go wherever someone goes."""
    leaders = turn.context.transient.leaders
    if leader.id == turn.actor.id:
        unfollow.carry_out(turn)
        return
    if turn.state.get(IGNORING, leader.id, turn.actor.id):
        raise Refusal(_("{Who} would rather walk alone.", who=leader.the))
    ahead: str | None = leader.id
    while ahead := leaders.get(ahead or ""):
        if ahead == turn.actor.id:
            raise Refusal(_("{Who} is following you, so you would go round in circles.", who=leader.the))
    leaders[turn.actor.id] = leader.id
    turn.report("follow", _("You now follow {other}."), other=leader, to_other=_("{Actor} now follows you."))


@verb("unfollow|nofollow", "stop following", nature="aside")
def unfollow(turn: Turn) -> None:
    """Stop following."""
    leader = turn.being(turn.context.transient.leaders.pop(turn.actor.id, ""))
    if leader is None:
        raise Refusal(_("You are following nobody."))
    turn.report("follow", _("You stop following {other}."), other=leader, to_other=_("{Actor} stops following you."))


@verb("lose|ditch {follower}", nature="aside", follower=Noun((Character,)))
def lose(turn: Turn, follower: Character) -> None:
    """Stop someone following you."""
    leaders = turn.context.transient.leaders
    if leaders.get(follower.id) != turn.actor.id:
        raise Refusal(_("{Who} is not following you.", who=follower.the))
    del leaders[follower.id]
    turn.report("follow", _("You shake {other} off."), other=follower, to_other=_("{Actor} shakes you off."))


def _party_of(turn: Turn) -> Party:
    party = turn.context.transient.parties.get(turn.actor.id)
    if party is None or len(party.members) < 2:
        raise Refusal(_("You are in no party. Type invite and a player's name to start one."))
    return party


def _tell_party(turn: Turn, party: Party, told: Text, heard: Text, words: str = "") -> None:
    others = [member for member in party.members if member != turn.actor.id]
    turn.report("channel", told, heard, words=words, heard=True, audience=others)


@verb("invite {guest}", "party|group invite {guest}", nature="aside", guest=PLAYER_ANYWHERE)
def invite(turn: Turn, guest: Character) -> None:
    """Ask a player into your party. Members in the room share experience and the credit for a victory."""
    party = turn.context.transient.parties.setdefault(turn.actor.id, Party([turn.actor.id]))
    if guest.id in party.members:
        raise Refusal(_("{Who} is in your party already.", who=guest.the))
    party.invited.add(guest.id)
    invitation = _("{Actor} invites you to a party. To accept, type join {actor}.")
    turn.report("invite", _("You invite {other} to your party."), other=guest, to_other=invitation, heard=True)


@verb("join {host}", "party|group join {host}", nature="aside", host=PLAYER_ANYWHERE)
def join(turn: Turn, host: Character) -> None:
    """Accept an invitation to a party."""
    company = turn.context.transient
    party = company.parties.get(host.id)
    if party is None or turn.actor.id not in party.invited:
        raise Refusal(_("{Who} has not invited you.", who=host.the))
    if len(party.members) >= LARGEST_PARTY:
        raise Refusal(_("A party has room for {count}, and that one is full.", count=LARGEST_PARTY))
    company.leave_party(turn.actor.id)
    party.invited.remove(turn.actor.id)
    party.members.append(turn.actor.id)
    company.parties[turn.actor.id] = party
    _tell_party(turn, party, _("You join the party."), _("{Actor} joins the party."))


@verb("leave the? party|group", "party|group leave", nature="aside", risky=True)
def leave_party(turn: Turn) -> None:
    """Leave your party."""
    _tell_party(turn, _party_of(turn), _("You leave the party."), _("{Actor} leaves the party."))
    turn.context.transient.leave_party(turn.actor.id)


@verb("party|group", nature="aside")
def party_(turn: Turn) -> None:
    """See how your party is doing."""
    for member in filter(None, map(turn.being, _party_of(turn).members)):
        health, most = health_of(turn, member), most_health(turn, member)
        room = turn.world.rooms[turn.place_of(member.id)].name
        turn.tell(
            _("{name}: {health}/{most} health, at {room}.", name=member.name, health=health, most=most, room=room)
        )


@verb("gtell|gt|ptell|psay {words}", "party|group say {words}", nature="aside", chat=True, words=SPEECH)
def gtell(turn: Turn, words: str) -> None:
    """Talk to your party, wherever they are."""
    shown = _("[party] {Actor}: {words}", channel="party").styled("channel")
    _tell_party(turn, _party_of(turn), shown, shown, words)
