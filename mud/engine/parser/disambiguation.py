"""Disambiguation: labels the choices of a "Which do you mean?" question, and reads the answer."""

import re

from mud.engine.chinese.vocabulary import MEASURE, direction_in, position_in
from mud.engine.core.things import Character, Door, Thing
from mud.engine.parser.nouns import Phrase, answers_to, number_in, ordinal_in
from mud.engine.words import is_han, joined
from mud.text import Text, _, term


def choice_label(thing: Thing, choices: tuple[Thing, ...]) -> Text:
    if isinstance(thing, Character):
        return _("the player {name}", name=thing.name)
    if sum(choice.name == thing.name for choice in choices) > 1:
        number = term(thing.direction) if isinstance(thing, Door) else choices.index(thing) + 1
        return _("{thing} ({number})", thing=thing.the, number=number)
    return thing.the


def choice_in(words: Phrase, choices: tuple[Thing, ...]) -> Thing | None:
    """The choice that an answer picks, by name or by position."""
    words = words[:-1] if len(words) > 1 and words[-1] == "one" else words
    named = [thing for thing in choices if answers_to(thing, words)]
    if len(named) > 1:
        named = [thing for thing in named if words in thing.names.whole and not isinstance(thing, Character)]
    elif not named and is_han(joined(words)):
        named = _described_as(joined(words), choices)
    if len(named) == 1:
        return named[0]
    position = position_in(words) or ((number_in(words[0]) or ordinal_in(words[0])) if len(words) == 1 else 0) or 0
    return choices[position - 1] if 1 <= position <= len(choices) else None


def _described_as(answer: str, choices: tuple[Thing, ...]) -> list[Thing]:
    """The choices that match a Chinese description such as 铜的那把, "the brass one"."""
    quality = re.sub(f"^[这那]{MEASURE}|的?(?:[这那]{MEASURE}|门)?$", "", answer)
    if quality.startswith("玩家"):
        return [thing for thing in choices if isinstance(thing, Character)]
    doors = [thing for thing in choices if isinstance(thing, Door) and thing.direction == direction_in(quality)]
    return [*doors] or [thing for thing in choices if quality and quality in thing.name.casefold()]
