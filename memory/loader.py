"""Loads a log into RAM and keeps that copy up to date.

Every module that needs numpy is imported through this one, at the first recall.
"""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from dataclasses import dataclass

from memory.contents import KINDS_IN_RAM, LogContents
from memory.embedders.shared import SharedEmbedder
from memory.entries import Entry, Kind
from memory.lineage import Lineage
from memory.log import Log
from memory.model import Model
from memory.recall import Recall
from memory.reflection.runner import ReflectionRunner
from memory.search.analyzer import TextAnalyzer
from memory.search.vector_indexer import VectorIndexer
from memory.searcher import Searcher
from memory.stores.store import Store

MOST_ABANDONED = 200  # Messages and events. More are kept only while the current branch has more still.
_ON_EVERY_BRANCH = frozenset({Kind.FACT, Kind.FORGET, Kind.REWIND})  # Forgetting reaches the facts of every branch.


@dataclass(slots=True)
class _Branch:
    """The branch that was current when a log was loaded."""

    lineage: Lineage
    head: int
    has_left_out: bool = False

    def takes(self, entry: Entry) -> bool:
        is_taken = entry.anchor in self.lineage or entry.kind in _ON_EVERY_BRANCH
        self.has_left_out |= not is_taken
        return is_taken

    def covers(self, other: Lineage) -> bool:
        """Whether all of another branch has been taken: it has, if its last entry from before loading was on this."""
        last_old = max(min(last, self.head) for first, last in other.runs() if first <= self.head)
        return not self.has_left_out or last_old in self.lineage


@dataclass(frozen=True, slots=True)
class LoadedMemory:
    """A loaded memory's read interface and its background workers."""

    recall: Recall
    indexer: VectorIndexer | None
    reflection: ReflectionRunner | None


async def load(
    log: Log,
    *,
    store: Store,
    analyzer: TextAnalyzer,
    embedder: SharedEmbedder | None,
    model: Model | None,
    turns_per_extraction: int,
    outdated: Callable[[], None] | None,
) -> LoadedMemory | None:
    """With `outdated`, load only the current branch, and call it at a rewind that needs a fresh load.

    Returns None if such a rewind came during the load.
    """
    branch = _Branch(Lineage(log.lineage.targets.items()), log.head)
    contents = LogContents(log.lineage, analyzer)
    indexes = (contents.notes, contents.told)
    indexer = VectorIndexer(embedder, store, log.owner, indexes) if embedder else None
    arrivals: list[Entry] = []
    log.listener = arrivals.append
    async for page in log.pages(KINDS_IN_RAM, last=log.head):
        for entry in page:
            if outdated is None or branch.takes(entry):
                contents.add(entry)
        await asyncio.sleep(0)
    if indexer:
        await indexer.load()
    if outdated and not branch.covers(log.lineage):  # Rewound while it was loading.
        return None
    if indexer:
        indexer.catch_up()

    def is_worth_keeping(lineage: Lineage) -> bool:
        abandoned = contents.count_off(lineage)
        return branch.covers(lineage) and abandoned <= max(MOST_ABANDONED, len(contents.told.entries) - abandoned)

    def add_entry(entry: Entry) -> None:
        if entry.kind in KINDS_IN_RAM:
            contents.add(entry)
            if indexer:
                indexer.catch_up()

    def follow(entry: Entry) -> None:
        if (
            entry.kind is Kind.REWIND
            and outdated
            and not is_worth_keeping(log.lineage.rewound(entry.id, entry.data["to"]))
        ):
            outdated()
        else:
            add_entry(entry)

    log.listener = follow
    for entry in arrivals:
        add_entry(entry)
    reflection = ReflectionRunner(log, contents, model, turns_per_extraction) if model else None
    return LoadedMemory(Recall(log, contents, Searcher(contents, indexer)), indexer, reflection)
