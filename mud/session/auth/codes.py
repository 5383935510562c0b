"""The codes of invitations and password resets: making them, and reading them as people type them."""

import re
import secrets
import unicodedata
from typing import Literal

LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # None that can be misread as another.
LENGTH = 16  # About 79 bits, which is enough for a fast digest to be safe in a stolen backup.
GROUP = 4

LinkKind = Literal["invite", "reset"]

_LINK = re.compile(r".*#(?:invite|reset)=")
_GROUPS = r"\W{0,3}".join([f"([{LETTERS}]{{{GROUP}}})"] * (LENGTH // GROUP))
# A lookahead, since a word before a code may pass for its first group. Next to + or /, it is base64, as in an SSH key.
_AMONG_WORDS = re.compile(rf"(?<![a-z0-9+/])(?=({_GROUPS})(?![a-z0-9+/]))")
_AS_SHOWN = re.compile("-".join([f"[{LETTERS}]{{{GROUP}}}"] * (LENGTH // GROUP)))
_DIGIT = re.compile(r"\d")


def new_code() -> str:
    """A code in its stored form. Some group always mixes letters and digits, which tells it from a phrase."""
    while not codes_in(code := "".join(secrets.choice(LETTERS) for _letter in range(LENGTH))):
        pass
    return code


def grouped(code: str) -> str:
    """The code as it is shown, with dashes."""
    return "-".join(code[start : start + GROUP] for start in range(0, len(code), GROUP))


def link_to(front_page: str, kind: LinkKind, code: str) -> str:
    """The code goes in the fragment, which browsers don't send, so no proxy can log it."""
    return f"{front_page}#{kind}={grouped(code)}"


def normalize_code(typed: str) -> str:
    """The stored form of a typed code or a pasted link. Case, width, spaces and punctuation don't count."""
    plain = unicodedata.normalize("NFKC", typed).casefold()
    link = _LINK.match(plain)
    return "".join(filter(str.isalnum, plain[link.end() if link else 0 :]))


def is_code(typed: str) -> bool:
    """Whether this has the form of a code. It may still be nobody's."""
    code = normalize_code(typed)
    return len(code) == LENGTH and not code.strip(LETTERS) and not code.isalpha()


def codes_in(text: str) -> list[str]:
    """Whatever has the form of a code anywhere in the text, each as it is written there, in lower case."""
    if len(text) < LENGTH or not _DIGIT.search(text):
        return []
    found = _AMONG_WORDS.findall(unicodedata.normalize("NFKC", text).casefold())
    return [code for code, *groups in found if not all(group.isalpha() or group.isdigit() for group in groups)]


def is_as_shown(code: str) -> bool:
    """Whether one of `codes_in` has its dashes. Without them it may be a phrase, as "take that 25th step" is."""
    return _AS_SHOWN.fullmatch(code) is not None


def split_off_code(text: str) -> tuple[str, str]:
    """The text before the code that ends it, and that code. With no such code, the whole text and ""."""
    for word in [*re.finditer(r"\S+", text)][: -LENGTH - 1 : -1]:
        if is_code(text[word.start() :]):
            return text[: word.start()].rstrip(), text[word.start() :]
    return text, ""
