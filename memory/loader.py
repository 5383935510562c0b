"""Loads a log into RAM and keeps that copy up to date.

Every module that needs numpy is imported through this one, at the first recall.
"""

from __future__ import annotations

import asyncio
from dataclasses import dataclass

from memory.contents import KINDS_IN_RAM, LogContents
from memory.embedders.shared import SharedEmbedder
from memory.entries import Entry
from memory.log import Log
from memory.model import Model
from memory.recall import Recall
from memory.reflection.runner import ReflectionRunner
from memory.search.analyzer import TextAnalyzer
from memory.search.vector_indexer import VectorIndexer
from memory.searcher import Searcher
from memory.stores.store import Store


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
) -> LoadedMemory:
    contents = LogContents(log.lineage, analyzer)
    indexes = (contents.notes, contents.told)
    indexer = VectorIndexer(embedder, store, log.owner, indexes) if embedder else None
    arrivals: list[Entry] = []
    log.listener = arrivals.append
    async for page in log.pages(KINDS_IN_RAM, last=log.head):
        for entry in page:
            contents.add(entry)
        await asyncio.sleep(0)
    if indexer:
        await indexer.load()
        indexer.catch_up()

    def add_entry(entry: Entry) -> None:
        if entry.kind in KINDS_IN_RAM:
            contents.add(entry)
            if indexer:
                indexer.catch_up()

    log.listener = add_entry
    for entry in arrivals:
        add_entry(entry)
    reflection = ReflectionRunner(log, contents, model, turns_per_extraction) if model else None
    return LoadedMemory(Recall(log, contents, Searcher(contents, indexer)), indexer, reflection)
