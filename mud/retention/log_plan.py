"""Decides which entries of a character's log can go, without changing what any save or undo point loads."""

from array import array
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from memory import Kind
from mud.retention.branches import Branches, Reachable
from mud.store.logs import EntryOutline, Rewind

# The routine lines that stay before each bookmark, however old: a page of /history, and all that a prompt quotes.
LAST_LINES = 20
SAME_LINE_SECONDS = 1


@dataclass(frozen=True, slots=True)
class Cutoffs:
    """The times before which a routine line, or the leaving of a branch, is old."""

    routine: float
    abandoned: float


class LogPlan:
    """Takes a log's entries in order, and lists the ids to delete.

    `bookmarks` are those of the character's saves and undo points. Entries up to `protected` are never listed.
    """

    def __init__(
        self,
        head: EntryOutline,
        rewinds: Sequence[Rewind],
        bookmarks: Collection[int],
        protected: int,
        cutoffs: Cutoffs,
    ) -> None:
        self._head, self._protected, self._cutoffs = head.id, protected, cutoffs
        self._bookmarks = {head.id, *bookmarks}
        self._rewinds = rewinds
        self._branches = Branches({rewind.id: rewind.target for rewind in rewinds})
        # A branch that was left lately counts as reachable, which also covers bookmarks that are only in RAM.
        left = [rewind for rewind in rewinds if rewind.keeps_branch or rewind.at >= cutoffs.abandoned]
        tips = [*self._bookmarks, head.anchor, protected, *(tip for each in left for tip in (each.id - 1, each.id))]
        self._reachable = Reachable(self._branches, tips)
        self.abandoned = array("q")
        self._routine = array("q")
        self._old_routine = array("q")
        self._forgettings: list[int] = []
        self._previous: EntryOutline | None = None

    def add(self, entries: Iterable[EntryOutline]) -> None:
        for entry in entries:
            if entry.anchor not in self._reachable:
                if self._may_delete(entry.id):
                    self.abandoned.append(entry.id)
            elif entry.kind == Kind.ROUTINE:
                self._routine.append(entry.id)
                if entry.at < self._cutoffs.routine and self._may_delete(entry.id) and not self._is_story(entry):
                    self._old_routine.append(entry.id)
            elif entry.kind == Kind.FORGET:
                self._forgettings.append(entry.id)
            elif entry.continues and self._old_routine and self._old_routine[-1] == self._routine[-1]:
                self._old_routine.pop()  # It has the words that began this narrated turn.
            self._previous = entry

    def routine(self) -> list[int]:
        """The old routine lines."""
        last_on_path = self._branches.last_on_path
        held = {line for bookmark in self._bookmarks for line in last_on_path(bookmark, self._routine, LAST_LINES)}
        return [line for line in self._old_routine if line not in held]

    def spent_rewinds(self) -> list[int]:
        """The rewinds that hide nothing once `abandoned` is deleted. A login reads every rewind, so they go too."""
        return [
            rewind.id
            for rewind in self._rewinds
            if rewind.id in self._reachable
            and self._may_delete(rewind.id)
            and self._reachable.last_before(rewind.id) == rewind.target < rewind.id - 1
            # A forgetting outlives its branch, and would join this one's recent turns.
            and not any(rewind.target < forgetting < rewind.id for forgetting in self._forgettings)
        ]

    def _may_delete(self, entry_id: int) -> bool:
        return self._protected < entry_id < self._head  # New ids follow the head's, so it must stay.

    def _is_story(self, line: EntryOutline) -> bool:
        """Whether a typed line is speech, part of a narrated turn, or the cause of an event or fact."""
        before = self._previous
        return line.is_story or (
            before is not None
            and before.kind in (Kind.EVENT, Kind.FACT)
            and before.anchor == line.id - 1
            and abs(line.at - before.at) < SAME_LINE_SECONDS
        )
