"""Parses the slightly malformed JSON that models write, but never completes JSON that was cut off."""

import re
from contextlib import suppress

import json_repair
from pydantic_core import from_json

# Repairing is slow on long input, and it runs on the event loop.
LONGEST_REPAIR = 4_000

_FENCED = re.compile(r"```\w*+(.*)```", re.DOTALL)
_STRING = re.compile(r"""  "(?:[^"\\]|\\.)*+"  |  '(?:[^'\\]|\\.)*+'  """, re.DOTALL | re.VERBOSE)


def read_object(text: str) -> dict[str, object] | None:
    """A JSON object, or None. Code fences, double encoding, single quotes, bare keys and stray commas are accepted."""
    text = text.strip()
    if fenced := _FENCED.fullmatch(text):
        text = fenced[1].strip()
    value = _parse(text)
    if isinstance(value, str):
        value = _parse(value.strip())
    return value if isinstance(value, dict) else None


def _parse(text: str) -> object:
    with suppress(ValueError, TypeError):
        return from_json(text, allow_inf_nan=False)
    if len(text) <= LONGEST_REPAIR and _is_closed(text):
        with suppress(ValueError, TypeError, RecursionError):
            return from_json(json_repair.repair_json(text), allow_inf_nan=False)
    return None


def _is_closed(text: str) -> bool:
    """Whether the text is complete. Repairing a cut-off "give sword to B" could give it to the wrong person."""
    bare = _STRING.sub("", text)
    balanced = bare.count("{") == bare.count("}") and bare.count("[") == bare.count("]")
    return bare.startswith("{") and bare.endswith("}") and balanced and '"' not in bare and "'" not in bare
