"""Chatting with players"""

from mud.engine.actions import perform
from mud.engine.chinese.vocabulary import in_english
from mud.engine.core.grammar import SPEECH, Verb, Words, verb
from mud.engine.core.keys import CHANNEL_OFF, IGNORING
from mud.engine.core.outcomes import Refusal
from mud.engine.core.things import Being, Character, Npc
from mud.engine.core.turn import Turn
from mud.engine.core.view import View
from mud.engine.rules.character.progression import level_of
from mud.engine.verbs.slots import SOMEONE, everyone_online
from mud.engine.verbs.social.talk import say_to, unquoted
from mud.engine.words import words_of
from mud.text import Text, _, listed, ngettext, term

CHANNELS = ("chat", "newbie", "auction")
MOST_LISTED = 200


def _channel_in(_view: View, text: str) -> str | None:
    name = in_english(text).casefold()
    return name if name in CHANNELS else None


@verb("emote|pose {words}", chat=True, words=SPEECH)
def emote(turn: Turn, words: str) -> None:
    """Act something out: emote wrings out her hat. :grins is short for emote grins."""
    # The star keeps a pose from passing for the engine's own report.
    shown = _("* {Actor} {words}").styled("speech")
    turn.report("emote", shown, shown, words=words, heard=True)


@verb("whisper to? {listener} {words}", chat=True, listener=SOMEONE, words=SPEECH)
def whisper(turn: Turn, listener: Being, words: str) -> None:
    """Speak so that only one person here can hear."""
    if isinstance(listener, Npc):
        perform(turn, say_to, listener=listener, words=words)
        return
    told = _('You whisper to {other}, "{words}"', channel="whisper")
    _send_privately(turn, listener, words, told, _('{Actor} whispers, "{words}"', channel="whisper"))
    onlookers = [other.id for other in turn.others_here() if other.id != listener.id]
    turn.report("whisper", None, _("{Actor} whispers to {other}."), other=listener, heard=True, audience=onlookers)


def _send_privately(turn: Turn, listener: Character, words: str, told: Text, heard: Text) -> None:
    if listener.id == turn.actor.id:
        raise Refusal(_("You knew that already."))
    turn.report(
        "confide",
        told.styled("speech"),
        other=listener,
        to_other=heard.styled("speech"),
        words=unquoted(words),
        heard=True,
    )
    if not turn.state.get(IGNORING, listener.id, turn.actor.id):
        turn.context.transient.last_tellers[listener.id] = turn.actor.id


def _other_player_in(view: View, text: str) -> Being | None:
    others = view.context.transient.called.get(words_of(text), set()) - {view.actor.id}
    return view.being(min(others)) if others else None


@verb("tell|page|msg {listener} {words}", nature="aside", chat=True, listener=Words(_other_player_in), words=SPEECH)
def tell(turn: Turn, listener: Character, words: str) -> None:
    """Speak privately to a player anywhere."""
    told = _('You tell {other}, "{words}"', channel="tell")
    _send_privately(turn, listener, words, told, _('{Actor} tells you, "{words}"', channel="tell"))


@verb("reply|r {words}", nature="aside", chat=True, words=SPEECH)
def reply(turn: Turn, words: str) -> None:
    """Answer the last player who told or whispered you something."""
    listener = turn.being(turn.context.transient.last_tellers.get(turn.actor.id, ""))
    if listener is None:
        raise Refusal(_("Nobody has told you anything to reply to."))
    if listener.id not in turn.state.online:
        raise Refusal(_("{Who} is no longer playing.", who=listener.the))
    perform(turn, tell, listener=listener, words=words)


def _channel(name: str, phrasing: str, purpose: str) -> Verb:
    def speak(turn: Turn, words: str) -> None:
        if turn.state.get(CHANNEL_OFF, turn.actor.id, name):
            raise Refusal(_("You have left that channel. Type channel {name} on.", name=term(name)))
        online = sorted(turn.state.online - {turn.actor.id})
        audience = [listener for listener in online if not turn.state.get(CHANNEL_OFF, listener, name)]
        shown = _("[{title}] {Actor}: {words}", title=term(name), channel=name).styled("channel")
        turn.report("channel", shown, shown, words=words, heard=True, audience=audience)

    speak.__doc__ = purpose
    return Verb(name, speak, (phrasing,), {"words": SPEECH}, nature="aside", chat=True)


CHANNEL_VERBS = [
    _channel("chat", "chat|gossip|gos {words}", "Talk to everyone who is playing."),
    _channel("newbie", "newbie {words}", "Ask or answer a beginner's question, for everyone to hear."),
    _channel("auction", "auction {words}", "Offer a trade to everyone who is playing."),
]


@verb(
    "channels|channel",
    "channel|channels {name} {switch}",
    nature="aside",
    name=Words(_channel_in),
    switch=Words(lambda view, text: {"on": "on", "off": "off"}.get(in_english(text).casefold())),
)
def channels(turn: Turn, name: str = "", switch: str = "") -> None:
    """List the channels, or leave or join one: channel chat off."""
    if name:
        turn.set(CHANNEL_OFF, turn.actor.id, switch == "off" or None, name)
    off = turn.state.details(CHANNEL_OFF, turn.actor.id)
    states = (
        _("{name} (off)", name=term(name)) if name in off else _("{name} (on)", name=term(name)) for name in CHANNELS
    )
    turn.tell(_("Channels: {channels}.", channels=listed(states)))


@verb("who|players|online", nature="aside")
def who(turn: Turn) -> None:
    """See who is playing."""
    players = sorted(everyone_online(turn, {}), key=lambda player: player.name.casefold())
    shown = players[:MOST_LISTED]
    names = listed(_("{name} (level {level})", name=one.name, level=level_of(turn, one.id)) for one in shown)
    turn.tell(ngettext("{count} player: {names}.", "{count} players: {names}.", len(players), names=names))
