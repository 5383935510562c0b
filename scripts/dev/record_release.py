"""Record a small sample of each stored format in tests/released/VERSION: python -m scripts.dev.record_release

It replaces this version's samples, so run it whenever a format changes, up to the release. After that they must stay
as they are: tests/released plays every version's, to prove that what people have stored still opens.
"""

from __future__ import annotations

import argparse
import asyncio
import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from memory import JsonlStore, Kind, Library
from mud.store.db.database import SQLITE_FILE
from scripts.dev.server import ServerProcess, TelnetClient, plain_environment

RELEASED = Path(__file__).parents[2] / "tests" / "released"
PASSWORD = "rope-and-resin-7"

WORLD = "format: 1\ntitle: Samples\nstart: yard\ncharacter: {coins: 30}\n"
AREA = """\
rooms:
  yard: {name: The Yard, description: Cobbles., exits: {north: {to: shed, door: gate}}}
  shed: {name: The Shed, description: Cobwebs., exits: {south: {to: yard, door: gate}}}
doors:
  gate: {name: gate, state: locked, key: key}
items:
  key: {name: key, in: yard}
  pebble: {name: pebble, in: yard}
  bun: {name: bun, in: shed, edible: true, respawn: 24h}
  ribbon: {name: ribbon, value: 2}
npcs:
  pedlar: {name: pedlar, in: yard, shop: {sells: [ribbon]}}
quests:
  sweeping: {name: Spring Cleaning, description: Sweep the shed.}
interactions:
  sweep:
    in: shed
    commands: [sweep floor]
    do:
      - quest: {id: sweeping, is: active}
      - fact: {op: add, id: swept, text: The player swept the shed.}
      - tell: Dust flies.
"""
ZOE_TYPES = (
    *("take pebble", "buy ribbon", "say marmalade 🐀", "/save 第一章"),
    *("give pebble to Bo", "take key", "unlock gate", "open gate", "north", "sweep floor", "say porcupines"),
    *("/save swept", "take bun", "eat bun", "drop key"),
)


def mud(folder: Path, *words: str | Path) -> None:
    subprocess.run([sys.executable, "-m", "mud", *words], cwd=folder, env=plain_environment(), check=True)


async def record_game(folder: Path, samples: Path) -> None:
    (folder / "world/areas").mkdir(parents=True)
    (folder / "world/world.yaml").write_text(WORLD)
    (folder / "world/areas/yard.yaml").write_text(AREA)
    server = ServerProcess(folder)
    try:
        await server.start()
        zoe, _bo = [await TelnetClient.enter(server.port, f"create {name} {PASSWORD}") for name in ("Zoë", "Bo")]
        for line in ZOE_TYPES:
            print(f"> {line}\n{await zoe.types(line)}")
        mud(folder, "admin", "grant", "Bo")
        mud(folder, "backup", samples / "backup.db")
        mud(folder, "saves", "export", "Zoë", "swept", "--output", samples / "savegame.json")
    finally:
        server.stop()
    shutil.copytree(folder / "world", samples / "world")
    shutil.copy(folder / "data" / SQLITE_FILE, samples)


async def record_memory_files(folder: Path) -> None:
    store = JsonlStore(folder)
    library = Library(store)
    memory = await library.open("Zoë")
    kept = memory.add(Kind.USER, "My terrier is Biscuit 🐕", speaker="Zoë")
    memory.set_fact("player.dog", "Zoë has a terrier.")
    (await memory.recall()).pin(kept)
    bookmark = memory.log.head
    memory.add(Kind.USER, "I sold my terrier.", speaker="Zoë")
    memory.log.rewind(bookmark)
    memory.add(Kind.ASSISTANT, "Good dog.")
    store.add_vectors("Zoë", "sample", {kept.id: bytes(range(16))})
    await library.shut_down()
    await store.flush()


def main() -> None:
    argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter).parse_args()
    with tempfile.TemporaryDirectory() as name:
        samples, target = Path(name, "samples"), RELEASED / version("hearthwick")
        asyncio.run(record_game(Path(name), samples))
        asyncio.run(record_memory_files(samples / "memory"))
        if target.exists():
            shutil.rmtree(target)
        shutil.copytree(samples, target)
    print(f"Recorded {target}")


if __name__ == "__main__":
    main()
