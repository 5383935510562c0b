"""`mud backup`, `restore`, `snapshot` and `db copy`, as an admin runs them."""

from sqlalchemy import select

from mud.store.db import tables
from mud.store.runs import BEGAN, RunEvent
from mud.store.sanctions import Sanction
from tests.support.clients import PASSWORD
from tests.support.command import mud


async def test_a_backup_of_a_running_game_restores_elsewhere(db_url, serve, tmp_path):
    server = await serve(db=db_url)
    ada = await server.join("Ada")
    for line in ("/save start", "take pebble"):
        await ada.types(line)
    assert (await mud("backup", data=tmp_path / "data", db=db_url))[0] == 0
    await ada.types("drop pebble")
    (backup,) = (tmp_path / "data/backups").iterdir()
    status, said = await mud("restore", backup, data=tmp_path / "data", db=db_url)
    assert (status, "Stop it first" in said) == (1, True)

    new = tmp_path / "new"
    said = f"Restored {backup}.\nTo serve it: mud serve --data {new} --world {new / 'world'}"
    assert await mud("restore", backup, data=new) == (0, said)
    await server.restart(data=new, world=new / "world", db=None)
    ada = await server.join("Ada", "connect")
    assert "pebble" in await ada.types("inventory")
    await ada.types("/load start")
    assert "pebble" not in await ada.types("inventory")


async def test_a_rollback_keeps_newer_accounts(db_url, serve, tmp_path):
    places = {"data": tmp_path / "data", "db": db_url}
    server = await serve(db=db_url)
    await (await server.join("Ada")).types("east")
    assert await mud("snapshot", "create", "Calm", **places) == (0, "Took the snapshot calm")
    await (await server.join("Bo")).types("take pebble then north")
    await server.stop()
    assert (await mud("snapshot", "rollback", "calm", **places))[0] == 0
    await server.start()
    assert "The Boathouse" in (await server.join("Ada", "connect")).arrival
    arrival = (await server.join("Bo", "connect")).arrival
    assert "The Quay" in arrival
    assert "pebble" in arrival

    assert await mud("snapshot", "delete", "calm", **places) == (0, "Deleted the snapshot calm")
    (listed,) = (await mud("snapshot", "list", **places))[1].splitlines()
    assert "before-rollback" in listed
    assert (await mud("snapshot", "rollback", "calm", **places))[0] == 1


async def test_a_copied_game_plays_on(db_url, serve, tmp_path):
    server = await serve()
    await (await server.join("Zoë")).types("take pebble")
    await server.stop()
    assert (await mud("db", "copy", tmp_path / "data", db_url or tmp_path / "new"))[0] == 0
    await server.restart(data=tmp_path / "new", db=db_url)
    zoe = await server.join("ZOË", "connect")
    assert await zoe.types("/undo") == "Undone: You take the grey pebble."


async def test_nothing_is_made_of_a_mistyped_folder(tmp_path):
    for words in (["backup"], ["snapshot", "create"], ["saves", "list", "Ada"]):
        status, said = await mud(*words, data=tmp_path / "typo")
        assert (status, "There is no game" in said) == (1, True)
    assert (await mud("db", "copy", tmp_path / "typo", tmp_path / "new"))[0] == 1
    assert not list(tmp_path.iterdir())


async def test_a_rollback_does_not_bring_back_a_deleted_account(db_url, serve, tmp_path):
    places = {"data": tmp_path / "data", "db": db_url}
    server = await serve(db=db_url)
    ada = await server.join("Ada")
    for line in ("take pebble", "say marmalade", "/save"):
        await ada.types(line)
    await mud("snapshot", "create", "calm", **places)
    await ada.types("/delete-account")
    ada.send(PASSWORD)
    assert "deleted" in await ada.last_words()
    await server.stop()
    assert (await mud("snapshot", "rollback", "calm", **places))[0] == 0
    await server.start()
    assert "pebble" in (await server.join("Bo")).arrival
    assert await tables_holding("marmalade", server.game.store) == []


async def test_a_deleted_account_leaves_no_row_of_its_own(db_url, serve):
    server = await serve(db=db_url)
    ada = await server.join("Ada")
    (character,) = server.game.players
    await server.game.store.sanctions.impose(Sanction("mute", character, "Ada"))
    server.game.store.runs.add(character, RunEvent(1, 0, BEGAN, 0, {"name": "Ada"}))
    for line in ("take pebble", "say marmalade", "/save", "east", "/load", "/delete-account"):
        await ada.types(line)
    ada.send(PASSWORD)
    assert "deleted" in await ada.last_words()
    server.game.saves.journal_gc.request(None)
    await server.game.saves.journal_gc.finish()
    assert await tables_holding("Ada", server.game.store) == []
    # Who last acted at all is kept, as an id that now leads nowhere, to tell whether another player has been alone.
    assert await tables_holding(character, server.game.store) == ["touches"]


async def tables_holding(words, store):
    await store.committer.durable()
    async with store.database.reading() as connection:
        rows = {table.name: (await connection.execute(select(table))).all() for table in tables.CONTENTS}
    return [name for name in rows if any(words in cell for row in rows[name] for cell in row if isinstance(cell, str))]
