"""Reads a log into RAM and keeps it current. All that needs numpy is imported through here, at the first recall."""

from __future__ import annotations

import asyncio
from dataclasses import dataclass
from typing import TYPE_CHECKING

from memory.contents import HELD, Contents
from memory.entries import Entry
from memory.log import Log
from memory.recall import Recall
from memory.reflection.runner import Reflection
from memory.search.vector_indexer import Embedding
from memory.searcher import Searcher

if TYPE_CHECKING:
    from memory.memory import Services


@dataclass(frozen=True, slots=True)
class Loaded:
    recall: Recall
    embedding: Embedding | None
    reflection: Reflection | None


async def load(log: Log, services: Services) -> Loaded:
    contents = Contents(log.lineage, services.words)
    indexes = (contents.notes, contents.told)
    embedding = Embedding(services.embedder, services.store, log.owner, indexes) if services.embedder else None
    arrivals: list[Entry] = []
    log.listener = arrivals.append
    async for page in log.pages(HELD, last=log.head):
        for entry in page:
            contents.add(entry)
        await asyncio.sleep(0)
    if embedding:
        await embedding.load()
        embedding.catch_up()

    def take_in(entry: Entry) -> None:
        if entry.kind in HELD:
            contents.add(entry)
            if embedding:
                embedding.catch_up()

    log.listener = take_in
    for entry in arrivals:
        take_in(entry)
    reflection = Reflection(log, contents, services.model, services.turns_per_extraction) if services.model else None
    return Loaded(Recall(log, contents, Searcher(contents, embedding)), embedding, reflection)
