"""Finds quoted speech in prose, in the quotation marks of any language."""

import re
from dataclasses import dataclass

_CLOSING_MARKS = {'"': '"”', "“": '”"', "„": '“”"', "«": "»", "「": "」", "『": "』", "'": "'’", "‘": "’'"}
_OPENING = re.compile(
    r"""
      (?<![0-9])"(?=\S) | [“„「『]                       # not inches, nor a stray closing mark
    | (?<![\w.,!?])«                                    # German closes with this one
    | (?<![^\s(*_—])['‘](?=[A-Z])(?!T(?:is|was|will|were)\b|E(?:m|re)\b|Cause\b)
    """,
    re.VERBOSE,
)
_CLOSING = {
    opening: re.compile(rf"[{marks}](?!\w)" if "'" in marks else f"[{marks}]")
    for opening, marks in _CLOSING_MARKS.items()
}


@dataclass(frozen=True, slots=True)
class Quotation:
    """The span of a quotation in its text, marks included. An unclosed one runs to the end of the text."""

    start: int
    end: int
    missing_mark: str = ""  # The mark that would close it, if it is unclosed.


def find_quotations(text: str) -> list[Quotation]:
    """The outermost quotations, in order."""
    found, position = [], 0
    while opening := _OPENING.search(text, position):
        closing = _CLOSING[opening[0]].search(text, opening.end())
        position = closing.end() if closing else len(text)
        found.append(Quotation(opening.start(), position, "" if closing else _CLOSING_MARKS[opening[0]][0]))
    return found
