"""Markdown that reads the same in the repository and on the site."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
NOTICE = "<!-- Generated from the code by `python -m scripts.docs`. Do not edit. -->"

_CODE = re.compile(r"(`[^`]*`)")


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A table, or nothing if there are no rows."""
    lines = [f"| {' | '.join(map(_cell, row))} |" for row in rows]
    return "\n".join([f"| {' | '.join(headings)} |", "|---" * len(headings) + "|", *lines]) if lines else ""


def _cell(text: str) -> str:
    return " ".join(text.split()).replace("|", r"\|")


def codes(words: Iterable[object]) -> str:
    return ", ".join(f"`{word}`" for word in words)


def sentence(help_text: str, choices: Iterable[object] = ()) -> str:
    """A line of `--help` as a sentence, with its flags as code and its markup as text."""
    parts = _CODE.split(help_text)
    escaped = (part.replace("<", "&lt;").replace("*", r"\*") for part in parts[::2])
    parts[::2] = [re.sub(r"(?<![\w-])--\w[\w-]*", r"`\g<0>`", part) for part in escaped]
    text = "".join(parts)
    first, space, rest = text.removesuffix(".").partition(" ")
    first = f"`{first}`" if first in choices else first[:1].upper() + first[1:]
    return f"{first}{space}{rest}." if text else ""


def link(heading: str, page: str = "") -> str:
    return f"[{heading}]({page}#{re.sub(r'[^a-z0-9_ -]', '', heading.lower()).replace(' ', '-')})"


def number(value: float) -> str:
    return f"{value:,}".removesuffix(".0")
