"""Measure saves in a large, old and busy game: python -m scripts.bench.saves [--rooms N] [--characters N] [--turns N]

First the game is aged in this process: every character saves and plays while NPCs wander. Then a real server opens
it, and a player who is alone saves and loads. Last, as many guests as there are characters connect and play, and one
player saves and loads while another times their own commands. Loads back and forth, with no play between, are the
harder case: each also crosses the earlier loads, until those are compacted.
"""

from __future__ import annotations

import argparse
import asyncio
import math
import random
import statistics
import tempfile
import time
from collections.abc import Sequence
from contextlib import AsyncExitStack
from pathlib import Path

from sqlalchemy import func, select

from mud.content.loader import load_world
from mud.content.world import World
from mud.engine.core.clock import GameClock
from mud.engine.core.outcomes import Outcome
from mud.engine.engine import GameEngine
from mud.saves import Saves
from mud.store import open_store
from mud.store.db import tables
from scripts.dev.server import ServerProcess, TelnetClient

DIRECTIONS = {"north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0)}
LINES = (*DIRECTIONS, *DIRECTIONS, "take stone", "drop stone", "take bun then eat bun", "look")
SECONDS_BETWEEN_LINES = 5
FRESH_ROUNDS = 10
ROUNDS = 30


def write_world(folder: Path, rooms: int) -> None:
    """A grid with a stone in each room, and a bun, a wandering goat and a door in one room of ten."""
    side = math.isqrt(rooms)
    parts: dict[str, list[str]] = {"rooms": [], "doors": [], "items": [], "npcs": []}
    for x, y in ((x, y) for x in range(side) for y in range(side)):
        exits = []
        for way, (east, south) in DIRECTIONS.items():
            if 0 <= x + east < side and 0 <= y + south < side:
                door = f", door: d{x + min(east, 0)}_{y}" if east and (x + min(east, 0)) % 10 == 2 else ""
                exits.append(f"{way}: {{to: r{x + east}_{y + south}{door}}}")
        parts["rooms"].append(f"r{x}_{y}: {{name: Field {x} {y}, description: Grass., exits: {{{', '.join(exits)}}}}}")
        parts["items"].append(f"s{x}_{y}: {{name: stone, in: r{x}_{y}}}")
        if x % 10 == 2 and x + 1 < side:
            parts["doors"].append(f"d{x}_{y}: {{name: gate}}")
            parts["items"].append(f"b{x}_{y}: {{name: bun, in: r{x}_{y}, edible: true, respawn: 5m}}")
            parts["npcs"].append(f"g{x}_{y}: {{name: goat, in: r{x}_{y}, wanders: {{every: 30s}}}}")
    (folder / "areas").mkdir(parents=True)
    (folder / "world.yaml").write_text(f"format: 1\ntitle: Fields\nstart: r{side // 2}_{side // 2}\n")
    area = "".join(f"{kind}:\n" + "".join(f"  {line}\n" for line in lines) for kind, lines in parts.items())
    (folder / "areas/fields.yaml").write_text(area)


async def age_game(world: World, db: str | None, data: Path, characters: int, lines: int) -> None:
    """Play many commands, and report what is then stored. Each character has one save, from their first turn."""
    store = await open_store(db, data)
    stored = await store.load_world()
    seconds, dice = 0.0, random.Random(stored.turn)
    clock = GameClock(stored.clock, lambda: seconds)
    engine = GameEngine(world, stored.values.items(), seed=stored.seed, clock=clock, last_turn=stored.turn)
    saves = Saves(store, engine)

    def publish(outcomes: Sequence[Outcome]) -> None:
        for outcome in outcomes:
            if outcome.record:
                store.journal.record(outcome.record)

    everyone = {await store.accounts.reserve(f"Walker{number}"): f"Walker{number}" for number in range(characters)}
    for character, name in everyone.items():
        await saves.open(character)
        publish(engine.enter(character, name))
        if not stored.turn:
            await saves.save(character, "first")
    for _ in range(lines // characters):
        for character in everyone:
            saves.begin_line(character)
            publish(engine.play(character, dice.choice(LINES)).outcomes)
        seconds += SECONDS_BETWEEN_LINES
        publish(engine.run_due())
        await saves.journal_gc.finish()
        await store.committer.durable()
    async with store.database.reading() as connection:
        kept = (tables.state, tables.journal, tables.past, tables.touches)
        rows = [f"{await connection.scalar(select(func.count()).select_from(table))} {table}" for table in kept]
        size = await connection.scalar(select(func.max(func.length(tables.slots.c.modules))))
    await saves.close()
    await store.close()
    print(f"after {engine.last_turn} turns: rows: {', '.join(rows)}; a save is {size} bytes")


async def time_start(server: ServerProcess) -> None:
    times = []
    for _ in range(3):
        server.kill()
        began = time.perf_counter()
        await server.start()
        times.append(time.perf_counter() - began)
    server.kill()
    print(f"  start to Ready: {min(times):.2f} s")


async def timed(client: TelnetClient, line: str, expected: str) -> tuple[float, float]:
    began = time.perf_counter()
    answer = await client.types(line)
    if expected not in answer:
        raise SystemExit(f"{line!r} was answered with {answer!r}")
    return began, time.perf_counter()


def spread(spans: Sequence[tuple[float, float]]) -> str:
    times = [(ended - began) * 1000 for began, ended in spans]
    return f"first {times[0]:.1f}, median {statistics.median(times):.1f}, worst {max(times):.1f} ms"


async def time_alone(port: int, history: int) -> None:
    dice, ada = random.Random(0), await TelnetClient.enter(port, "guest")
    await ada.types("/save old")
    for _ in range(history):
        await ada.types(dice.choice(LINES))
    await ada.types("/save new")
    loading = [await timed(ada, f"/load {slot}", "Loaded") for _ in range(ROUNDS) for slot in ("old", "new")]
    print(f"alone, {history} lines since the save:\n  /load  {spread(loading)}")


async def time_saves(port: int, guests: int, histories: Sequence[int]) -> None:
    dice = random.Random(0)
    probes: list[tuple[float, float]] = []

    async def wander(client: TelnetClient) -> None:
        await asyncio.sleep(dice.uniform(0, SECONDS_BETWEEN_LINES))
        while True:
            await client.types(dice.choice(LINES))
            await asyncio.sleep(SECONDS_BETWEEN_LINES)

    async def probe(client: TelnetClient, until: asyncio.Event) -> None:
        while not until.is_set():
            probes.append(await timed(client, "inventory", ""))
            await asyncio.sleep(0.002)

    def beside(spans: Sequence[tuple[float, float]]) -> str:
        return spread([seen for seen in probes if any(seen[0] < end and start < seen[1] for start, end in spans)])

    async with AsyncExitStack() as cleanup:
        for _ in range(guests):
            cleanup.callback(asyncio.create_task(wander(await TelnetClient.enter(port, "guest"))).cancel)
        ada, bo = await TelnetClient.enter(port, "guest"), await TelnetClient.enter(port, "guest")

        async def watched(*steps: tuple[str, str]) -> list[tuple[float, float]]:
            """Time each line and a rest after it, while the other player types all the time."""
            done, spans = asyncio.Event(), []
            probing = asyncio.create_task(probe(bo, done))
            for line, expected in steps:
                spans.append(await timed(ada, line, expected))
                await asyncio.sleep(0.05)
            done.set()
            await probing
            return spans

        def report(what: str, spans: Sequence[tuple[float, float]]) -> None:
            print(f"  {what}  {spread(spans)};  another's line meanwhile: {beside(spans)}")

        for history in histories:
            fresh = []
            for _ in range(FRESH_ROUNDS):
                await ada.types("/save old")
                for _ in range(history):
                    await ada.types(dice.choice(LINES))
                await ada.types("/save new")
                fresh += await watched(("/load old", "Loaded"))
            await ada.types("/load new")
            spans = await watched(*[("/save new", "Saved"), ("/load old", "Loaded"), ("/load new", "Loaded")] * ROUNDS)
            print(f"{history} of the player's lines since the save:")
            report("/load, after playing them", fresh)
            report("/load, back and forth    ", spans[1::3] + spans[2::3])
            report("/save                    ", spans[::3])
            probes.clear()


async def run(rooms: int, characters: int, turns: int, db: str | None) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_world(folder / "world", rooms)
        world, server = load_world(folder / "world"), ServerProcess(folder, db)
        try:
            for lines in (turns // 10, turns - turns // 10):
                await age_game(world, db, folder / "data", characters, lines)
                await time_start(server)
            await server.start()
            await time_alone(server.port, 2000)
            await time_saves(server.port, characters, (100, 2000))
        finally:
            server.kill()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rooms", type=int, default=10_000)
    parser.add_argument("--characters", type=int, default=500)
    parser.add_argument("--turns", type=int, default=100_000, help="lines played to age the game")
    parser.add_argument("--db", help="the URL of an empty MySQL database (default: SQLite)")
    arguments = parser.parse_args()
    asyncio.run(run(arguments.rooms, arguments.characters, arguments.turns, arguments.db))


if __name__ == "__main__":
    main()
