import socket
import subprocess
import sys
from contextlib import aclosing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import text

from memory.stores.sql import metadata as memory_metadata
from mud.store import DatabaseError, open_store
from mud.store.db import lock, schema, tables
from mud.store.db.database import Database, locate


async def execute(db_url, data, *statements):
    data.mkdir(exist_ok=True)
    async with aclosing(Database(locate(db_url, data))) as database, database.writing() as connection:
        results = [await connection.execute(text(statement)) for statement in statements]
        return [result.all() for result in results if result.returns_rows]


async def test_a_second_server_is_refused_until_the_first_has_gone(db_url, tmp_path, monkeypatch):
    monkeypatch.setattr(lock, "WAIT_SECONDS", 0.2)
    first = await open_store(db_url, tmp_path)
    with pytest.raises(DatabaseError, match="Another Hearthwick server"):
        await open_store(db_url, tmp_path)
    first.values.set("still mine", True)
    assert await first.close()
    second = await open_store(db_url, tmp_path)
    assert await second.values.get("still mine")
    await second.close()


@pytest.mark.parametrize("exclusive", [True, False])
async def test_data_from_a_newer_release_is_refused_untouched(db_url, tmp_path, exclusive):
    await (await open_store(db_url, tmp_path)).close()
    looks = "SELECT * FROM commits", "SELECT * FROM alembic_version"
    before = await execute(db_url, tmp_path, "UPDATE alembic_version SET version_num = '9999'", *looks)
    files = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(DatabaseError, match="newer release"):
        await open_store(db_url, tmp_path, exclusive=exclusive)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == files
    assert await execute(db_url, tmp_path, *looks) == before


async def test_another_programs_tables_are_left_alone(db_url, tmp_path):
    await execute(db_url, tmp_path, "CREATE TABLE accounts (balance INTEGER)")
    with pytest.raises(DatabaseError, match="isn't Hearthwick's"):
        await open_store(db_url, tmp_path)


async def test_a_first_start_that_was_cut_short_is_finished(db_url, tmp_path):
    await (await open_store(db_url, tmp_path)).close()
    await execute(db_url, tmp_path, "DELETE FROM alembic_version", "DROP TABLE slots")
    store = await open_store(db_url, tmp_path)
    assert await store.slots.of("@ada") == []
    assert (await store.load_world()).turn == 0
    await store.close()


async def test_the_migrations_build_the_tables_that_the_code_uses(db_url, tmp_path):
    def differences(connection):
        return compare_metadata(MigrationContext.configure(connection), [tables.metadata, memory_metadata])

    async with aclosing(Database(locate(db_url, tmp_path))) as database, database.transaction() as connection:
        await connection.run_sync(schema.upgrade)
        assert await connection.run_sync(differences) == []
    store = await open_store(db_url, tmp_path)
    assert (await store.load_world()).values == {}
    await store.close()


def test_every_revision_is_listed():
    revisions = [script.revision for script in ScriptDirectory(schema.MIGRATIONS).walk_revisions()]
    assert tuple(reversed(revisions)) == schema.REVISIONS


def test_a_start_does_not_import_alembic(tmp_path):
    program = """
import asyncio, pathlib, sys
from mud.store import open_store
async def start_twice():
    for _ in range(2):
        await (await open_store(None, pathlib.Path(sys.argv[1]))).close()
asyncio.run(start_twice())
print("alembic" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", program, tmp_path], text=True) == "False\n"


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("hunter2", "can't be read"),
        ("mysql://ada:hunter2@localhost:port/game", "can't be read"),
        ("postgresql://ada:hunter2@localhost/game", "can't use a postgresql"),
        ("mysql://ada:hunter2@localhost", "names no database"),
        ("mysql://ada:my@hunter2@localhost/game", "%40"),
        ("mysql://ada:hunter2@localhost/game?colour=blue", "colour"),
    ],
)
def test_a_bad_url_is_explained_without_its_password(url, cause, tmp_path):
    with pytest.raises(DatabaseError, match=cause) as refusal:
        locate(url, tmp_path)
    assert "hunter2" not in str(refusal.value)


async def test_an_unreachable_server_is_named_without_its_password(tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(DatabaseError, match="Can't connect") as refusal:
            await open_store(f"MySQL://ada:hunter2@127.0.0.1:{closed.getsockname()[1]}/game", tmp_path)
    assert "hunter2" not in str(refusal.value)


async def test_a_file_that_is_no_database_is_left_alone(tmp_path):
    (tmp_path / "hearthwick.db").write_text("a shopping list " * 100)
    with pytest.raises(DatabaseError, match="not a database"):
        await open_store(None, tmp_path)
    assert (tmp_path / "hearthwick.db").read_text() == "a shopping list " * 100


async def test_a_data_folder_that_is_a_file_is_explained(tmp_path):
    (tmp_path / "data").touch()
    with pytest.raises(DatabaseError, match="can't be used"):
        await open_store(None, tmp_path / "data")


async def test_a_visit_makes_no_game(tmp_path):
    with pytest.raises(DatabaseError, match="There is no game"):
        await open_store(None, tmp_path / "typo", exclusive=False)
    assert not (tmp_path / "typo").exists()
