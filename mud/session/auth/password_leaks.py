"""Detects a password that is typed during play, before it can be logged or passed on."""

import string

from mud.engine.words import SMALL_WORDS
from mud.session.auth.authenticator import Authenticator
from mud.session.auth.passwords import SHORTEST_PASSWORD, fingerprint, login_words, password_error
from mud.store import name_key

_AROUND_A_WORD = string.punctuation + "“”‘’。，！？"


def logins_in(line: str) -> list[tuple[str, str]]:
    """The name and password of each part of a line that has the form of a login."""
    if ";" not in line:
        return [login] if (login := login_words(line)) else []
    return list(filter(None, map(login_words, line.split(";"))))


def is_plainly_a_login(logins: list[tuple[str, str]]) -> bool:
    """Clients resend their login on reconnecting, but "connect the wires" and "create a diversion" are play."""
    return any(_is_not_a_word(password) for _account, password in logins)


async def may_be_a_login(logins: list[tuple[str, str]], auth: Authenticator) -> bool:
    """Whether plain words could log in to an account. They may just as well be a command."""
    for account, password in logins:
        if account.casefold() not in SMALL_WORDS and not password_error(password) and await auth.find(account):
            return True
    return False


def holds_own_password(line: str, name: str, own_fingerprint: int | None) -> bool:
    """Whether a line holds the player's own password.

    One that is a plain word counts only where a login would have it, or `take lantern` could never be run.
    """
    is_ascii = line.isascii()
    if own_fingerprint is None or (is_ascii and len(line) < SHORTEST_PASSWORD):
        return False
    words = line.split()
    candidates: list[str] = []
    for piece in words + line.replace(";", " ").split() if ";" in line else words:
        if len(piece) >= SHORTEST_PASSWORD and _is_not_a_word(piece):
            candidates += piece, piece.strip(_AROUND_A_WORD)
    if login := login_words(line):
        candidates.append(login[1])
    # Whatever the first word, in case it was mistyped or left out: "conect Ada lantern".
    if not (is_ascii and name.isascii()) or name.lower() in line.lower():
        key = name_key(name)
        candidates += [line.split(maxsplit=at)[-1] for at, word in enumerate(words[:2], 1) if name_key(word) == key]
    return own_fingerprint in map(fingerprint, candidates)


def _is_not_a_word(text: str) -> bool:
    return " " not in text and not text.rstrip(".!?").isalpha()
