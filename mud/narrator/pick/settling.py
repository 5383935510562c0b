"""Where what the parser made of a line counts for more than a model's pick."""

import re

from mud.engine.core.grammar import Command, Verb
from mud.engine.core.outcomes import Handoff
from mud.engine.core.view import View
from mud.engine.parser.matcher import Matcher
from mud.engine.parser.parse import parse
from mud.engine.words import mentions, without_articles, words_of
from mud.narrator.pick.choices import AUTHORED, SPEECH
from mud.narrator.pick.picks import Pick

_LOOKING = re.compile(r"^\w+ (?:(?:at|in|inside|into) )?")


def typed_verb(view: View, line: str) -> Verb | None:
    match = parse(Matcher(view, view.context.grammar), line).match
    return match.verb if isinstance(match, Command) else None


def scenery_in(view: View, line: str) -> str:
    """What is looked at, but only if the room's description mentions it, so that looking cannot put a thing there."""
    noun = " ".join(without_articles(words_of(_LOOKING.sub("", line))))
    return noun if view.is_lit(view.room) and mentions(view.here.description, noun) else ""


def needs_a_pick(view: View, handoff: Handoff) -> bool:
    """Not a bare name, a greeting, a look at the scenery, or a question that a command answers."""
    verb = typed_verb(view, handoff.line)
    if handoff.reason == "scenery":
        return not scenery_in(view, handoff.line)
    if handoff.reason == "free" or verb is None:
        return not handoff.instead
    return verb.name != "talk" and not (handoff.instead and verb.nature == "look")


def settled(view: View, handoff: Handoff, pick: Pick) -> Pick:
    choice, nothing = pick.choice, Pick(kind=pick.kind)
    if handoff.reason == "narrated":
        # A verb with a rule of its own gives way only to what the author wrote.
        verb = typed_verb(view, handoff.line)
        has_default_rule = verb is not None and verb.narrated != "always"
        return pick if pick.sure and (choice.verb in AUTHORED or not has_default_rule) else nothing
    if handoff.listener and choice.verb not in AUTHORED and not pick.sure:
        return nothing
    if handoff.instead and choice.verb in SPEECH:
        return nothing
    # To ask about a choice that is not ready would give its secret away.
    return pick if pick.sure or (choice.ready and choice.verb != "talk") else nothing
