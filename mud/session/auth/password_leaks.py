"""Detects a password that is typed during play, before it can be logged or passed on."""

import string

from mud.session.auth.authenticator import Authenticator
from mud.session.auth.passwords import SHORTEST_PASSWORD, fingerprint, login_words
from mud.store import name_key

_AROUND_A_WORD = string.punctuation + "“”‘’。，！？"


async def leaks_password(line: str, name: str, own_fingerprint: int | None, auth: Authenticator) -> bool:
    """Whether a line holds the player's password, or is a login for any account.

    Clients resend their login on reconnecting, but "connect the wires" and "create a diversion" are ordinary play.
    """
    if holds_own_password(line, name, own_fingerprint):
        return True
    for command in line.split(";"):
        if words := login_words(command):
            account, password = words
            if _is_not_a_word(password) or await auth.find(account) is not None:
                return True
    return False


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
