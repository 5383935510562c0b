"""An authenticated player's identity, and the rules for names."""

from __future__ import annotations

import re
import secrets
import unicodedata
from dataclasses import dataclass

from mud.session.auth.passwords import fingerprint
from mud.store import Account, Role, name_key
from mud.text import Text, _

SHORTEST_NAME = 2
LONGEST_NAME = 24
GUEST_PREFIX = "@guest-"  # No account's character has a hyphen.

_RESERVED = re.compile(r"play|guest\d*|create|connect|help|quit|narrator")


@dataclass(frozen=True, slots=True)
class Identity:
    """The result of logging in: a character, its name and its role."""

    character: str
    name: str
    is_guest: bool = False
    role: Role = "player"
    password_fingerprint: int | None = None  # To recognise the password if it is typed again by mistake.

    @property
    def is_admin(self) -> bool:
        return self.role == "admin"

    @classmethod
    def of(cls, account: Account, password: str | None = None) -> Identity:
        password_fingerprint = None if password is None else fingerprint(password)
        return cls(account.character, account.name, role=account.role, password_fingerprint=password_fingerprint)

    @classmethod
    def guest(cls, number: int) -> Identity:
        return cls(GUEST_PREFIX + secrets.token_hex(8), f"Guest{number}", is_guest=True)


def normalize_name(name: str) -> str:
    """Normalise to NFKC, so that accents and full-width letters have one spelling."""
    return unicodedata.normalize("NFKC", name)


def name_error(name: str) -> Text | None:
    """Why an account can't have this name, or None if it can."""
    if not (SHORTEST_NAME <= len(name) <= LONGEST_NAME and name[0].isalnum() and all(map(_may_be_in_name, name))):
        return _("A name is {shortest} to {longest} letters or digits.", shortest=SHORTEST_NAME, longest=LONGEST_NAME)
    if _RESERVED.fullmatch(name_key(name)):
        return _("That name is reserved. Please choose another.")
    return None


def _may_be_in_name(character: str) -> bool:
    # Scripts such as Devanagari and Thai write vowels as marks. Fillers and selectors would make invisible twins.
    is_invisible = any(word in unicodedata.name(character, "") for word in ("FILLER", "SELECTOR", "JOINER"))
    return (character.isalnum() or unicodedata.category(character) in ("Mn", "Mc")) and not is_invisible
