"""Measure what lore adds to a narrated turn: python -m scripts.bench.lore [--entries 5000] [--turns 500]

The same lines are played on SQLite in the starter world, without lore and with it, through the whole `tools` style.
The model answers at once, and text and vectors are random, so the times are the server's own CPU time. Exits with 1 if
lore adds 10 ms to the median turn or to the 95th percentile.
"""

import argparse
import asyncio
import json
import shutil
import sys
import tempfile
import time
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import numpy as np

from mud.agent.model import Reply, Request
from mud.agent.moderation import Moderator
from mud.character_memory.memories import Memories
from mud.cli.settings import Settings
from mud.cli.startup.wiring import open_game
from mud.content.loader import starter_world_folder
from mud.engine.core.outcomes import Handoff, Outcome
from mud.narrator.factory import build_narrator
from mud.narrator.lore.selection import Lore
from mud.narrator.narrator import Narrator
from mud.narrator.services import NarratorServices
from mud.narrator.templates import Templates
from mud.narrator.timing import SECONDS_BETWEEN_TURNS
from mud.text import Text
from scripts.bench.memory_prompt import FakeModel
from scripts.bench.memory_scale import RandomEmbedder, sentences, timed

MOST_ADDED_MS = 10
PROSE = "A gull watches."


class InstantModel(FakeModel):
    """A model that tells every turn in the same few words."""

    async def stream(self, request: Request) -> AsyncGenerator[str | Reply, None]:
        yield PROSE
        yield Reply(PROSE)


class SilentPlayer:
    """An audience that only checks that each turn was told."""

    character = "@ada"
    is_guest = False
    language = "en"

    def tell(self, *lines: Text, is_aside: bool = True) -> None:
        assert "".join(map(str, lines)).strip() == PROSE, f"A turn went wrong: {[str(line) for line in lines]}"

    def publish(self, *outcomes: Outcome, is_aside: bool = True) -> None:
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


@asynccontextmanager
async def narrator_with(entries: int, folder: Path, *, embeds: bool) -> AsyncIterator[Narrator]:
    """A game with one player in it, and all of its lore embedded."""
    random = np.random.default_rng(1)
    world = shutil.copytree(starter_world_folder(), folder / "world")
    (world / "areas/bench_lore.yaml").write_text(json.dumps(book(entries)))
    settings = Settings.model_validate({"world": world, "data": folder / "data", "narrator": "off", "embedder": "off"})
    async with open_game(settings, lambda _line: None) as wired:
        game, embedder = wired.game, RandomEmbedder(random) if embeds else None
        store = game.store.memory
        memories = Memories(store, embedder, None, game.engine, folder)
        lore = Lore(embedder, folder, settings.lore_tokens)
        services = NarratorServices(game.engine, memories, InstantModel(random), Templates(), Moderator(), 60, lore)
        started = time.process_time()
        narrator = build_narrator(services, "tools", settings, folder, None)
        if entries:
            print(f"  {entries:,} entries were indexed in {time.process_time() - started:.2f} s")
        await lore.settled()
        game.engine.enter(SilentPlayer.character, "Ada")
        await memories.open(SilentPlayer.character, "Ada")
        yield narrator
        await narrator.close()
        await memories.shut_down()


async def added_ms(entries: int, turns: int, folder: Path, *, embeds: bool) -> float:
    """The two games take turns, so that whatever else the machine is doing slows both alike."""
    print(f"Meaning by {'vectors' if embeds else 'words'}:")
    async with (
        narrator_with(0, folder / "without", embeds=embeds) as plain,
        narrator_with(entries, folder / "with", embeds=embeds) as learned,
    ):
        without: list[float] = []
        with_lore: list[float] = []
        used = 0
        for turn, words in enumerate(sentences(np.random.default_rng(2), turns, words=12)):
            line = f"I wonder about name{turn * 7} and clan{turn % 100}, {words}"
            for narrator, times in ((plain, without), (learned, with_lore)):
                with timed(times, time.process_time):
                    await narrator.answer(SilentPlayer(), Handoff(line), (), asyncio.Event())
                await asyncio.sleep(SECONDS_BETWEEN_TURNS)  # Or the turns would wait for the server's rate limit.
            used += len(learned.lore_used(SilentPlayer.character))
    before, after = (np.percentile(times, [50, 95]) for times in (without, with_lore))
    print(f"  a turn used {used / turns:.1f} of them")
    print(f"  median {before[0]:.1f} -> {after[0]:.1f} ms; 95th percentile {before[1]:.1f} -> {after[1]:.1f} ms")
    return float(max(after - before))


async def main(entries: int, turns: int) -> int:
    with tempfile.TemporaryDirectory() as folder:
        added = [await added_ms(entries, turns, Path(folder, str(each)), embeds=each) for each in (True, False)]
    print(f"Lore added at most {max(added):.1f} ms.")
    return int(max(added) >= MOST_ADDED_MS)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=5000)
    parser.add_argument("--turns", type=int, default=500)
    arguments = parser.parse_args()
    sys.exit(asyncio.run(main(arguments.entries, arguments.turns)))
