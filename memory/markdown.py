"""A memory as two files for people to read."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from memory.facts import Basis, profile
from memory.forgetting import history, scrubbed
from memory.reflection.summaries import long_term

if TYPE_CHECKING:
    from memory.contents import Contents

_HEADINGS = {Basis.TRUTH: "Facts", Basis.STORY: "Told in the story", Basis.CLAIM: "Claimed by the player"}


def export(contents: Contents) -> dict[str, str]:
    sections = {
        "Summary": _plain(long_term(contents)),
        "Profile": _plain(profile(contents.facts())),
        "Pinned": "\n".join(f"- {_plain(scrubbed(contents, entry).words)}" for entry in contents.pinned()),
    }
    for basis, heading in _HEADINGS.items():
        facts = [fact for fact in reversed(contents.facts()) if fact.data["basis"] == basis]
        sections[heading] = "\n".join(f"- {_plain(fact.text)}" for fact in facts)
    return {
        "MEMORY.md": _document("Memory", list(sections.items())),
        "HISTORY.md": _document("History", [(entry.when, _plain(entry.text)) for entry in history(contents)]),
    }


def _document(title: str, sections: list[tuple[str, str]]) -> str:
    return "\n\n".join([f"# {title}", *(f"## {heading}\n\n{body}" for heading, body in sections if body)]) + "\n"


def _plain(text: str) -> str:
    """Players' and models' words must not become links, images, HTML or headings."""
    return re.sub(r"([\\`*_\[\]<>#])", r"\\\1", " ".join(text.split()))
