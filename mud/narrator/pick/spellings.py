"""The ways in which a line or a model may write a command: stems, typos, and other names for things and places."""

from collections.abc import Set
from functools import lru_cache

import Stemmer  # type: ignore[import-not-found]
from rapidfuzz import fuzz, process

from mud.engine.core.things import Character, Detail, Thing
from mud.engine.core.view import View
from mud.engine.words import SMALL_WORDS, bare, mentions, spellings, words_of

MOST_ALIASES = 3
LEAST_LIKENESS = 85  # Of a typo to its word, in percent.


@lru_cache(maxsize=4096)
def stems_of(text: str) -> frozenset[str]:
    words = [word for word in words_of(text) if word not in SMALL_WORDS]
    return frozenset(Stemmer.Stemmer("english", 0).stemWords(words))


def has_words_of(line: str, phrase: str) -> bool:
    """Whether the line has each of the phrase's stems. A phrase of small words alone has none, and must be quoted."""
    return stems <= stems_of(line) if (stems := stems_of(phrase)) else mentions(line, phrase)


def typos_in(line: str, known: Set[str]) -> dict[str, str]:
    """For each known word that the line misspells, its spelling there."""
    in_order = sorted(known)  # So that a tie always goes the same way.
    typos: dict[str, str] = {}
    for typed in (word for word in words_of(line) if len(word) > 3 and word not in known):
        if near := process.extractOne(typed, in_order, scorer=fuzz.ratio, score_cutoff=LEAST_LIKENESS):
            typos[near[0]] = typed
    return typos


def command_spellings(command: str, things: tuple[Thing, ...]) -> tuple[str, ...]:
    """The command, and the same with the other names that its things answer to."""
    found = [command]
    for thing in things:
        name = bare(thing.name)
        others = (
            (name.split()[-1], name.split()[0], *aliases_of(thing, None)) if len(things) == 1 else name.split()[-1:]
        )
        found += [each.replace(f" {name}", f" {other}", 1) for each in found for other in others]
    return tuple(dict.fromkeys(found))


def aliases_of(thing: Thing, most: int | None = MOST_ALIASES) -> list[str]:
    """Those that add a word to its name."""
    if isinstance(thing, Character):
        return []
    others = spellings(thing.id) if isinstance(thing, Detail) else thing.definition.aliases
    return [other for other in others if not set(words_of(other)) <= set(words_of(thing.name))][:most]


def place_aliases(view: View, room: str) -> list[str]:
    """Its id, where that says what its name does not: an inn may be called The Banked Fire."""
    words = room.replace("_", " ")
    return (
        [words]
        if words.replace(" ", "").isalpha() and not stems_of(words) <= stems_of(view.world.rooms[room].name)
        else []
    )


def going_to(view: View, room: str) -> tuple[str, ...]:
    name = view.world.rooms[room].name
    return tuple(dict.fromkeys(f"go to {each}" for each in (bare(name), name, *place_aliases(view, room))))
