"""Has the engine do what was picked."""

import re
from functools import partial

from mud.engine.actions import perform
from mud.engine.core.things import Item, Npc
from mud.engine.core.turn import Turn
from mud.engine.core.view import View
from mud.engine.improvisation import add_detail, attempt_obstacle, leave_mark, thing_named
from mud.engine.rules.scripting.dialogue import open_topics, topics_line
from mud.engine.verbs.social.talk import talk
from mud.engine.words import mentions, without_articles, words_of
from mud.narrator.command_checks import listeners_of
from mud.narrator.narration import Narration
from mud.narrator.pick.choices import Choice, listener_of, things_named
from mud.narrator.pick.picks import Pick
from mud.narrator.pick.prose import ProseWriter
from mud.text import _, verbatim

# The engine's words for these are the whole answer, and a small model's would only blur them.
TOLD_IN_FULL = ("ask", "examine", "read", "list", "go", "go_to", "flee", "mark")
_LOOKING = re.compile(r"^\w+ (?:(?:at|in|inside|into) )?")


async def carry_out(turn: Narration, pick: Pick, choice: Choice, writer: ProseWriter) -> bool:
    """False if it was refused."""
    if choice.verb == "obstacle":
        named = things_named(turn.view, turn.handoff.line)
        using = [thing.id for thing in named if isinstance(thing, Item) and not thing.definition.fixed]
        help_given = pick.help_given + bool(using)
        done = turn.run(
            partial(attempt_obstacle, name=choice.command, stat=pick.stat, using=using, help_given=help_given)
        )
    elif choice.verb == "mark":
        mark = await writer.sentence(turn, "mark")
        if not mark:
            turn.tell(_("It leaves no lasting trace."))
            return False
        done = turn.run(partial(leave_mark, text=mark))
    else:
        return not turn.act(choice.command).refused
    if done.refused:
        turn.tell(verbatim(done.text))
    return not done.refused


def addressed(turn: Narration, pick: Pick) -> str | None:
    """The NPC whom a line of talk is meant for."""
    if pick.choice:
        return listener_of(pick.choice)
    return pick.listener or (next(iter(listeners_of(turn.view, turn.handoff)), None) if pick.kind == "talk" else None)


def accost(turn: Narration, name: str) -> bool:
    """Make the NPC the player's listener, unless the parser has. False if it will not talk."""
    if turn.handoff.listener == name:
        return True
    done = turn.run(partial(_talk_to, npc=name))
    if done.refused:
        turn.tell(verbatim(done.text))
    return not done.refused


def _talk_to(turn: Turn, npc: str) -> None:
    perform(turn, talk, someone=thing_named(turn, npc))


def tell_topics(turn: Narration, name: str, has_spoken: bool) -> None:
    """After a spoken reply, only if there are any."""
    npc = turn.view.being(name)
    if isinstance(npc, Npc) and (open_topics(turn.view, npc) or not has_spoken):
        turn.tell(topics_line(turn.view, npc))


def scenery_in(view: View, line: str) -> str:
    """What is looked at, but only if the room's description mentions it, so that looking cannot put a thing there."""
    noun = " ".join(without_articles(words_of(_LOOKING.sub("", line))))
    return noun if view.is_lit(view.room) and mentions(view.here.description, noun) else ""


async def describe_scenery(turn: Narration, writer: ProseWriter) -> None:
    noun = scenery_in(turn.view, turn.handoff.line)
    if noun and (text := await writer.sentence(turn, "scenery", noun=noun)):
        turn.run(partial(add_detail, name=noun, text=text))
        turn.tell(verbatim(text))
    else:
        turn.tell(*turn.handoff.fallback)
