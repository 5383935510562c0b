"""A change to one file, with its unified diff and a three-way merge."""

from __future__ import annotations

import difflib
import re
from dataclasses import dataclass

from mud.building.builder.errors import BuildRefused
from mud.building.builder.files import MEMORY

Edit = tuple[int, int, tuple[str, ...]]  # The start and end of a range of lines, and their replacement.


@dataclass(frozen=True, slots=True)
class Change:
    """A file's text before and after a build."""

    name: str
    before: str | None  # None if the file does not exist.
    after: str | None

    def inverted(self) -> Change:
        """The change that undoes this one."""
        return Change(self.name, self.after, self.before)

    def diff(self) -> str:
        old = "/dev/null" if self.before is None else f"a/{self.name}"
        new = "/dev/null" if self.after is None else f"b/{self.name}"
        lines = list(difflib.unified_diff(_lines(self.before), _lines(self.after), old, new))
        return "\n".join(line.rstrip("\r\n") for line in lines or (f"--- {old}", f"+++ {new}"))

    def merged_into(self, current: str | None) -> str | None:
        """Apply this change to the file's current text, keeping edits made since to other lines.

        Raises `BuildRefused` on a conflict.
        """
        if current in (self.before, self.after):
            return self.after
        conflict = BuildRefused(f"{self.name} has since been changed in the same place. Nothing was changed.")
        # Any build may be the first to create MEMORY.md, so that is no conflict.
        if None in (self.before, self.after, current) and self.name != MEMORY:
            raise conflict
        base, merged, done = _lines(self.before), list[str](), 0
        edits = dict.fromkeys([*_edits(base, _lines(current)), *_edits(base, _lines(self.after))])
        for start, end, lines in sorted(edits, key=lambda edit: edit[:2]):
            if start < done:
                raise conflict
            merged += [*base[done:start], *lines]
            done = end
        return "".join(merged + base[done:])


def _lines(text: str | None) -> list[str]:
    return re.findall(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text or "")


def _edits(base: list[str], edited: list[str]) -> list[Edit]:
    steps = difflib.SequenceMatcher(None, base, edited).get_opcodes()
    return [(start, end, tuple(edited[first:last])) for tag, start, end, first, last in steps if tag != "equal"]
