"""Measure what lore adds to a narrated turn: python -m scripts.bench.lore [--entries 5000] [--turns 500]

The same lines are played on SQLite in the starter world, without lore and with it, through the whole `tools` style.
The model answers at once, and text and vectors are random, so the times are the server's own. Exits with 1 if lore
adds 10 ms to the median turn or to the 95th percentile.
"""

import argparse
import asyncio
import json
import shutil
import sys
import tempfile
import time
from collections.abc import AsyncGenerator
from pathlib import Path

import numpy as np

from memory import SqlStore
from mud.agent.model import Reply, Request
from mud.agent.moderation import Moderator
from mud.character_memory.memories import Memories
from mud.cli.settings import Settings
from mud.cli.startup.wiring import open_game
from mud.content.loader import starter_world_folder
from mud.engine.core.outcomes import Handoff, Outcome
from mud.narrator.factory import build_narrator
from mud.narrator.lore.selection import Lore
from mud.narrator.services import NarratorServices
from mud.narrator.templates import Templates
from mud.text import Text
from scripts.bench.memory_prompt import FakeModel
from scripts.bench.memory_scale import RandomEmbedder, sentences, timed

MOST_ADDED_MS = 10
SECONDS_BETWEEN = 0.02


class InstantModel(FakeModel):
    """A model that tells every turn in the same few words."""

    async def stream(self, request: Request) -> AsyncGenerator[str | Reply, None]:
        yield Reply("A gull watches.")


class SilentPlayer:
    """An audience that reads nothing."""

    character = "@ada"
    is_guest = False
    language = "en"

    def tell(self, *lines: Text) -> None:
        """Nothing is shown."""

    def publish(self, *outcomes: Outcome) -> None:
        """The model takes no action."""

    async def confirm(self, question: Text) -> bool:
        return False


def book(count: int) -> dict[str, object]:
    """Entries of 80 words with three keys. A fifth are locked, a fifth have secondary keys, and five are constant."""
    entries = {}
    for number, text in enumerate(sentences(np.random.default_rng(0), count, words=80)):
        entries[f"entry{number}"] = {
            "keys": [f"name{number}", f"the old house{number}", f"clan{number % 100}"],
            "secondary_keys": ["wonder", f"clan{number % 7}"] if number % 5 == 1 else [],
            "when": [{"flag": f"secret{number}"}] if number % 5 == 2 else [],
            "always": number < 5,
            "order": number % 200,
            "text": text,
        }
    return {"lore": entries}


async def measure(entries: int, turns: int, folder: Path, *, embeds: bool) -> list[float]:
    random = np.random.default_rng(1)
    world = shutil.copytree(starter_world_folder(), folder / "world")
    (world / "areas/bench_lore.yaml").write_text(json.dumps(book(entries)))
    settings = Settings.model_validate({"world": world, "data": folder / "data", "narrator": "off", "embedder": "off"})
    async with open_game(settings, lambda _line: None) as wired:
        game, player, embedder = wired.game, SilentPlayer(), RandomEmbedder(random) if embeds else None
        store = SqlStore(game.store.database.engine, game.store.committer)
        memories = Memories(store, embedder, None, game.engine, folder)
        lore = Lore(embedder, folder, settings.lore_tokens)
        services = NarratorServices(game.engine, memories, InstantModel(random), Templates(), Moderator(), 60, lore)
        started = time.perf_counter()
        narrator = build_narrator(services, "tools", settings, folder, None)
        indexing = time.perf_counter() - started
        await lore.settled()
        game.engine.enter(player.character, "Ada")
        await memories.open(player.character, "Ada")
        times: list[float] = []
        used = 0
        for turn, words in enumerate(sentences(random, turns, words=12)):
            line = f"I wonder about name{turn * 7} and clan{turn % 100}, {words}"
            with timed(times):
                await narrator.answer(player, Handoff(line), (), asyncio.Event())
            used += len(narrator.lore_used(player.character))
            await asyncio.sleep(SECONDS_BETWEEN)  # Or the turns would wait for the server's rate limit.
        await narrator.close()
        await memories.shut_down()
    median, slow = np.percentile(times, [50, 95]).tolist()
    kind = "vectors" if embeds else "words"
    print(f"{kind:>10}{entries:>9}{used / turns:>13.1f}{median:>11.2f}{slow:>9.2f}{indexing:>12.2f}", flush=True)
    return [median, slow]


async def main(entries: int, turns: int) -> int:
    print(f"{'meaning by':>10}{'entries':>9}{'used a turn':>13}{'median ms':>11}{'95% ms':>9}{'indexing s':>12}")
    added = []
    for embeds in (True, False):
        with tempfile.TemporaryDirectory() as folder:
            without = await measure(0, turns, Path(folder, "without"), embeds=embeds)
            with_lore = await measure(entries, turns, Path(folder, "with"), embeds=embeds)
        added += [after - before for before, after in zip(without, with_lore, strict=True)]
    print(f"Lore added at most {max(added):.2f} ms.")
    return int(max(added) >= MOST_ADDED_MS)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=5000)
    parser.add_argument("--turns", type=int, default=500)
    arguments = parser.parse_args()
    sys.exit(asyncio.run(main(arguments.entries, arguments.turns)))
