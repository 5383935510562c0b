"""Reads the JSON that models really write, without guessing at what they never wrote."""

import re
from contextlib import suppress

import json_repair
from pydantic_core import from_json

# Repairing is slow on long input, and it runs on the event loop.
LONGEST_REPAIR = 4_000

_FENCED = re.compile(r"```\w*+(.*)```", re.DOTALL)
_STRING = re.compile(r"""  "(?:[^"\\]|\\.)*+"  |  '(?:[^'\\]|\\.)*+'  """, re.DOTALL | re.VERBOSE)


def read_object(text: str) -> dict[str, object] | None:
    """Forgive a code fence, double encoding, single quotes, bare keys and stray commas, but never a missing end."""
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
    """Closing "give sword to B" for the model might give it to the wrong person."""
    bare = _STRING.sub("", text)
    balanced = bare.count("{") == bare.count("}") and bare.count("[") == bare.count("]")
    return bare.startswith("{") and bare.endswith("}") and balanced and '"' not in bare and "'" not in bare
