"""A change to one file, with its unified diff and a three-way merge."""

from __future__ import annotations

import difflib
from dataclasses import dataclass

from mud.building.builder.merge import Conflict, merge_lines, split_lines
from mud.building.builder.yaml_merge import merge_yaml
from mud.building.errors import BuildRefused
from mud.building.world_files import MEMORY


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
        lines = list(difflib.unified_diff(split_lines(self.before), split_lines(self.after), old, new))
        return "\n".join(line.rstrip("\r\n") for line in lines or (f"--- {old}", f"+++ {new}"))

    def merged_into(self, current: str | None) -> str | None:
        """Apply this change to the file's current text, keeping edits made since to other keys or lines.

        Raises `BuildRefused` on a conflict.
        """
        if current in (self.before, self.after):
            return self.after
        merge = merge_yaml if self.name.lower().endswith((".yaml", ".yml")) else merge_lines
        try:
            # Any build may be the first to create MEMORY.md, so that is no conflict.
            if None in (self.before, self.after, current) and self.name != MEMORY:
                raise Conflict
            return merge(self.before or "", current or "", self.after or "")
        except Conflict as conflict:
            where = f" ({'.'.join(conflict.args)})" if conflict.args else ""
            raise BuildRefused(
                f"{self.name} has since been changed in the same place{where}. Nothing was changed."
            ) from None
