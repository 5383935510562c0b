"""The character sets that a terminal can be served in."""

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
    wanted = _bare(typed)
    return next((name for name, others in CHARSETS.items() if wanted == _bare(name) or wanted in others), None)


def spelled_in(charset: str, words: str) -> str:
    """With a lookalike, or else a question mark, for each character that the set lacks."""
    if _has(charset, words):
        return words
    return "".join(character if _has(charset, character) else _stand_in(character) for character in words)


def _bare(name: str) -> str:
    return re.sub("[^a-z0-9]", "", name.casefold())


def _has(charset: str, words: str) -> bool:
    try:
        words.encode(charset)
    except UnicodeEncodeError:
        return False
    return True


def _stand_in(character: str) -> str:
    unaccented = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    return _LOOKALIKES.get(character) or unaccented or "?"
