"""The slash commands, as players type them."""

import re

import pytest


@pytest.fixture
async def server(db_url, serve):
    return await serve(db=db_url)


async def test_starting_a_game_makes_no_save(server):
    ada = await server.join("Ada")
    await ada.types("take pebble")
    assert await ada.types("/saves") == await ada.types("/load") == "You have no saves yet. /save makes one."


async def test_a_name_is_only_a_name(server, tmp_path):
    ada = await server.join("Ada")
    names = {"../../x": "../../X", "第一章": "第一章", "My Game": '"my   game"', "{x} %s 🐀'": "{X} %S 🐀'"}
    for name in names:
        assert await ada.types(f"/save {name}") == f"Saved as {name}."
    for name, typed in names.items():
        await ada.types("east")
        assert (await ada.types(f"/load {typed}")).startswith(f"Loaded {name}.\nThe Quay")
    assert not [*tmp_path.parent.glob("x*"), *tmp_path.rglob("x*")]


async def test_slots_are_listed_with_time_and_place_and_are_private(server):
    ada, bo = await server.join("Ada"), await server.join("Bo")
    for line in ("/save one", "/save two", "east", "/save ONE"):
        await ada.types(line)
    listed = re.sub(r"\d{4}-\d\d-\d\d \d\d:\d\d UTC", "date", await ada.types("/saves")).splitlines()
    assert listed == ["Your saves:", "  ONE: The Boathouse, just now (date)", "  two: The Quay, just now (date)"]
    assert "no saves yet" in await bo.types("/load one")
    assert await ada.types("/load three") == "You have no save called three. /saves lists them."


async def test_limits_on_saves(db_url, serve):
    server = await serve(db=db_url, saves_per_player=2)
    ada = await server.join("Ada")
    assert "at most 60 characters" in await ada.types("/save " + "x" * 61)
    assert "Choose another" in await ada.types("/save AutoSave")
    for line in ("/save a", "/load a", "/save b"):
        await ada.types(line)
    assert "the limit" in await ada.types("/save c")
    assert await ada.types("/save a") == "Saved as a."
    assert "Say which" in await ada.types("/delete-save")
    assert await ada.types("/delete-save B") == "Deleted the save b."
    assert await ada.types("/save c") == "Saved as c."


async def test_others_see_a_load_and_stay_in_the_same_world(server):
    ada, bo = await server.join("Ada"), await server.join("Bo")
    for line in ("take pebble", "/save", "give pebble to Bo", "east"):
        await ada.types(line)
    await bo.types("inventory")
    assert "It involved Bo." in await ada.types("/load")
    assert "Ada" in await bo.types("")
    assert "pebble" in await bo.types("inventory")


async def test_undo_and_load_take_the_chat_back_across_a_restart(server):
    ada = await server.join("Ada")
    for line in ("say marmalade", "/save", "say porcupines", "take pebble", "east", "say walruses"):
        await ada.types(line)
    await server.restart()
    ada = await server.join("Ada", "connect")
    assert "The Quay" in await ada.types("/undo")
    history = await ada.types("/history")
    assert ("porcupines" in history, "walruses" in history) == (True, False)
    await ada.types("/load")
    history = await ada.types("/history")
    assert ("marmalade" in history, "porcupines" in history) == (True, False)
