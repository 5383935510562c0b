"""Exports a memory as MEMORY.md and HISTORY.md."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from memory.facts import Basis, profile
from memory.forgetting import history, redacted
from memory.reflection.summaries import long_term_summary

if TYPE_CHECKING:
    from memory.contents import LogContents

_HEADINGS = {Basis.TRUTH: "Facts", Basis.STORY: "Told in the story", Basis.CLAIM: "Claimed by the player"}


def export(contents: LogContents) -> dict[str, str]:
    sections = {
        "Summary": _escaped(long_term_summary(contents)),
        "Profile": _escaped(profile(contents.facts())),
        "Pinned": "\n".join(f"- {_escaped(redacted(contents, entry).words)}" for entry in contents.pinned()),
    }
    for basis, heading in _HEADINGS.items():
        facts = [fact for fact in reversed(contents.facts()) if fact.data["basis"] == basis]
        sections[heading] = "\n".join(f"- {_escaped(fact.text)}" for fact in facts)
    return {
        "MEMORY.md": _document("Memory", list(sections.items())),
        "HISTORY.md": _document("History", [(entry.when, _escaped(entry.text)) for entry in history(contents)]),
    }


def _document(title: str, sections: list[tuple[str, str]]) -> str:
    return "\n\n".join([f"# {title}", *(f"## {heading}\n\n{body}" for heading, body in sections if body)]) + "\n"


def _escaped(text: str) -> str:
    """Escape Markdown, so that players' and models' text cannot become links, images, HTML or headings."""
    return re.sub(r"([\\`*_\[\]<>#])", r"\\\1", " ".join(text.split()))
