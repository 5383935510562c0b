"""The in-RAM copy of a log, with its search indexes."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from memory import facts
from memory.entries import MESSAGES, ROOT, TOLD, Entry, Kind
from memory.lineage import Lineage
from memory.search.analyzer import TextAnalyzer
from memory.search.index import SearchIndex

KINDS_IN_RAM = frozenset(Kind) - {Kind.ROUTINE}
_id, _anchor = attrgetter("id"), attrgetter("anchor")


class LogContents:
    """A log's entries, from any of its branches, grouped and indexed.

    An entry is visible if it is on the current branch and has not been forgotten.
    """

    def __init__(self, lineage: Lineage, analyzer: TextAnalyzer) -> None:
        self.lineage = lineage
        self.analyzer = analyzer
        self.told = SearchIndex(analyzer)
        self.notes = SearchIndex(
            analyzer
        )  # Facts and history. They are not dialogue, so neighbours don't affect their scores.
        self.messages: list[Entry] = []
        self.witnessed: defaultdict[str, list[int]] = defaultdict(list)  # For each witness, positions in `told`.
        self.forgotten: set[int] = set()
        self.of_kind: defaultdict[Kind, list[Entry]] = defaultdict(list)  # All but messages and events.
        self._facts: list[Entry] | None = None

    def add(self, entry: Entry) -> None:
        if entry.kind in MESSAGES:
            self.messages.append(entry)
        if entry.kind in TOLD:
            if entry.text.strip():
                for witness in entry.data.get("witnesses", ()):
                    self.witnessed[witness].append(len(self.told.entries))
                self.told.add(entry)
        elif entry.kind is not Kind.TOOL:
            self._add_derived(entry)

    def _add_derived(self, entry: Entry) -> None:
        if entry.kind is not Kind.REWIND:
            self.of_kind[entry.kind].append(entry)
        if entry.kind in (Kind.FACT, Kind.HISTORY) and entry.text:
            self.notes.interrupt()
            self.notes.add(entry)
        if entry.kind is Kind.REWIND:
            self.told.interrupt()
        if entry.kind is Kind.FORGET:
            self.forgotten.update(entry.data["ids"])
        if entry.kind in (Kind.FACT, Kind.REWIND, Kind.FORGET):
            self._facts = None

    def count_off(self, lineage: Lineage) -> int:
        """How many of the messages and events are not on this branch."""
        told = self.told.entries
        runs = (bisect_right(told, last, key=_id) - bisect_left(told, first, key=_id) for first, last in lineage.runs())
        return len(told) - sum(runs)

    def is_visible(self, entry: Entry) -> bool:
        return entry.anchor in self.lineage and entry.id not in self.forgotten

    def visible_mask(self, index: SearchIndex) -> NDArray[np.bool_]:
        """For each entry of `index`, whether it is visible."""
        visible = ~index.mask_of(self.forgotten)
        if self.lineage.targets:
            anchors, (firsts, lasts) = index.features["anchor"], np.array(self.lineage.runs()).T
            visible &= anchors <= lasts[firsts.searchsorted(anchors, side="right") - 1]
        return visible

    def visible(self, kind: Kind) -> list[Entry]:
        return [entry for entry in self.of_kind[kind] if self.is_visible(entry)]

    def furthest(self, kind: Kind) -> Entry | None:
        """The visible entry of this kind with the highest anchor."""
        by_anchor = sorted(self.of_kind[kind], key=_anchor)
        return next(filter(self.is_visible, reversed(by_anchor)), None)

    def covered_up_to(self, kind: Kind) -> int:
        """The id of the last entry that the visible entries of this kind were made from."""
        entry = self.furthest(kind)
        return entry.anchor if entry else ROOT

    def between(self, entries: list[Entry], first: int, last: int) -> Iterator[Entry]:
        """The visible `entries` with ids from `first` to `last`. Abandoned branches are skipped without a scan."""
        for run_first, run_last in self.lineage.runs():
            start = bisect_left(entries, max(first, run_first), key=_id)
            end = bisect_right(entries, min(last, run_last), key=_id)
            yield from (entries[place] for place in range(start, end) if entries[place].id not in self.forgotten)

    def find(self, entry_id: int) -> Entry | None:
        """The message, event, fact or history entry with this id, if it is visible."""
        for entries in (self.told.entries, self.notes.entries):
            place = bisect_left(entries, entry_id, key=_id)
            if place < len(entries) and entries[place].id == entry_id and self.is_visible(entries[place]):
                return entries[place]
        return None

    def facts(self) -> list[Entry]:
        """The current facts, newest first."""
        if self._facts is None:
            # A forgotten fact still supersedes, or forgetting it would bring back one that is out of date.
            on_path = (fact for fact in self.of_kind[Kind.FACT] if fact.anchor in self.lineage)
            self._facts = [fact for fact in facts.current(on_path) if fact.id not in self.forgotten]
        return self._facts

    def pinned(self) -> list[Entry]:
        pins = {pin.data["id"]: pin.data["pinned"] for pin in self.visible(Kind.PIN)}
        entries = [entry for entry_id, pinned in pins.items() if pinned and (entry := self.find(entry_id))]
        return [entry for entry in entries if entry.kind is not Kind.FACT or entry in self.facts()]
