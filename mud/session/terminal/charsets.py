"""The character sets that a terminal may use, and transliteration into them."""

import re
import unicodedata

UTF_8 = "UTF-8"

# Each by its registered name, best first, with the other names that it goes by.
CHARSETS = {
    UTF_8: (),
    "GB18030": (),
    "GBK": ("gb2312", "cp936"),
    "BIG5": ("cp950",),
    "WINDOWS-1252": ("cp1252",),
    "ISO-8859-15": ("latin9",),
    "ISO-8859-1": ("latin1",),
    "US-ASCII": ("ascii",),
}
# Their terminals give two cells to quotation marks, dashes and the like.
DOUBLE_BYTE = frozenset({"GB18030", "GBK", "BIG5"})

_LOOKALIKES = {"‘": "'", "’": "'", "“": '"', "”": '"', "–": "-", "—": "--", "−": "-", "•": "*", "×": "x", "→": "->"}


def charset_named(typed: str) -> str | None:
    """The registered name of a character set, however it was spelled, or None."""
    wanted = _alphanumeric(typed)
    return next((name for name, others in CHARSETS.items() if wanted == _alphanumeric(name) or wanted in others), None)


def transliterate(charset: str, words: str) -> str:
    """Replace each character that the set lacks with a lookalike, or else a question mark."""
    if _can_encode(charset, words):
        return words
    return "".join(character if _can_encode(charset, character) else _substitute(character) for character in words)


def _alphanumeric(name: str) -> str:
    return re.sub("[^a-z0-9]", "", name.casefold())


def _can_encode(charset: str, words: str) -> bool:
    try:
        words.encode(charset)
    except UnicodeEncodeError:
        return False
    return True


def _substitute(character: str) -> str:
    unaccented = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    return _LOOKALIKES.get(character) or unaccented or "?"
