"""Talking"""

from mud.engine.actions import perform
from mud.engine.core.grammar import SPEECH, Command, Noun, Words, verb
from mud.engine.core.outcomes import Handoff, Refusal
from mud.engine.core.things import Being, Character, Item, Npc
from mud.engine.core.turn import Turn
from mud.engine.core.view import View
from mud.engine.rules.companions import companions_of
from mud.engine.rules.scripting.dialogue import (
    address,
    greeting_lines,
    next_greeting,
    tell_topic,
    topic_in,
    topics_line,
    will_talk,
)
from mud.engine.rules.scripting.triggers import is_awaited
from mud.engine.verbs.slots import HELD, NPC, SOMEONE
from mud.engine.words import mentions
from mud.text import _

_QUOTES = {'"': '"', "“": "”", "'": "'", "‘": "’", "「": "」"}


def unquoted(words: str) -> str:
    words = words.lstrip(",，:： ") or words
    closing = _QUOTES.get(words[0])
    if closing and len(words) > 2 and words.endswith(closing) and words[0] not in words[1:-1]:
        return words[1:-1]
    return words[1:] if words[0] in '"“' and len(words) > 1 and closing not in (*words[1:],) else words


def _await_answer(turn: Turn, npc: Npc, words: str) -> None:
    """Hand speech to the narrator, to answer as the NPC. The fallback is a topic that the words mention."""
    if not isinstance(turn.actor, Character) or not will_talk(turn, npc):
        return
    address(turn, npc)
    topic = topic_in(turn, npc, words)
    instead = f"ask {npc.name} about {topic[0]}" if topic else None
    command = Command(ask, {"npc": npc, "topic": topic[0]}) if topic else None
    turn.handoff = Handoff("", "speech", npc.id, greeting_lines(turn, npc), instead, command)


def _npcs_in_sight(view: View) -> list[Npc]:
    return view.npcs_in(view.room) if view.is_lit(view.room) else []


def _partner(view: View) -> Npc | None:
    """The NPC whom the actor was talking to, else the only one who could be meant."""
    npcs = _npcs_in_sight(view)
    last, _when = view.context.transient.listeners.get(view.actor.id, ("", 0))
    speakers = [npc for npc in npcs if npc.definition.persona or npc.definition.topics] or npcs
    companions = companions_of(view)
    speakers = [npc for npc in speakers if npc not in companions] or speakers
    partner = next((npc for npc in npcs if npc.id == last), None)
    return partner or (speakers[0] if len(speakers) == 1 else None)


def listener_here(view: View, words: str) -> Npc | None:
    """The NPC that plain `say` addresses. None if another player is in the room."""
    if not isinstance(view.actor, Character) or not view.world.npcs or view.others_here():
        return None
    return next((npc for npc in _npcs_in_sight(view) if mentions(words, npc.name)), None) or _partner(view)


@verb("say {words}", chat=True, words=SPEECH)
def say(turn: Turn, words: str) -> None:
    """Speak to everyone here. 'hello is short for say hello."""
    words = unquoted(words)
    told, heard = _('You say, "{words}"', channel="say"), _('{Actor} says, "{words}"', channel="say")
    turn.report("say", told.styled("speech"), heard.styled("speech"), words=words, heard=True)
    if listener := listener_here(turn, words):
        _await_answer(turn, listener, words)


@verb("say to {listener} {words}", "{listener} , {words}", chat=True, listener=SOMEONE, words=SPEECH)
def say_to(turn: Turn, listener: Being, words: str) -> None:
    """Speak to one person aloud: marta, hello."""
    words = unquoted(words)
    turn.report(
        "say",
        _('You say to {other}, "{words}"', channel="say").styled("speech"),
        _('{Actor} says to {other}, "{words}"', channel="say").styled("speech"),
        other=listener,
        to_other=_('{Actor} says to you, "{words}"', channel="say").styled("speech"),
        words=words,
        heard=True,
    )
    if isinstance(listener, Npc):
        _await_answer(turn, listener, words)


@verb("say {words} to {listener}", "tell|answer {listener} {words}", chat=True, listener=NPC, words=SPEECH)
def tell_npc(turn: Turn, listener: Npc, words: str) -> None:
    """Say something to someone of the world."""
    perform(turn, say_to, listener=listener, words=words)


@verb(
    "ask|question|tell|consult {npc} about|of|on|for {topic}",
    "talk|speak|chat to|with {npc} about {topic}",
    "ask {npc} {topic}",
    npc=Noun((Npc,), wrong_kind=_("{Thing} has no answers for you. To speak to a player, use say or tell.")),
    topic=Words(),
)
def ask(turn: Turn, npc: Npc, topic: str) -> None:
    """Ask someone about something: ask marta about the beacon."""
    address(turn, npc)
    if found := topic_in(turn, npc, topic):
        tell_topic(turn, npc, *found)
    else:
        unknown = _("{Who} has nothing to say about that.", who=npc.the)
        turn.handoff = Handoff("", "speech", npc.id, (unknown, topics_line(turn, npc)))


@verb("ask about {topic}", topic=Words())
def ask_about(turn: Turn, topic: str) -> None:
    """Ask whoever you are talking to."""
    npc = _partner(turn)
    if npc is None:
        raise Refusal(_("Say whom to ask: ask NAME about {topic}.", topic=topic))
    perform(turn, ask, npc=npc, topic=topic)


@verb("talk|speak|chat to|with? {someone}", "greet|ask {someone}", "hello|hi|hey ,? {someone}", someone=SOMEONE)
def talk(turn: Turn, someone: Being) -> None:
    """Greet someone, and learn what you could ask."""
    if not isinstance(someone, Npc):
        raise Refusal(_("Use say, whisper or tell to talk to a player."))
    address(turn, someone)
    turn.report("talk", None, _("{Actor} talks with {other}."), other=someone)
    greeting = greeting_lines(turn, someone, next_greeting(turn, someone))
    turn.handoff = Handoff("", "speech", someone.id, greeting, is_greeting=True)


@verb("topics {npc}", "topics", nature="look", npc=NPC)
def topics(turn: Turn, npc: Npc | None = None) -> None:
    """List what the people here could tell you about."""
    npcs = [npc] if npc else _npcs_in_sight(turn)
    for line in [topics_line(turn, npc) for npc in npcs] or [_("There is nobody here to ask.")]:
        turn.tell(line)


@verb("show {item} to {someone}", "show {someone} {item}", item=HELD, someone=SOMEONE)
def show(turn: Turn, item: Item, someone: Being) -> None:
    """Show something without parting with it."""
    told, seen = _("You show {thing} to {other}."), _("{Actor} shows {thing} to {other}.")
    turn.report("show", told, seen, thing=item, other=someone, to_other=_("{Actor} shows you {thing}."))
    if isinstance(someone, Npc) and not is_awaited(turn, "show", item, someone):
        perform(turn, ask, npc=someone, topic=" ".join((item.name, *item.definition.aliases)))
