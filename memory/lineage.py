"""The branch structure of a log.

An entry follows the one before it, except for a rewind, which follows its target. So the rewinds alone describe the
tree, and the path from the root to the head is a few runs of ids.
"""

from __future__ import annotations

import sys
from bisect import bisect_right
from collections.abc import Iterable

from memory.entries import ROOT


class Lineage:
    """The current branch of a log. `entry_id in lineage` says whether an entry is on it."""

    def __init__(self, rewinds: Iterable[tuple[int, int]] = ()) -> None:
        """`rewinds` are (id, target), oldest first."""
        self.targets = dict(rewinds)
        self._trace()

    def rewind(self, entry_id: int, target: int) -> None:
        self.targets[entry_id] = target
        self._trace()

    def __contains__(self, entry_id: int) -> bool:
        return entry_id <= self._lasts[bisect_right(self._firsts, entry_id) - 1]

    def rewound(self, entry_id: int, target: int) -> Lineage:
        """A copy, with this rewind added."""
        return Lineage([*self.targets.items(), (entry_id, target)])

    def runs(self) -> list[tuple[int, int]]:
        """The path as (first id, last id), oldest first. The newest run has no end."""
        return list(zip(self._firsts, self._lasts, strict=True))

    def _trace(self) -> None:
        firsts, lasts = [], [sys.maxsize]
        for entry_id, target in reversed(self.targets.items()):
            if entry_id <= lasts[-1]:
                firsts.append(entry_id)
                lasts.append(target)
        self._firsts = [ROOT, *reversed(firsts)]
        self._lasts = lasts[::-1]
