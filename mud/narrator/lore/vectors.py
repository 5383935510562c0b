"""Finds lore by meaning: embeds entries in the background, keeps their vectors on disk, and ranks them for a line.

An entry counts as near if its similarity is `LEAST_DEVIATIONS` above the median of all entries and some stock
sentences. How well that suits real embedders has not been measured.
"""

import asyncio
import hashlib
import logging
import math
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from memory import Embedder, EmbedderError
from memory.embedders.embedder import MAX_CHARACTERS, Vectors
from mud.narrator.lore.index import IndexedEntry

CACHE_FILE = "lore-vectors.npz"
BATCH_CHARACTERS = 3000  # Small, because a player's query waits behind one batch.
QUERY_SECONDS = 2
RETRY_SECONDS = 60
LEAST_DEVIATIONS = 3.0
LEAST_SPREAD = 0.01

# Each embedder has its own scale of similarity, so an entry must stand out from the rest. These give a small book a
# rest to stand out from.
_UNRELATED = (
    *("The invoice is payable within thirty days.", "Whisk the eggs until they are pale."),
    *("Our team lost the match in extra time.", "The sum of two odd numbers is even."),
    *("Passengers should keep their receipts.", "The committee postponed its vote until spring."),
    *("Wash dark fabrics separately.", "Her second novel sold poorly."),
    *("Clay soil drains slowly after rain.", "The violin is tuned in fifths."),
    *("Restart the printer and try again.", "Take one tablet twice a day."),
    *("Rents in the suburbs rose last year.", "Most beetles have two pairs of wings."),
    *("The museum is shut on Mondays.", "He forgot his cousin's birthday."),
    *("Adverbs usually follow the verb.", "Check the tyres before a long drive."),
    *("The northern province exports barley.", "Let the first coat of paint dry overnight."),
)

log = logging.getLogger(__name__)


class LoreVectors:
    """The vectors of one world's entries. `nearest` gives None until all of them are embedded."""

    def __init__(self, embedder: Embedder, entries: Sequence[IndexedEntry], data: Path) -> None:
        self._embedder = embedder
        self._entries = entries
        self._path = data / CACHE_FILE
        self._matrix: Vectors | None = None
        self._task = asyncio.create_task(self._embed_all(trust_cache=True))

    async def nearest(self, line: str) -> list[IndexedEntry] | None:
        """The entries that are markedly nearer to the line than the rest, nearest first. None if it cannot tell."""
        matrix = self._matrix
        if matrix is None or self._embedder.state != "ready":
            return None
        try:
            async with asyncio.timeout(QUERY_SECONDS):
                (query,) = await self._embedder.embed([line], as_query=True)
        except (TimeoutError, EmbedderError):
            return None
        if len(query) != matrix.shape[1]:  # The name now stands for another model.
            if self._task.done():
                self._task = asyncio.create_task(self._embed_all(trust_cache=False))
            return None
        similarity = matrix @ query
        usual = np.median(similarity)
        spread = max(LEAST_SPREAD, 1.4826 * float(np.median(np.abs(similarity - usual))))
        # The largest of n chance values lies about sqrt(2 ln n) deviations out.
        deviations = max(LEAST_DEVIATIONS, math.sqrt(2 * math.log(len(similarity))))
        found = np.flatnonzero(similarity[: len(self._entries)] > usual + deviations * spread)
        return [self._entries[at] for at in found[np.argsort(-similarity[found], kind="stable")]]

    async def settled(self) -> None:
        """Wait until the embedding has finished or been cancelled."""
        await asyncio.wait([self._task])

    def cancel(self) -> None:
        self._task.cancel()

    async def _embed_all(self, *, trust_cache: bool) -> None:
        texts = [*map(_passage, self._entries), *_UNRELATED]
        digests = [hashlib.sha256(f"{self._embedder.name}\n{text}".encode()).hexdigest()[:32] for text in texts]
        known = await asyncio.to_thread(self._read_cache) if trust_cache else {}
        missing = [(digest, text) for digest, text in zip(digests, texts, strict=True) if digest not in known]
        is_changed = bool(missing)
        while missing:
            batch, room = {}, BATCH_CHARACTERS
            while missing and room > 0:
                digest, text = missing.pop()
                batch[digest], room = text, room - len(text)
            known.update(zip(batch, await self._embed(list(batch.values())), strict=True))
        if trust_cache and len({len(known[digest]) for digest in digests}) > 1:
            return await self._embed_all(trust_cache=False)
        self._matrix = np.array([known[digest] for digest in digests], dtype=np.float32)
        if is_changed:
            await asyncio.to_thread(self._write_cache, digests, self._matrix)
        return None

    async def _embed(self, texts: list[str]) -> Vectors:
        await asyncio.sleep(0)  # A cached batch never waits, and would hold the loop.
        while True:
            try:
                return await self._embedder.embed(texts)
            except EmbedderError as error:
                log.info("%s Lore is found by its keys and words meanwhile.", error)
                await asyncio.sleep(RETRY_SECONDS)

    def _read_cache(self) -> dict[str, Vectors]:
        # A damaged cache only costs the embedding.
        with suppress(OSError, ValueError, KeyError, EOFError, BadZipFile), self._path.open("rb") as file:
            stored = np.load(file)
            return dict(zip(stored["digests"].tolist(), stored["vectors"], strict=True))
        return {}

    def _write_cache(self, digests: list[str], matrix: Vectors) -> None:
        draft = self._path.with_suffix(".new")
        with suppress(OSError):
            with draft.open("wb") as file:
                np.savez(file, digests=np.array(digests), vectors=matrix.astype(np.float16))
            draft.replace(self._path)


def _passage(entry: IndexedEntry) -> str:
    definition = entry.definition
    return f"{definition.name or ', '.join(definition.keys[:3])}: {definition.text}".lstrip(": ")[:MAX_CHARACTERS]
