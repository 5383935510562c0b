"""Markdown that reads the same in the repository and on the site."""

import html
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
NOTICE = "<!-- Generated from the code by `python -m scripts.docs`. Do not edit. -->"

_CODE = re.compile(r"(`[^`]*`)")
_BLANK = re.compile(r"\{\{([\w/]+)\}\}")


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A table, or nothing if there are no rows."""
    lines = [f"| {' | '.join(map(_cell, row))} |" for row in rows]
    return "\n".join([f"| {' | '.join(headings)} |", "|---" * len(headings) + "|", *lines]) if lines else ""


def _cell(text: str) -> str:
    # An escaped bar in code keeps its backslash on the site, so it is written as an entity.
    text = _CODE.sub(lambda code: f"<code>{html.escape(code[0][1:-1])}</code>" if "|" in code[0] else code[0], text)
    return " ".join(text.split()).replace("|", "&#124;")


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


def filled(page: str, parts: Mapping[str, str]) -> str:
    """The page's template, with each `{{name}}` replaced by that part. Every part must have its place."""
    file = Path(__file__).with_name(f"{page}.template.md")
    template = file.read_text(encoding="utf-8")
    if unmatched := parts.keys() ^ set(_BLANK.findall(template)):
        raise ValueError(f"{file.name} and the code differ over {', '.join(sorted(unmatched))}.")
    return _BLANK.sub(lambda blank: parts[blank[1]], template).strip()
