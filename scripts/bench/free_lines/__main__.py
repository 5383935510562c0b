"""Plays free-form lines on a real model, and judges each by the state that it leaves.

A line is right if `look`, `inventory` and `quests` then read as they do after one of its `means`, played from the same
save. A question back to the player is no action. Other flags go to `mud serve`.
"""

import argparse
import asyncio
import json
import statistics
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any

import psutil

from scripts.dev.server import ServerProcess, TelnetClient

SECONDS_TO_START = 1800


async def state_after(player: TelnetClient, *commands: str) -> list[str]:
    for command in (*commands, "inventory"):  # The last takes up whatever arrived unasked.
        await player.types(command)
    return [await player.types(command) for command in ("look", "inventory", "quests")]


async def play_scene(player: TelnetClient, scene: dict[str, Any], pause: float) -> list[tuple[str, float, float]]:
    """Each line's verdict, and the seconds to its first words and to its end."""
    results = []
    before = await state_after(player, "/load start", *scene["setup"], "/save scene")
    for case in scene["lines"]:
        wanted = [await state_after(player, "/load scene", *commands) for commands in case["means"]]
        await state_after(player, "/load scene")
        await asyncio.sleep(pause)
        started = time.monotonic()
        text = await player.types(case["line"])
        first, whole = player.first_words_at - started, time.monotonic() - started
        now = await state_after(player)
        if case["means"] == [[]]:
            verdict = "still" if now == before else "false"
        else:
            verdict = "right" if now in wanted else "missed" if now == before else "wrong"
        print(f"{verdict:6} {whole:4.1f} s  > {case['line']}\n               {text}", flush=True)
        results.append((verdict, first, whole))
    return results


async def measure(file: Path, pause: float, flags: list[str]) -> dict[str, float]:
    lines = json.loads(file.read_text(encoding="utf-8"))
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "world").symlink_to(Path(lines.get("world", "world")).resolve())
        server = ServerProcess(Path(folder), flags=["--narrator", "local", "--embedder", "auto", *flags])
        await server.start()
        try:
            player = await TelnetClient.enter(server.port, "create Tester tide-and-tallow-9")
            await player.types("/save start")
            async with asyncio.timeout(SECONDS_TO_START):
                while "Narrator: ready" not in await player.types("/status"):
                    await asyncio.sleep(1)
            results = [each for scene in lines["scenes"] for each in await play_scene(player, scene, pause)]
            resident = max((child.memory_info().rss for child in psutil.Process(server.pid).children()), default=0)
        finally:
            server.stop()
    verdicts, firsts, wholes = zip(*results, strict=True)
    seconds = {"first_words_s": statistics.median(firsts), "turn_s": statistics.median(wholes)}
    return {**Counter(verdicts), **seconds, "model_gb": resident / 1e9}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("lines", type=Path, help="a JSON file such as those in this folder")
    parser.add_argument("--pause", type=float, default=4, help="seconds before each line, as a person reads and types")
    options, flags = parser.parse_known_args()
    figures = asyncio.run(measure(options.lines, options.pause, flags))
    print(json.dumps({name: round(figure, 1) for name, figure in figures.items()}))


if __name__ == "__main__":
    main()
