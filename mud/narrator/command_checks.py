"""Checks on a model's command and a player's line that parse them without running anything."""

import re

from mud.engine.core.grammar import Command
from mud.engine.core.outcomes import Handoff
from mud.engine.core.view import View
from mud.engine.parser.interactions import INTERACT
from mud.engine.parser.matcher import Matcher, MissingNoun
from mud.engine.parser.nouns import WrongKind
from mud.engine.parser.parse import ParseResult, parse
from mud.engine.words import is_han, joined, keywords, words_of
from mud.narrator.truth.lexicon import stems

LONGEST_READ = 500
SECONDS_IN_CONVERSATION = 120
_NOT_AN_ATTEMPT = re.compile(
    r"(?:(?:no|please|i|i'll|i will|i'd|i would|i'm|i am|let's|better|rather|do|had) )*"
    r"(?:don't|dont|not|never|won't|refuse to|decide not to)(?: going to| want to)? (?P<refused>.*)"
    r"|(?:i wish|if only) i (?:could|had) (?P<wished>.*)"
    r"|(?:(?:could|can|should|would|may|might) i|what (?:\w+ ){0,2}if i) (?P<asked>.*)"
    r"|(?:i once|once i|i used to|yesterday i|years ago i) (?P<recalled>.*)"
)
_NOT_AN_ATTEMPT_IN_CHINESE = re.compile(
    "(?:我|请|先|还是|才|绝|千万)*(?:不要|不想|不会|不打算|没有|[不别没])(?P<refused>.+?)了?"
    "|我?(?:可以|能|应该)(?P<asked>.+)吗|我?(?:能不能|可不可以|要不要|曾经|以前)(?P<mused>.+)"
)
_GOES_ON = re.compile(r"[,;.!?]\s*\w|\b(?:but|instead|then|just)\b", re.IGNORECASE)


def is_understood(view: View, command: str) -> bool:
    """Whether the parser can follow a command, so that a refusal of it is worth showing to the player."""
    if interaction := view.world.interactions.get(command.strip()):
        return interaction.room in (None, view.room)
    reading = _read(view, command)
    if reading.rest or reading.correction or command.lstrip().startswith(("/", "／")):
        return False
    if isinstance(reading.match, Command):
        return reading.match.verb.nature != "aside"
    return isinstance(reading.match, MissingNoun | WrongKind)


def has_default_rule(handoff: Handoff) -> bool:
    """Whether the line is a real command, which came to the narrator only because an obstacle is near."""
    return handoff.command is not None and handoff.command.verb.narrated == "at_obstacles"


def action_key(view: View, command: str) -> str:
    """A key that is the same for every wording of one action, whatever item it is done with."""
    match = _read(view, command).match
    if not isinstance(match, Command):
        return command.strip()
    if match.verb is INTERACT:
        return str(match.arguments["name"])
    first = next((match.arguments[slot] for slot in match.verb.slots if slot in match.arguments), None)
    return f"{match.verb.name} {getattr(first, 'id', '')}"


def contradicts_line(view: View, handoff: Handoff, command: str) -> bool:
    """Whether the line only refuses, asks about, wishes for or recalls the action that this command would do."""
    if is_han(handoff.line) and (held_back := _NOT_AN_ATTEMPT_IN_CHINESE.fullmatch(joined(words_of(handoff.line)))):
        deed, match = _read(view, held_back[held_back.lastgroup or 0]).match, _read(view, command).match
        is_same = isinstance(deed, Command) and isinstance(match, Command) and deed.verb is match.verb
        return is_same and isinstance(match, Command) and match.verb.nature != "look" and handoff.reason != "speech"
    found = _NOT_AN_ATTEMPT.fullmatch(" ".join(words_of(handoff.line)))
    if not found or handoff.reason == "speech" or _GOES_ON.search(handoff.line):
        return False
    if found["asked"] and not handoff.line.endswith(("?", "？")):
        return False
    match = _read(view, command).match
    if isinstance(match, Command) and match.verb.nature == "look":
        return False
    verbs = {command.replace("_", " ").strip().partition(" ")[0]}
    if isinstance(match, Command):
        verbs |= set(view.context.grammar.first_words.get(match.verb, ()))
    return bool(found["recalled"]) or not set(stems(found[found.lastgroup or 0])[:1]).isdisjoint(stems(" ".join(verbs)))


def listeners_of(view: View, handoff: Handoff) -> list[str]:
    """The ids of the NPCs whom a line addresses, names or is in conversation with. Only they remember it."""
    present = view.npcs_in(view.room) if view.is_lit(view.room) else []
    typed = keywords(handoff.line)
    partner, when = view.context.transient.listeners.get(view.actor.id, ("", 0))
    named = [npc.id for npc in present if any(typed & keywords(joined(name)) for name in npc.names.whole)]
    if handoff.listener:
        return list(dict.fromkeys([handoff.listener, *named]))
    return named or [npc.id for npc in present if npc.id == partner and view.now - when < SECONDS_IN_CONVERSATION]


def _read(view: View, command: str) -> ParseResult:
    return parse(Matcher(view, view.context.grammar), command.strip()[:LONGEST_READ])
