"""Mutates words, lines and JSON values, since byte mutations seldom get past a parser's first check."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import Any

ODD_WORDS = (
    *("", " ", "0", "-1", "00", "1.5", "1e999", "nan", "65536", "9" * 19, "9" * 400, "9" * 4400, "²", "٣", "½", "①"),
    *("{", "}", "{x}", "%s", "[", "]", '"', "'", "\\", "\\ud800", "\\u0000", ":", ";", ",", ".", "#", "@", "~", "$"),
    *("*", "|", "-", "../", "\n", "\t", "\x1b[0m", "İ", "ß", "ǆ", "ﷺ", "\u0301", "\u200b", "\u2028", "北", "两", "🐀"),
)
ODD_VALUES: tuple[object, ...] = (None, True, False, 0, -1, 0.5, 2**63, 1e308, float("nan"), "", "\ud800", "\0", [], {})

_TOKEN = re.compile(r"(\w+|\W)")


def mutated(text: str, words: Sequence[str], dice: Random) -> str:
    if text.startswith("{") and dice.random() < 0.8:
        with suppress(ValueError, RecursionError, IndexError):
            return json.dumps(_with_another_value(json.loads(text), words, dice))
    return _with_another_line(text, dice) if dice.random() < 0.2 else _with_another_word(text, words, dice)


def _with_another_word(text: str, words: Sequence[str], dice: Random) -> str:
    tokens = _TOKEN.findall(text) or [""]
    at = dice.randrange(len(tokens))
    word = dice.choice(dice.choice((words or tokens, words or tokens, tokens, ODD_WORDS)))
    if dice.random() < 0.01:
        word = (word + dice.choice(("", " "))) * dice.choice((30, 1000))
    tokens[at] = dice.choice((word, word, f"{tokens[at]} {word}", tokens[at] + word))
    return "".join(tokens)


def _with_another_line(text: str, dice: Random) -> str:
    lines = text.split("\n")
    at = dice.randrange(len(lines))
    lines[at : at + 1] = dice.choice(([], [dice.choice(lines)], [dice.choice(lines), lines[at]]))
    return "\n".join(lines)


def _with_another_value(document: object, words: Sequence[str], dice: Random) -> object:
    places = list(_places_in(document))
    holder, key = dice.choice(places)
    other, its_key = dice.choice(places)
    if isinstance(holder[key], str) and dice.random() < 0.6:
        holder[key] = dice.choice((_with_another_word(holder[key], words, dice), dice.choice(words or ODD_WORDS)))
    elif dice.random() < 0.1:
        del holder[key]
    elif isinstance(holder, list) and dice.random() < 0.2:
        holder.append(holder[key])
    else:
        holder[key] = dice.choice((dice.choice(ODD_VALUES), other[its_key]))
    return document


def _places_in(node: object) -> Iterator[tuple[Any, Any]]:
    children = node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ()
    for key, child in children:
        yield node, key
        yield from _places_in(child)
