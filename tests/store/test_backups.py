import asyncio
from contextlib import aclosing

import pytest
from sqlalchemy import select, text

from memory.stores.sql import metadata as memory_metadata
from mud.store import DatabaseError, backups, open_store
from mud.store.db import lock, tables
from mud.store.db.database import Database, file_url, locate
from mud.store.game_copy import copy_game
from mud.store.runs import BEGAN, RunEvent
from mud.store.sanctions import Sanction
from mud.store.slots import Slot
from tests.support.databases import KINDS, crash, fresh_database
from tests.support.turn_records import key, play


@pytest.fixture(autouse=True)
def short_wait_for_locks(monkeypatch):
    monkeypatch.setattr(lock, "WAIT_SECONDS", 0.2)


async def fill(store):
    """Something in every table."""
    await store.accounts.begin_reset(await store.accounts.create("Zoë", "hash"), "hash", "code", 60)
    await store.invitations.add("code", "Zoë", "🐀", 1, 60)
    store.committer.insert(tables.watermarks, {"kind": "log", "subject": "@zoe", "number": 1})
    store.committer.insert(tables.pruned_logs, {"character": "@zoe", "at": 0.1, "note": "🐀"})
    store.slots.put("@zoe", Slot("第一章 🐀", store.journal.bookmark(), 1798230425.0772657, "The Quay"), "{}")
    for number in range(250):
        play(store, "@zoe", {f"thing{number}": (None, "@zoe")})
    store.values.set("tokens", 5)
    store.runs.add("@zoe", RunEvent(1798230425077265, 0, BEGAN, 0.1, {"line": "🐀"}))
    await store.sanctions.impose(Sanction("mute", "@zoe", "Zoë", "🐀"))
    await store.audit.note("Ada", "mute", "Zoë", "🐀")
    said = {"owner": "@zoe", "id": 1, "kind": "user", "anchor": 0, "at": 0.1, "speaker": "Zoë", "text": "🐀" * 30_000}
    store.committer.insert(memory_metadata.tables["memory_entries"], said | {"data": None})
    vector = {"owner": "@zoe", "model": "e5", "id": 1, "vector": bytes(range(256))}
    store.committer.insert(memory_metadata.tables["memory_vectors"], vector)
    await store.committer.durable()


async def contents(database):
    async with database.reading() as connection:
        found = {table.name: set(await connection.execute(select(table))) for table in tables.CONTENTS}
    return {name: {tuple(row) for row in rows} for name, rows in found.items()}


@pytest.mark.parametrize("target_kind", KINDS)
async def test_a_copy_has_every_row(store, tmp_path, target_kind):
    await fill(store)
    with fresh_database(target_kind) as url:
        async with aclosing(Database(locate(url, tmp_path / "other"))) as target:
            with pytest.raises(DatabaseError, match="Another Hearthwick server"):
                await copy_game(store.database, target)
            play(store, "@zoe", {"only in the log": (None, "@zoe")})
            await store.committer.confirmed()
            await crash(store)
            await copy_game(store.database, target)
            copied = await contents(target)
            assert [name for name, rows in copied.items() if not rows] == []
            assert copied == await contents(store.database)
            with pytest.raises(DatabaseError, match="already holds a game"):
                await copy_game(store.database, target)


async def test_a_backup_taken_during_play_is_of_one_moment(store, tmp_path):
    await fill(store)

    async def count_on():
        while True:
            turn = str(store.journal.turn + 1)
            play(store, "@zoe", {"first": (None, turn), "last": (None, turn)})
            await (store.committer.confirmed() if int(turn) % 5 else store.committer.durable())

    playing = asyncio.create_task(count_on())
    await store.committer.durable()
    await backups.back_up(store.database, tmp_path / "out/backup.db")
    playing.cancel()
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["backup.db"]
    opened = await open_store(f"sqlite:///{tmp_path}/out/backup.db", tmp_path)
    world, entries = await opened.load_world(), await opened.history.entries("@zoe", 0)
    await opened.close()
    assert 250 < world.turn < store.journal.turn
    assert world.values[key("first")] == world.values[key("last")] == str(world.turn) == str(len(entries))


async def test_a_restore_puts_everything_back_and_keeps_what_it_replaced(store, tmp_path):
    await fill(store)
    database, backup = store.database, tmp_path / "backup #1?.db"
    await backups.back_up(database, backup)
    then, file = await contents(database), backup.read_bytes()
    await store.accounts.create("Bo", "hash")
    play(store, "@bo", {"pebble": (None, "@bo")})
    with pytest.raises(DatabaseError, match="Another Hearthwick server"):
        await backups.restore(database, backup, tmp_path)
    await store.close()
    later = await contents(database)
    replaced = await backups.restore(database, backup, tmp_path)
    assert (await contents(database), backup.read_bytes()) == (then, file)
    await backups.restore(database, replaced, tmp_path)
    assert await contents(database) == later


@pytest.mark.parametrize("fault", ["missing", "empty", "text", "cut short", "newer"])
async def test_a_bad_backup_changes_nothing(store, tmp_path, fault):
    await fill(store)
    backup = tmp_path / "backup.db"
    await backups.back_up(store.database, backup)
    await store.close()
    before = await contents(store.database)
    if fault == "newer":
        async with aclosing(Database(file_url(backup))) as newer, newer.writing() as connection:
            await connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    elif fault == "missing":
        backup.unlink()
    else:
        backup.write_bytes({"empty": b"", "text": b"hello" * 999, "cut short": backup.read_bytes()[:70_000]}[fault])
    with pytest.raises(DatabaseError, match=r"backup\.db"):
        await backups.restore(store.database, backup, tmp_path)
    assert await contents(store.database) == before


async def test_a_backup_overwrites_nothing(store, tmp_path):
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(DatabaseError, match="already exists"):
        await backups.back_up(store.database, tmp_path / "notes")
    assert (tmp_path / "notes").read_text() == "mine"


async def test_a_rollback_puts_back_all_but_accounts_sanctions_and_the_audit_log(store, tmp_path):
    await fill(store)
    await backups.take_snapshot(store.database, tmp_path, "Before the Dragon")
    then = await contents(store.database)
    await store.accounts.set_password("Zoë", "changed")
    await store.sanctions.impose(Sanction("ban", "@zoe", "Zoë"))
    await store.audit.note("Ada", "ban", "Zoë")
    play(store, "@zoe", {"dragon": (None, "quay")})
    await store.close()
    later = await contents(store.database)
    replaced = await backups.roll_back(store.database, tmp_path, "before the dragon")
    assert await contents(store.database) == then | {
        name: later[name] for name in ("accounts", "password_resets", "sanctions", "audit_log")
    }
    await backups.roll_back(store.database, tmp_path, replaced.stem)
    assert await contents(store.database) == later


async def test_a_snapshot_of_another_game_is_not_rolled_back_to(store, tmp_path):
    other = await open_store(None, tmp_path)
    await backups.take_snapshot(other.database, tmp_path, "theirs")
    await other.close()
    await store.close()
    with pytest.raises(DatabaseError, match="another game"):
        await backups.roll_back(store.database, tmp_path, "theirs")


@pytest.mark.parametrize("name", ["../up", "a/b", ".hidden", "x" * 61])
def test_a_snapshots_name_is_no_path(tmp_path, name):
    with pytest.raises(DatabaseError, match="A snapshot's name"):
        backups.find_snapshot(tmp_path, name)
