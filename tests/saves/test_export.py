"""`mud saves export` and `mud saves import`."""

import json

import pytest
from sqlalchemy import update

from mud.engine.core import keys
from mud.saves.export.value_types import VALUE_TYPES
from mud.store.db import tables
from tests.support.command import mud
from tests.support.databases import KINDS, crash, fresh_database

CHAT = {
    "logs": [{"role": "user", "content": "My terrier is Biscuit 🐕"}, {"role": "assistant", "content": "Good dog."}]
}


def write(path, modules):
    texts = [state if isinstance(state, str) else json.dumps(state) for state in modules.values()]
    path.write_text(json.dumps({"keys": list(modules), "values": texts}))
    return path


def read(path):
    file = json.loads(path.read_text())
    assert list(file) == ["keys", "values"]
    return dict(zip(file["keys"], map(json.loads, file["values"]), strict=True))


@pytest.fixture
async def exported(serve, tmp_path):
    """Ada's save, exported from a running game after she and Bo have played on."""
    server = await serve()
    ada, bo = await server.join("Ada"), await server.join("Bo")
    await bo.types("take pebble")
    for line in ("north", "take apple", "eat apple", "take lantern", "/save At the Inn", "drop lantern", "south"):
        await ada.types(line)
    await bo.types("north then take lantern")
    path = tmp_path / "savegame.json"
    assert await mud("saves", "export", "ada", "at the inn", "-o", path, "--data", tmp_path / "data") == (
        0,
        f"Exported At the Inn to {path}",
    )
    await server.stop()
    return path


async def test_a_save_moves_to_a_fresh_game_as_it_was_when_it_was_made(db_url, exported, serve, tmp_path):
    assert "Bo" not in exported.read_text()
    status, said = await mud("saves", "import", exported, "--player", "Eve", data=tmp_path / "new", db=db_url)
    assert (status, said.splitlines()[0]) == (0, "Imported as At the Inn. Eve's game starts from it.")

    server = await serve()
    await server.restart(data=tmp_path / "new", db=db_url)
    eve = await server.join("Eve")
    assert "The Drowned Bell" in eve.arrival
    assert "apple" not in eve.arrival
    assert "Light the Beacon" in await eve.types("quests")
    await eve.types("drop lantern then south")
    assert "pebble" in await eve.types("look")
    await eve.types("/load at the inn")
    assert "lantern" in await eve.types("inventory")
    (timer,) = server.game.engine.state.details(keys.TIMER, "apple").values()
    assert timer[1] == (await server.game.store.accounts.find("Eve")).character


async def test_an_autosave_is_listed_and_exported_while_it_is_only_in_the_commit_log(game, db_url, tmp_path):
    await game.store.accounts.reserve("Ada")
    async with game.store.database.writing() as connection:
        await connection.execute(update(tables.accounts).values(character="@ada"))
    ada = await game.join("Ada")
    await ada.save()
    ada.types("take key")
    await ada.load()
    await game.store.committer.confirmed()
    await game.saves.close()
    await crash(game.store)

    where = {"data": tmp_path / "data", "db": db_url}
    assert "autosave" in (await mud("saves", "list", "Ada", **where))[1]
    assert (await mud("saves", "export", "Ada", "autosave", "-o", tmp_path / "auto.json", **where))[0] == 0
    assert '["place", "key", "", "@ada"]' in json.dumps(read(tmp_path / "auto.json"))
    await game.start()


async def test_world_state_is_refused_where_anyone_has_played(exported, tmp_path):
    command = "saves", "import", exported, "--name", "again"
    status, said = await mud(*command, data=tmp_path / "data")
    assert (status, "fresh data folder" in said) == (1, True)
    assert await mud(*command, "--chat-only", data=tmp_path / "data") == (
        0,
        "Imported as again. /load again brings it in.",
    )


@pytest.mark.parametrize("kind", KINDS)
async def test_chat_alone_and_unknown_modules_come_in_and_go_out_again(kind, serve, tmp_path):
    weather = '{ "rain":  1.10 }'
    file = write(tmp_path / "in.json", {"Weather": weather, "ChatSystem": CHAT})
    with fresh_database(kind) as db:
        places = {"data": tmp_path / "data", "db": db}
        assert (await mud("saves", "import", file, "--player", "Ada", **places))[0] == 0
        server = await serve(db=db)
        ada = await server.join("Ada")
        assert "Biscuit" in await ada.types("/history")
        await ada.types("/save mine")
        await server.stop()
        assert (await mud("saves", "export", "Ada", "-o", tmp_path, **places))[0] == 0
    out = json.loads((tmp_path / "savegame.json").read_text())
    assert (out["keys"][0], json.loads(out["values"][0])) == ("ChatSystem", CHAT)
    assert out["values"][out["keys"].index("Weather")] == weather


async def test_loading_an_imported_chat_changes_nothing_else(serve, tmp_path):
    server = await serve()
    await (await server.join("Ada")).types("take pebble then east")
    await server.stop()
    file = tmp_path / "in.json"
    file.write_text(write(file, {"ChatSystem": CHAT}).read_text(), encoding="utf-8-sig", newline="\r\n")
    await mud("saves", "import", file, "--player", "ADA", data=tmp_path / "data")
    await server.start()
    ada = await server.join("Ada", "connect")
    assert "Biscuit" not in await ada.types("/history")
    assert "The Boathouse" in await ada.types("/load imported")
    assert "Biscuit" in await ada.types("/history")
    assert "pebble" in await ada.types("inventory")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "not JSON"),
        ("[" * 100_000, "not JSON"),
        ('{"logs": []}', "not a save"),
        ('{"keys": ["ChatSystem"], "values": []}', "1 keys but 0 values"),
        ('{"keys": ["A", "A"], "values": ["1", "2"]}', "same key twice"),
        ('{"keys": ["Weather"], "values": ["1"]}', "neither ChatSystem nor"),
        ('{"keys": ["ChatSystem"], "values": ["{oops"]}', "ChatSystem: its state is not JSON text"),
        ('{"keys": ["ChatSystem"], "values": [{"logs": [{"role": "king"}]}]}', "ChatSystem: logs.0.role"),
        ('{"keys": ["Hearthwick"], "values": [{"format": 2, "name": 3}]}', "newer release"),
        ('{"keys": ["ChatSystem", "Hearthwick"], "values": ["{}", {"versions": {"ChatSystem": 9}}]}', "newer release"),
        ('{"keys": ["WorldState"], "values": ["{}"]}', "WorldState: values"),
    ],
    ids=lambda case: case[:30],
)
async def test_a_bad_file_gets_one_clear_message(tmp_path, content, cause):
    (tmp_path / "bad.json").write_text(content)
    status, said = await mud("saves", "import", tmp_path / "bad.json", "--player", "Ada", data=tmp_path / "data")
    assert (status, cause in said, "\n" in said) == (1, True, False), said


async def test_state_that_the_engine_could_not_have_made_is_refused(exported, tmp_path):
    modules = read(exported)
    ada = modules["Hearthwick"]["character"]
    rows = modules["CharacterState"]["values"]
    for row in (["coins", ada, "", "many"], ["coins", ada, "", -1], ["wings", ada, "", True], ["coins", "@bo", "", 1]):
        modules["CharacterState"]["values"] = [*rows, row]
        status, said = await mud("saves", "import", write(exported, modules), data=tmp_path / "new")
        assert (status, "CharacterState" in said, row[0] in said) == (1, True, True)


def test_every_kind_of_key_can_be_imported():
    assert {kind.name for kind in vars(keys).values() if isinstance(kind, keys.KeyKind)} == set(VALUE_TYPES)
