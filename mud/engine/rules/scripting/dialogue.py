"""Authored NPC dialogue: greetings and topics."""

from mud.content.definitions import Topic
from mud.engine.core.keys import ROLLS, definition_of
from mud.engine.core.outcomes import Refusal
from mud.engine.core.things import Npc
from mud.engine.core.turn import Turn
from mud.engine.core.view import View
from mud.engine.rules.attitudes import HOSTILE, attitude_of
from mud.engine.rules.conditions import all_hold
from mud.engine.rules.scripting.effects import EffectRunner
from mud.engine.words import mentions, plural_of, spellings
from mud.text import Text, _, one_of, verbatim


def will_talk(view: View, npc: Npc) -> bool:
    return attitude_of(view, npc, view.actor.id) != HOSTILE


def open_topics(view: View, npc: Npc) -> dict[str, str]:
    """The NPC's answers by topic, without those whose conditions fail."""
    topics = npc.definition.topics.items() if will_talk(view, npc) else ()
    answers: dict[str, str] = {}
    for key, topic in topics:
        # Of two with one name, `ask` gives the first, and the narrator must be told the same.
        if (name := spellings(key)[0]) not in answers and all_hold(view, topic.when):
            answers[name] = view.wording(topic.text, topic.generated)
    return answers


def topic_in(view: View, npc: Npc, words: str) -> tuple[str, Topic] | None:
    """The topic with the longest name that the words mention. A locked topic counts only if it has `otherwise`."""
    found = [
        (len(spelling), all_hold(view, topic.when), spellings(key)[0], topic)
        for key, topic in npc.definition.topics.items()
        for spelling in spellings(key)
        if (mentions(words, spelling) or mentions(words, plural_of(spelling)))
        and (topic.otherwise or all_hold(view, topic.when))
    ]
    return max(found, key=lambda entry: entry[:2])[2:] if found else None


def address(turn: Turn, npc: Npc) -> None:
    """Start or continue a conversation with an NPC. Raises `Refusal` if it is hostile."""
    if not will_talk(turn, npc):
        raise Refusal(_("{Who} is in no mood to talk to you.", who=npc.the))
    turn.context.transient.listeners[turn.actor.id] = npc.id, turn.now


def tell_topic(turn: Turn, npc: Npc, name: str, topic: Topic) -> None:
    unlocked = all_hold(turn, topic.when)
    answer = turn.wording(topic.text, topic.generated) if unlocked else turn.filled(topic.otherwise)
    # Onlookers are not told the topic, whose name may be a secret that they have yet to earn.
    turn.report("ask", verbatim(answer).styled("speech"), _("{Actor} talks with {other}."), other=npc, words=name)
    if unlocked:
        EffectRunner(turn, f"topic {name}", (npc.id,)).apply(topic.do)


def topics_line(view: View, npc: Npc) -> Text:
    if topics := open_topics(view, npc):
        return _("You could ask {who} about {topics}.", who=npc.the, topics=one_of(topics))
    return _("{Who} has nothing to tell you.", who=npc.the)


def next_greeting(turn: Turn, npc: Npc) -> str:
    """The NPC's greeting the first time that the actor talks to it, and then each of the others in turn."""
    first, others = npc.definition.greeting, npc.definition.alternate_greetings
    if not others:
        return first
    greetings, counter = (first, *others) if first else others, f"greeting {definition_of(npc.id)}"
    times = turn.state.get(ROLLS, turn.actor.id, counter) or 0
    turn.set(ROLLS, turn.actor.id, times + 1, counter)
    return greetings[times % len(greetings)]


def greeting_lines(view: View, npc: Npc, words: str = "") -> tuple[Text, ...]:
    words = words or npc.definition.greeting
    greeting = [verbatim(view.filled(words)).styled("speech")] if words else []
    return (*greeting, topics_line(view, npc)) if open_topics(view, npc) or not greeting else (*greeting,)
