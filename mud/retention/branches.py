"""Works out which parts of a character's log a set of bookmarks can still reach."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence

from memory.entries import ROOT


class Branches:
    """A log's tree of entries, as its rewinds describe it."""

    def __init__(self, targets: Mapping[int, int]) -> None:
        """`targets` has each rewind's id, and the id that it went back to."""
        self._targets = targets
        self._rewinds = sorted(targets)

    def path(self, tip: int) -> Iterator[tuple[int, int]]:
        """The branch that ends at `tip`, as runs of (first id, last id), newest first."""
        while place := bisect_right(self._rewinds, tip):
            rewind = self._rewinds[place - 1]
            yield rewind, tip
            tip = self._targets[rewind]
        yield ROOT, tip

    def last_on_path(self, tip: int, ids: Sequence[int], count: int) -> list[int]:
        """The last `count` of the sorted `ids` on the branch that ends at `tip`."""
        found: list[int] = []
        for first, last in self.path(tip):
            end = bisect_right(ids, last)
            found += ids[max(bisect_left(ids, first), end - (count - len(found))) : end]
            if len(found) == count:
                break
        return found


class Reachable:
    """The ids on the branches that end at any of `tips`. `entry_id in reachable` tests one."""

    def __init__(self, branches: Branches, tips: Iterable[int]) -> None:
        runs = {ROOT: ROOT}
        for tip in tips:
            for first, last in branches.path(tip):
                is_traced = first in runs
                runs[first] = max(last, runs.get(first, ROOT))
                if is_traced:
                    break
        self._firsts = sorted(runs)
        self._lasts = [runs[first] for first in self._firsts]

    def __contains__(self, entry_id: int) -> bool:
        return entry_id <= self._lasts[bisect_right(self._firsts, entry_id) - 1]

    def last_before(self, entry_id: int) -> int:
        """The highest reachable id below this one."""
        return min(entry_id - 1, self._lasts[bisect_left(self._firsts, entry_id) - 1])
