"""Suggests the quotes that would mend a line of YAML."""

import json
import re

import yaml

LONGEST_SHOWN = 100
LONGEST_MENDED = 2000

_BLOCK_ENTRY = re.compile(r"(?P<lead>(?:- +)*(?:\w[^:{}\[\]\"]*: +)?)(?P<text>.+)")
# Inside braces or brackets: a value with a colon in it, and an entry or value with a {slot} in it.
_FLOW_TEXT = re.compile(
    r"(?:(?<=\w: )[^\s,{}\[\]\"'][^,{}\[\]\"]*: [^{}\[\]\"]*?(?=[}\]]|, \w+: )"
    r"|(?:(?<=\[)|(?<=[,:] ))(?:[^\s,:{}\[\]\"'][^,:{}\[\]\"]*)?(?:\{\w+\}[^,:{}\[\]\"]*)+(?=[,}\]]))"
)


def shortened(text: str) -> str:
    """Text for a message, without its middle if it is long, and without control characters."""
    half = LONGEST_SHOWN // 2
    shown = text if len(text) <= LONGEST_SHOWN else f"{text[:half]}...{text[-half:]}"
    return "".join(character if character.isprintable() else " " for character in shown)


def in_quotes(text: str) -> str:
    return json.dumps(shortened(text), ensure_ascii=False)


def with_quotes(line: str) -> str | None:
    """The line with its text quoted, if it is not valid YAML by itself and that makes it so."""
    line = line.strip()
    if not (entry := _BLOCK_ENTRY.fullmatch(line)) or not entry["lead"] or _parses(line[:LONGEST_MENDED]):
        return None
    if re.match(r"\[|\{\s*\w+:", entry["text"]):
        mended = _FLOW_TEXT.sub(lambda found: in_quotes(found[0]), line[:LONGEST_MENDED])
    elif entry["text"][0] in "\"'" and entry["text"].count(entry["text"][0]) == 1:
        return None  # The quotation may go on in the next line.
    else:
        mended = entry["lead"] + in_quotes(entry["text"])
    return shortened(mended) if _parses(mended) else None


def _parses(line: str) -> bool:
    try:
        return bool(list(yaml.parse(line, yaml.CBaseLoader)))
    except yaml.YAMLError:
        return False
