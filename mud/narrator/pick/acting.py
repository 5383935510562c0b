"""Has the engine do what was picked."""

from functools import partial

from mud.engine.actions import perform
from mud.engine.core.things import Item, Npc
from mud.engine.core.turn import Turn
from mud.engine.improvisation import add_detail, attempt_obstacle, leave_mark, thing_named
from mud.engine.rules.dialogue import open_topics, topics_line
from mud.engine.verbs.social.talk import talk
from mud.narrator.narration import Narration
from mud.narrator.pick.choices import things_named
from mud.narrator.pick.picks import Pick
from mud.narrator.pick.settling import scenery_in
from mud.narrator.pick.telling import Teller
from mud.text import _, verbatim

# The engine's words for these are the whole answer, and a small model's would only blur them.
TOLD_IN_FULL = ("ask", "examine", "read", "list", "go", "flee", "mark")


async def carry_out(turn: Narration, pick: Pick, teller: Teller) -> bool:
    """False if it was refused."""
    choice = pick.choice
    if choice.verb == "obstacle":
        named = things_named(turn.view, turn.handoff.line)
        using = [thing.id for thing in named if isinstance(thing, Item) and not thing.definition.fixed]
        help_given = pick.help_given + bool(using)
        done = turn.run(
            partial(attempt_obstacle, name=choice.command, stat=pick.stat, using=using, help_given=help_given)
        )
    elif choice.verb == "mark":
        mark = await teller.sentence(turn, "mark")
        if not mark:
            turn.tell(_("It leaves no lasting trace."))
            return False
        done = turn.run(partial(leave_mark, text=mark))
    else:
        return not turn.act(choice.command).refused
    if done.refused:
        turn.tell(verbatim(done.text))
    return not done.refused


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


async def describe_scenery(turn: Narration, teller: Teller) -> None:
    noun = scenery_in(turn.view, turn.handoff.line)
    if noun and (text := await teller.sentence(turn, "scenery", noun=noun)):
        turn.run(partial(add_detail, name=noun, text=text))
        turn.tell(verbatim(text))
    else:
        turn.fall_back()
