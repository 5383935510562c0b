"""Generates a world from each of ten premises on the embedded model, and reports passes and times.

    python -m scripts.bench.premises FOLDER [--local-threads N]

The worlds are left in FOLDER. A world passes if `mud check` finds nothing and its playtest wins.
"""

import argparse
import asyncio
import statistics
import time
from collections.abc import AsyncGenerator
from contextlib import aclosing
from pathlib import Path
from random import Random

import psutil

from mud.agent.local.model import LocalModel
from mud.agent.local.settings import LocalSettings
from mud.agent.model import Model, ModelError, ModelWrapper, Reply, Request
from mud.building.generator.generate import GenerationError, winnable_world, write_manuscript
from mud.building.generator.outline import lay_out
from mud.building.generator.writers import LineWriter
from mud.building.playtest import playtest
from mud.building.world_check import check
from mud.building.world_files import write_files

PREMISES = {
    "noir": "A jazz singer has vanished from a 1940s nightclub, and the police have been paid not to look.",
    "science-fiction": "A cargo ship's crew wakes early, with the reactor failing and the ship's computer lying.",
    "fairy-tale": "A mouse must get the moon back from the magpie queen before the harvest dance.",
    "western": "The only well in a desert mining town has been seized by a cattle baron.",
    "horror": "A snowed-in mountain hotel, where the guests of 1926 have never checked out.",
    "pirates": "Marooned by mutineers on an island with a ruined Spanish fort.",
    "cyberpunk": "A courier in a flooded megacity has one night to steal back her own memories.",
    "comedy": "An office intern must save the Christmas party from a sentient photocopier.",
    "historical": "A scribe in ancient Alexandria learns of a plot to burn the library.",
    "post-apocalypse": "The last seed vault lies under an abandoned shopping mall, and your village is starving.",
}


class CountingModel(ModelWrapper):
    """Counts requests, and the pieces of text that were written, which are tokens or nearly."""

    requests = pieces = 0

    async def stream(self, request: Request) -> AsyncGenerator[str | Reply, None]:
        self.requests += 1
        async with aclosing(self._inner.stream(request)) as chunks:
            async for chunk in chunks:
                self.pieces += isinstance(chunk, str)
                yield chunk


def cpu_seconds() -> float:
    """Used so far by this process and the model's."""
    process = psutil.Process()
    return float(sum(sum(each.cpu_times()[:2]) for each in (process, *process.children(recursive=True))))


def passes(folder: Path) -> bool:
    checked, tests = check(folder), list(folder.glob("playtests/*.txt"))
    if checked.world is None or checked.errors or checked.warnings or not tests:
        return False
    return not any(playtest(checked.world, path.read_text(encoding="utf-8")).failure for path in tests)


async def generate(model: Model, premise: str, seed: int, folder: Path) -> str:
    """Write one world, and describe it."""
    outline, counted = lay_out(Random(seed)), CountingModel(model)
    text = await write_manuscript(outline, LineWriter(counted, premise, Request(())), lambda _progress: None)
    write_files(folder, {name: content.encode() for name, content in winnable_world(outline, text, premise).items()})
    return (
        f"{len(outline.exits)} rooms, {len(text.parts)} parts, {len(text.stock_keys)} stock, "
        f"{counted.requests} requests, {counted.pieces} tokens written"
    )


async def measure(folder: Path, threads: int) -> None:
    model, times, passed = LocalModel(LocalSettings(local_threads=threads), print), [], 0
    model.start()
    try:
        await model.settled()
        for seed, (genre, premise) in enumerate(PREMISES.items()):
            began, cpu = time.monotonic(), cpu_seconds()
            try:
                summary = await generate(model, premise, seed, folder / genre)
            except (GenerationError, ModelError) as error:
                summary = str(error)
            times.append(time.monotonic() - began)
            passed += (has_passed := passes(folder / genre))
            verdict = "passed" if has_passed else "FAILED"
            print(f"{genre}: {verdict} in {times[-1]:.0f} s, {cpu_seconds() - cpu:.0f} s of CPU; {summary}", flush=True)
    finally:
        if times:
            print(f"{passed} of {len(times)} passed, in a median of {statistics.median(times):.0f} s.")
        await model.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="a new folder for the worlds")
    parser.add_argument("--local-threads", type=int, default=0)
    arguments = parser.parse_args()
    if arguments.folder.exists():
        parser.error(f"{arguments.folder} exists already")
    asyncio.run(measure(arguments.folder, arguments.local_threads))


if __name__ == "__main__":
    main()
