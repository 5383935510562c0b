"""Detects a password that is typed during play, before it can be logged or passed on."""

import string

from mud.engine.words import SMALL_WORDS
from mud.session.auth.authenticator import Authenticator
from mud.session.auth.passwords import SHORTEST_PASSWORD, fingerprint, login_words, password_error
from mud.store import name_key

_AROUND_A_WORD = string.punctuation + "“”‘’。，！？"


def leaks_password(line: str, name: str, own_fingerprint: int | None) -> bool:
    """Whether a line holds the player's password, or is plainly a login.

    Clients resend their login on reconnecting, but "connect the wires" and "create a diversion" are ordinary play.
    """
    is_a_login = any(_is_not_a_word(password) for _account, password in _logins_in(line))
    return is_a_login or holds_own_password(line, name, own_fingerprint)


async def may_be_a_login(line: str, auth: Authenticator) -> bool:
    """Whether a line of plain words could log in to an account. It may just as well be a command."""
    for account, password in _logins_in(line):
        if account.casefold() not in SMALL_WORDS and not password_error(password) and await auth.find(account):
            return True
    return False


def _logins_in(line: str) -> list[tuple[str, str]]:
    return list(filter(None, map(login_words, line.split(";"))))


def holds_own_password(line: str, name: str, own_fingerprint: int | None) -> bool:
    """Whether a line holds the player's own password.

    One that is a plain word counts only where a login would have it, or `take lantern` could never be run.
    """
    if own_fingerprint is None:
        return False
    words = line.split()
    pieces = words + line.replace(";", " ").split() if ";" in line else words
    candidates = [piece for piece in pieces if len(piece) >= SHORTEST_PASSWORD and _is_not_a_word(piece)]
    candidates += [word.strip(_AROUND_A_WORD) for word in candidates]
    if login := login_words(line):
        candidates.append(login[1])
    # Whatever the first word, in case it was mistyped or left out: "conect Ada lantern".
    key = name_key(name)
    candidates += [line.split(maxsplit=at)[-1] for at, word in enumerate(words[:2], 1) if name_key(word) == key]
    return any(fingerprint(candidate) == own_fingerprint for candidate in candidates)


def _is_not_a_word(text: str) -> bool:
    return " " not in text and not text.rstrip(".!?").isalpha()
