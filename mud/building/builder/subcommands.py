"""Tells the builder's subcommands from requests, so that a slip in typing one never starts a paid build."""

import re
import unicodedata
from dataclasses import dataclass
from difflib import get_close_matches
from typing import get_args

from mud.building.builder.proposals import Decision

DECISIONS: tuple[Decision, ...] = get_args(Decision)
SUBCOMMANDS = ("help", "list", "show", "stop", *DECISIONS)

_SYNONYMS = {
    **dict.fromkeys(("h", "usage", "帮助"), "help"),
    **dict.fromkeys(("ls", "status", "pending", "列表"), "list"),
    **dict.fromkeys(("diff", "view", "查看"), "show"),
    **dict.fromkeys(("cancel", "abort", "停止"), "stop"),
    **dict.fromkeys(("approve", "批准"), "accept"),
    **dict.fromkeys(("deny", "decline", "拒绝"), "reject"),
}
_VAGUE = ("yes", "no", "ok", "undo", "retry", "again")
_NUMBER = re.compile(r"#?(\d{1,9})\.?")


@dataclass(frozen=True, slots=True)
class Subcommand:
    """A subcommand and its builds. `name` is empty if the line seems meant as one, but can't be read."""

    name: str = ""
    numbers: tuple[int, ...] = ()
    is_for_all: bool = False
    is_sentence: bool = False  # It may be a request that only begins like a subcommand.


def parse_subcommand(text: str) -> Subcommand | None:
    """None if the text is a request to build something. One in quotation marks always is."""
    if text.lstrip().startswith(('"', "“")):
        return None
    plain = unicodedata.normalize("NFKC", text).casefold()
    first, *rest = re.sub(r"(?<=[^\W\d])(?=#?\d)|[,=、]", " ", plain).split() or ["list"]
    word = first.strip("-/?!.:")
    name = _SYNONYMS.get(word, word) if word or rest else "help"
    rest = [each for each in rest if each not in ("and", "build", "builds")]
    numbers = tuple(dict.fromkeys(int(found[1]) for each in rest if (found := _NUMBER.fullmatch(each))))
    has_words = any(char.isalpha() for each in rest if each != "all" for char in each)
    if name not in SUBCOMMANDS:
        is_near = word in _VAGUE or not word.isalpha() or _is_misspelt(word)
        is_slip = not has_words and word.isascii() and (rest or is_near)
        return Subcommand() if is_slip else None
    if rest == ["all"]:
        return Subcommand(name, is_for_all=True)
    if all(map(_NUMBER.fullmatch, rest)):
        return Subcommand(name, numbers)
    return Subcommand(is_sentence=len(rest) > 2) if word in SUBCOMMANDS or numbers or len(rest) == 1 else None


def _is_misspelt(word: str) -> bool:
    is_jumbled = any(sorted(word) == sorted(name) for name in SUBCOMMANDS)
    return is_jumbled or bool(get_close_matches(word, SUBCOMMANDS, cutoff=0.8))
