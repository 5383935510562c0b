"""Strips control codes from text, and wraps it to a terminal's width."""

import re
from functools import lru_cache

import wcwidth

NARROWEST = 10

# Control codes, Unicode's own line breaks, the marks that turn text around, the BOM and lone surrogates.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufeff\ud800-\udfff]")
_ESCAPE_SEQUENCE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|O[@-~])")


def plain(text: str) -> str:
    """Remove escape sequences and control characters, except line feeds."""
    if text.isprintable():
        return text
    return _UNSAFE.sub("", _ESCAPE_SEQUENCE.sub("", text)).replace("\t", " ")


@lru_cache(maxsize=1024)  # Descriptions repeat, and everyone in a room reads the same speech.
def wrap(text: str, width: int, ambiguous_width: int = 1) -> str:
    """Wrap plain text to `width` cells. `ambiguous_width` is the cells that dashes and the like take."""
    return "\n".join(_wrap(line, max(width, NARROWEST), ambiguous_width) for line in text.split("\n"))


def _wrap(line: str, width: int, ambiguous_width: int) -> str:
    if wcwidth.width(line, ambiguous_width=ambiguous_width) <= width:
        return line
    indent = " " * min(len(line) - len(line.lstrip(" ")), width // 2)
    # Unicode's rules suit scripts without spaces, but would also break "/save" after its slash.
    has_wide_characters = wcwidth.width(line) > len(line)
    wrapped = wcwidth.wrap(
        line.lstrip(" "),
        width,
        initial_indent=indent,
        subsequent_indent=indent,
        ambiguous_width=ambiguous_width,
        break_on_hyphens=False,
        line_break="unicode" if has_wide_characters else "ascii",
    )
    return "\n".join(wrapped)
