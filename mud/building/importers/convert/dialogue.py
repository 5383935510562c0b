"""Builds an NPC's dialogue: a persona for the narrator, and a greeting and topics from its scripts.

Speech that depends on a condition, or goes with a gift or a teleport, is left out.
"""

import re
from collections.abc import Iterator
from typing import Any

from mud.building.importers.convert.index import VnumIndex
from mud.building.importers.diku import DikuMobile, DikuScript
from mud.building.importers.text import LONGEST_PROSE, key_of, keywords_in, noun, one_line

MOST_SAYINGS = 3
MOST_WARES_NAMED = 6
LONGEST_SAYING = 200
_GOOD, _EVIL = 350, -350

_BEASTS = frozenset(
    {"bat", "bear", "cat", "centipede", "dog", "fido", "fox", "lizard", "pig", "rabbit", "snake", "wolf"}
    | {"song bird", "water fowl"}
)
_TRAITS = {
    "teacher": "Teaches adventurers.",
    "healer": "A healer.",
    "changer": "Changes money.",
    "pet": "Tame.",
    "undead": "Undead.",
    "cleric": "Has a priest's powers.",
    "mage": "Knows magic.",
    "thief": "Has a thief's skills.",
    "warrior": "A trained fighter.",
    "scavenger": "Picks up whatever is left lying about.",
    "wimpy": "Timid when hurt.",
    "vengeful": "Bears grudges.",
    "helper": "Stands by friends in a fight.",
    "hates_evil": "Hates the wicked.",
    "hates_good": "Hates the virtuous.",
}
# By the first word of a special procedure's name.
_SPECIAL_PROCEDURES = {
    "breath": "Has a dragon's breath.",
    "cast": "Casts spells.",
    "executioner": "Punishes thieves and killers.",
    "fido": "Eats carrion.",
    "guard": "Keeps the peace.",
    "janitor": "Clears up litter.",
    "mayor": "Governs the town, and likes it known.",
    "patrolman": "Keeps the peace.",
    "poison": "Venomous.",
    "thief": "Picks pockets.",
}
_ANY_PLAYER = re.compile(r"if[ (]*(?:%actor\.is_pc%|ispc[ (]*\$n)[ )]*", re.IGNORECASE)
_SIDE_EFFECT = re.compile(
    r"^\s*(?:give|%(?:load|teleport|door|force)%|(?:mob |mp)(?:oload|transfer|force))", re.I | re.MULTILINE
)
_SAY = re.compile(r"(?:say|tell (?:%actor\.name%|\$n)) +(.+)", re.IGNORECASE)
_LISTENER = re.compile(r"%actor\.name%|\$n\b")


def dialogue_fields(world: VnumIndex, mobile: DikuMobile, home: str, wares: list[int]) -> dict[str, Any]:
    """An NPC's pronoun, persona, greeting and topics."""
    scripts = world.source.scripts.get(mobile.vnum, [])
    said = [(script, lines) for script in scripts if (lines := list(_unconditional_speech(script)))]
    greetings = [lines for script, lines in said if script.trigger == "greeting"]
    topics = {
        key: _quoted(lines)
        for script, lines in said
        if script.trigger == "speech" and (key := key_of(keywords_in(script.cue)))
    }
    # The answers to speech stay out of the persona: they may be the solution to a puzzle.
    sayings = [line for script, lines in said if script.trigger in ("greeting", "idle") for line in lines]
    return {
        "pronoun": {"male": "he", "female": "she"}.get(mobile.sex),
        "persona": " ".join(_persona(world, mobile, home, wares, sayings)),
        "greeting": _quoted(greetings[0]) if greetings else "",
        "topics": topics,
    }


def _persona(world: VnumIndex, mobile: DikuMobile, home: str, wares: list[int], sayings: list[str]) -> Iterator[str]:
    if mobile.race not in ("", "human", "unique"):
        yield f"Race: {mobile.race[:40]}."
    yield f"Found in {home}."
    if mobile.vnum in world.shops:
        names = list(dict.fromkeys(noun(world.objects[vnum].name, "oddments") for vnum in wares))
        more = ", and more" if names[MOST_WARES_NAMED:] else ""
        yield f"Keeps a shop, which sells {', '.join(names[:MOST_WARES_NAMED])}{more}." if names else "Keeps a shop."
    if not _EVIL < mobile.alignment < _GOOD:
        yield "Good-hearted." if mobile.alignment > 0 else "Ill-natured."
    yield from (sentence for trait, sentence in _TRAITS.items() if trait in mobile.traits)
    if procedure := _SPECIAL_PROCEDURES.get(world.source.special_procedures.get(mobile.vnum, "").partition("_")[0]):
        yield procedure
    if samples := [line for line in dict.fromkeys(sayings) if 0 < len(line) <= LONGEST_SAYING][:MOST_SAYINGS]:
        yield "Says things like: " + " ".join(f'"{line}"' for line in samples)
    elif mobile.race in _BEASTS:
        yield "An animal, which answers with sounds and movements."


def _unconditional_speech(script: DikuScript) -> Iterator[str]:
    """A script's spoken lines, up to the first branch that depends on the listener or on game state."""
    if _SIDE_EFFECT.search(script.body):
        return  # Its speech would promise an action that is not imported.
    for line in map(one_line, script.body.split("\n")):
        if line.lower().startswith(("if", "switch", "while")) and not _ANY_PLAYER.fullmatch(line):
            return
        if line.lower().startswith("else"):
            return
        if (spoken := _SAY.fullmatch(line)) and not re.search(r"%\w|\$\w", words := _LISTENER.sub("friend", spoken[1])):
            yield words[0].upper() + words[1:]


def _quoted(lines: list[str]) -> str:
    return f'"{" ".join(lines)[: LONGEST_PROSE - 2]}"'
