"""Measure what memory adds to a prompt as a campaign grows: python -m scripts.bench.memory_prompt [--turns 10000]

One character plays on SQLite through the calls that the narrator makes, with a 128k context. Text and vectors are
random, and a stand-in model writes summaries and facts of the lengths that it is asked for.
"""

from __future__ import annotations

import argparse
import asyncio
import tempfile
from collections.abc import AsyncGenerator
from pathlib import Path

import numpy as np

from memory import estimate_tokens
from memory.model import instructions
from mud.agent.model import Message, Reply, Request, Status
from mud.character_memory.character import CharacterMemory
from mud.character_memory.memories import Memories
from mud.character_memory.prompt_context import MemoryContext
from mud.cli.settings import Settings
from mud.cli.startup.wiring import open_game
from scripts.bench.memory_scale import RandomEmbedder, sentences, timed

SAMPLED_TURNS = 50  # Enough for the window and the summary to pass through all of their sizes.


class FakeModel:
    """A model that answers memory's requests with random text of the right length."""

    context_tokens = 128_000
    max_output_tokens = 1024

    def __init__(self, random: np.random.Generator) -> None:
        self._random = random

    def status(self) -> Status:
        return Status("ready")

    async def stream(self, request: Request) -> AsyncGenerator[str | Reply, None]:
        job, passage = (message.content for message in request.messages)
        if job == instructions("facts"):
            lines = [line.split() for line in passage.splitlines()[1:3]]
            text = "\n".join(f"{words[0]} | {words[-1]} | {' '.join(words[-8:])}." for words in lines)
        else:
            (text,) = sentences(self._random, 1, words=80 if job == instructions("history") else 200)
        yield Reply(text)

    async def close(self) -> None:
        """Nothing is held."""


def tokens_in(recalled: MemoryContext) -> int:
    window = [message.content for message in recalled.window]
    parts = [recalled.summary, recalled.profile, *window, *recalled.facts, *recalled.claims, *recalled.memories]
    return sum(map(estimate_tokens, parts))


async def play(character: CharacterMemory, random: np.random.Generator, turns: int) -> None:
    lines = zip(sentences(random, turns, words=10), sentences(random, turns, words=50), strict=True)
    reported = {200, 2000, turns}
    sizes: list[int] = []
    times: list[float] = []
    print(f"{'turn':>6}{'mean tokens':>13}{'most tokens':>13}{'median ms to recall':>24}")
    for turn, (line, prose) in enumerate(lines, start=1):
        if any(0 <= last - turn < SAMPLED_TURNS for last in reported):
            with timed(times):
                recalled = await character.context_for(line)
            sizes.append(tokens_in(recalled))
        else:
            (await character.memory.recall()).window(FakeModel.context_tokens)
        character.log_message(Message("user", line))
        character.log_message(Message("assistant", prose))
        character.end_turn()
        await character.memory.settle()
        if turn in reported:
            sizes, times = sizes[-SAMPLED_TURNS:], times[-SAMPLED_TURNS:]
            print(f"{turn:>6}{np.mean(sizes):>13.0f}{max(sizes):>13}{np.median(times):>24.1f}", flush=True)


async def main(turns: int) -> None:
    random = np.random.default_rng(0)
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings.model_validate({"data": folder, "narrator": "off", "embedder": "off"})
        async with open_game(settings, print) as wired:
            game = wired.game
            store = game.store.memory
            memories = Memories(store, RandomEmbedder(random), FakeModel(random), game.engine, Path(folder))
            game.engine.enter("@ada", "Ada")
            await memories.open("@ada", "Ada")
            await play(memories["@ada"], random, turns)
            await memories.shut_down()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=10_000)
    asyncio.run(main(parser.parse_args().turns))
