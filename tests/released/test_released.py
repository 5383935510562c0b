"""What each release stored still opens. scripts/dev/record_release.py made the samples, and shows what was played."""

import shutil
from importlib.metadata import version
from pathlib import Path

import pytest

from memory import JsonlStore, Library
from mud.store.db.database import SQLITE_FILE
from tests.support.command import mud

PASSWORD = "rope-and-resin-7"
RELEASES = sorted(path.parent.name for path in Path(__file__).parent.glob("*/savegame.json"))


@pytest.fixture(params=RELEASES)
def samples(request, tmp_path):
    """A copy, since opening one may upgrade it."""
    return shutil.copytree(Path(__file__).parent / request.param, tmp_path / "samples")


async def log_in(server, how, name):
    player = await server.connect()
    player.arrival = await player.types(f"{how} {name} {PASSWORD}")
    return player


async def play_on(server):
    zoe, bo = await log_in(server, "connect", "zoë"), await log_in(server, "connect", "Bo")
    assert "The Shed" in zoe.arrival
    assert "bun" not in zoe.arrival
    assert (await server.game.store.accounts.find("Bo")).is_admin
    assert "Spring Cleaning" in await zoe.types("quests")
    assert "Undone: You drop the key." in await zoe.types("/undo")
    await zoe.types("/load swept")
    assert "bun" in await zoe.types("look")

    assert "It involved Bo." in await zoe.types("/load 第一章")
    assert "locked" in await zoe.types("north")
    inventory, history = await zoe.types("inventory"), await zoe.types("/history")
    assert [word in inventory for word in ("ribbon", "28 coins", "pebble", "key")] == [True, True, False, False]
    assert ("marmalade 🐀" in history, "porcupines" in history) == (True, False)
    assert "pebble" in await bo.types("inventory")


def test_this_release_has_samples():
    assert version("hearthwick") in RELEASES


async def test_a_database(samples, serve, tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copy(samples / SQLITE_FILE, tmp_path / "data")
    await play_on(await serve(world=samples / "world"))


async def test_a_backup(samples, db_url, serve, tmp_path, request):
    backup, data = samples / "backup.db", tmp_path / "data"
    world, expected = samples / "world", f"Restored {backup}."
    if not request.node.callspec.params["samples"].startswith("0.1."):  # Later backups hold the world too.
        world = data / "world"
        expected += f"\nTo serve it{', with the same --db' if db_url else ''}: mud serve --data {data} --world {world}"
    assert await mud("restore", backup, data=data, db=db_url) == (0, expected)
    await play_on(await serve(world=world, db=db_url))


async def test_a_savegame(samples, db_url, serve, tmp_path):
    status, said = await mud("saves", "import", samples / "savegame.json", data=tmp_path / "data", db=db_url)
    assert (status, said.splitlines()[0]) == (0, "Imported as swept. Zoë's game starts from it.")
    zoe = await log_in(await serve(world=samples / "world", db=db_url), "create", "Zoë")
    assert "The Shed" in zoe.arrival
    assert "Spring Cleaning" in await zoe.types("quests")
    assert "porcupines" in await zoe.types("/memory search porcupine")
    await zoe.types("drop all")
    await zoe.types("/load swept")
    inventory = await zoe.types("inventory")
    assert [word in inventory for word in ("ribbon", "28 coins", "pebble", "key")] == [True, True, False, True]


async def test_memory_files(samples):
    store = JsonlStore(samples / "memory")
    library = Library(store)
    recall = await (await library.open("Zoë")).recall()
    assert [entry.words for entry in recall.told()] == ["Zoë: My terrier is Biscuit 🐕", "Good dog."]
    assert [fact.text for fact in recall.facts()] == ["Zoë has a terrier."]
    assert [entry.id for entry in recall.pinned()] == [1]
    assert [page async for page in store.vectors("Zoë", "sample")] == [{1: bytes(range(16))}]
    await library.shut_down()
