"""Cleans up text written for an 80-column colour terminal: colour codes, hard wrapping, names and keywords."""

import re
from collections.abc import Iterable
from itertools import groupby
from textwrap import dedent

LONGEST_NAME = 120
LONGEST_PROSE = 20_000
SHORTEST_WRAPPED_LINE = 45

_CONTROLS = re.compile(
    r"\x1b\[[0-9;?]{0,30}[A-Za-z]|[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]"
)
_ADDRESS = r"(?<=\w)@[a-z0-9-]{2,40}(?:\.[a-z0-9-]{2,40})+"
_AT_CODES = re.compile(rf"({_ADDRESS})|@(@)|@\[[fFbB][0-5]{{3}}\]|@[A-Za-z0-7]|[\\/]c(?:[0-9]{{2}})")
_BRACE_CODES = re.compile(r"(\{[^{}\n]{0,20}\})|\{(\{)|\{[xXdbgcrmywDBGCRMYW0-9*]|@@[A-Za-z0-9]")
_AMPERSAND_CODES = re.compile(r"((?<![\w&])[A-Z]{1,2}&[A-Z]\b)|&(&)|&[-+]?[nNxdbgcrmywkzlpoLDBGCRMYWKPO0-9]")
# Plain text has ampersands too, as in "rock&roll". Coloured text starts a word with a code, or puts the colour back.
_HAS_AMPERSAND_CODES = re.compile(r"(?<![\w&])&[-+]?\w|&[nNx0]")
_ARTICLE = re.compile(r"(?:A|An|The|Some)(?= \S)")
_ASCII_ART = re.compile(r"[^\s.!?:\"')] {3,}\S|[-_=|/\\*#+~<>^]{3}|^\s*[|/\\]|[|\\]$|\.{9}")


def without_controls(text: str) -> str:
    return _CONTROLS.sub("", text)


def without_circle_colours(text: str) -> str:
    return _without_ampersand_codes(_without(_AT_CODES, text))


def without_rom_colours(text: str) -> str:
    return _without_ampersand_codes(_without(_BRACE_CODES, text.replace("{/", "\n")))


def _without_ampersand_codes(text: str) -> str:
    return _without(_AMPERSAND_CODES, text) if _HAS_AMPERSAND_CODES.search(text) else text


def _without(codes: re.Pattern[str], text: str) -> str:
    """Remove colour codes. A pattern's two groups are kept: text that only resembles a code, and an escaped marker."""
    return codes.sub(r"\1\2", text)


def one_line(text: str) -> str:
    return " ".join(text.split())


def title(text: str, otherwise: str) -> str:
    """A one-line name within the length limit, or `otherwise` if the text is blank."""
    return (one_line(text) or otherwise)[:LONGEST_NAME].rstrip()


def noun(text: str, otherwise: str) -> str:
    """A name for use mid-sentence, with a lower-case article and no full stop."""
    name = title(one_line(text).rstrip("."), otherwise)
    article = _ARTICLE.match(name)
    return name[0].lower() + name[1:] if article else name


def is_proper(name: str) -> bool:
    """Whether a name must be kept from gaining an article. The old servers print names exactly as written."""
    return name[0].islower() and not _ARTICLE.match(name.capitalize())


def keywords_in(text: str) -> list[str]:
    """The distinct words of a keyword list, in lower case."""
    words = (word.strip("'\"").lower() for word in text.replace(",", " ").split())
    return list(dict.fromkeys(word for word in words if re.search(r"\w", word) and len(word) <= LONGEST_NAME))


def aliases_for(name: str, keywords: str) -> list[str]:
    """The keywords that are not already words of the name."""
    known = {"a", "an", "the", "of", *keywords_in(name)}
    return [word for word in keywords_in(keywords) if word not in known]


def key_of(words: Iterable[str]) -> str:
    """Join words into the key of a detail or topic, dropping those that don't fit."""
    key = ", ".join(words)
    return key if len(key) <= LONGEST_NAME else key[: LONGEST_NAME + 1].rpartition(",")[0]


def paragraphs(text: str) -> str:
    """Unwrap hard-wrapped lines, since the server wraps for each client. ASCII maps and signs keep their lines."""
    lines = [line.rstrip() for line in text.expandtabs().split("\n")]
    blocks = [list(block) for filled, block in groupby(lines, key=bool) if filled]
    return "\n".join(map(_reflowed, blocks)).strip()[:LONGEST_PROSE].rstrip()


def _reflowed(lines: list[str]) -> str:
    marked = [bool(_ASCII_ART.search(line)) for line in lines]
    if len(lines) > 1 and sum(marked) * 2 > len(lines):
        return dedent("\n".join(lines))
    # One odd line among prose is only prose with a flourish.
    drawn = [marked[at] and sum(marked[max(0, at - 1) : at + 2]) > 1 for at in range(len(lines))]
    pieces = []
    for at, line in enumerate(lines):
        starts_anew = drawn[at] or drawn[at - 1] or _starts_a_paragraph(lines[at - 1], line)
        pieces += ["\n" if starts_anew else " ", line if drawn[at] else one_line(line)]
    return "".join(pieces[1:])


def _starts_a_paragraph(before: str, line: str) -> bool:
    ended_early = len(before) < SHORTEST_WRAPPED_LINE and not before[-1].islower()
    is_entry = " : " in line
    return is_entry or (not line.lstrip()[0].islower() and (line.startswith("  ") or ended_early))
