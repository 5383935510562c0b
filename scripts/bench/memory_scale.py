"""Measure one very large memory on SQLite: python -m scripts.bench.memory_scale [--memories 100000]

The text is drawn from a Zipf distribution, as real words are. Vectors are random and cost nothing to make, so the
times leave out the embedding model.
"""

from __future__ import annotations

import argparse
import asyncio
import gc
import tempfile
import time
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np
from sqlalchemy.ext.asyncio import create_async_engine

from memory import Embedder, Kind, Library, SqlStore
from memory.embedders.embedder import Vectors

VOCABULARY = 30_000
WIDTH = 384
SAMPLES = 200


class RandomEmbedder(Embedder):
    """An embedder that returns random vectors at no cost."""

    def __init__(self, random: np.random.Generator) -> None:
        super().__init__("random")
        self._random = random

    async def encode(self, texts: list[str]) -> Vectors:
        return self._random.standard_normal((len(texts), WIDTH), dtype=np.float32)


def sentences(random: np.random.Generator, count: int, words: int) -> list[str]:
    odds = 1 / np.arange(1, VOCABULARY + 1)
    drawn = random.choice(VOCABULARY, size=(count, words), p=odds / odds.sum())
    return [" ".join(f"w{word}x" for word in row) for row in drawn]


@contextmanager
def timed(times: list[float], clock: Callable[[], float] = time.perf_counter) -> Iterator[None]:
    start = clock()
    yield
    times.append(1000 * (clock() - start))


def show(name: str, times: list[float]) -> None:
    print(f"{name:<28} median {np.median(times):8.3f} ms   p99 {np.percentile(times, 99):8.3f} ms")


async def measure(library: Library, store: SqlStore, random: np.random.Generator, count: int) -> None:
    memory = await library.open("ada")
    appends: list[float] = []
    for number, text in enumerate(sentences(random, count, words=25)):
        with timed(appends):
            memory.add(Kind.ASSISTANT if number % 2 else Kind.USER, text, speaker="Narrator" if number % 2 else "Ada")
    await memory.recall()
    await memory.settle()
    await library.close("ada")
    await store.flush()
    show("append, index not loaded", appends)

    start = time.perf_counter()
    memory = await library.open("ada")
    print(f"{'log in':<28} {1000 * (time.perf_counter() - start):.1f} ms")
    recall = await memory.recall()
    print(f"{'load the index':<28} {time.perf_counter() - start:.1f} s")

    adds: list[float] = []
    searches: list[float] = []
    searches_cpu: list[float] = []
    for text in sentences(random, SAMPLES, words=12):
        with timed(adds):
            memory.add(Kind.USER, text, speaker="Ada")
        await memory.settle()
        await store.flush()
        with timed(searches), timed(searches_cpu, time.process_time):
            await recall.search.told(text, 10)
    show("add to the index", adds)
    show("search after each add", searches)
    show("the same, in CPU time", searches_cpu)

    loaded = weakref.ref(recall)
    del recall
    await library.close("ada")
    gc.collect()
    print(f"{'index freed on leaving':<28} {'yes' if loaded() is None else 'NO'}")


async def main(count: int) -> None:
    random = np.random.default_rng(0)
    with tempfile.TemporaryDirectory() as folder:
        engine = create_async_engine(f"sqlite+aiosqlite:///{folder}/memory.db")
        store = SqlStore(engine)
        await store.create_tables()
        print(f"{count:,} memories")
        await measure(Library(store, embedder=RandomEmbedder(random)), store, random, count)
        await engine.dispose()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--memories", type=int, default=100_000)
    asyncio.run(main(parser.parse_args().memories))
