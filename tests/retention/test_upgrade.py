"""An upgrade deletes nothing that 0.1.0 stored, until the admin asks."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from mud.store import runs
from mud.store.db.database import SQLITE_FILE
from mud.store.runs import BEGAN, RunEvent
from tests.released.test_released import log_in, play_on
from tests.support.command import mud
from tests.support.wall_clock import stored_keys

RELEASE = Path(__file__).parents[1] / "released" / "0.1.0"
IDLE_LINES = 50


@pytest.fixture
def old(tmp_path):
    """A data folder of 0.1.0's, with more that pruning would take: idle lines, a run, and unneeded journal rows."""
    folder = tmp_path / "old"
    folder.mkdir()
    with closing(sqlite3.connect(shutil.copyfile(RELEASE / SQLITE_FILE, folder / SQLITE_FILE))) as database, database:
        (bo,) = database.execute("SELECT character FROM accounts WHERE name = 'Bo'").fetchone()
        (last,) = database.execute("SELECT COALESCE(MAX(id), 0) FROM memory_entries WHERE owner = ?", [bo]).fetchone()
        rows = [(bo, number, number) for number in range(last + 1, last + 1 + IDLE_LINES)]
        database.executemany("INSERT INTO memory_entries VALUES (?, ?, 'routine', ?, 1e9, '', 'look', NULL)", rows)
        database.execute("INSERT INTO run_events VALUES (7, 0, ?, 'began', 1e9, '{}')", [bo])
        database.execute("INSERT INTO journal VALUES (?, 1, 0, ?, NULL)", [bo, '["action",[],[],"",false]'])
        database.execute("INSERT INTO past VALUES (?, 1, ?, NULL)", [bytes(16), '["mark","yard",""]'])
        database.execute("INSERT INTO touches VALUES (?, ?, 1, NULL, NULL)", [bytes(16), bo])
    return folder


@pytest.fixture(params=["opened", "restored", "copied", "backed up again"])
async def upgraded(request, old, db_url, tmp_path):
    """The keys of that game's rows. It has been brought into `data` or `db_url`, one way or another."""
    before, data = await stored_keys(None, old), tmp_path / "data"
    if request.param == "opened" and not db_url:
        shutil.copytree(old, data)
    elif request.param == "restored":
        assert (await mud("restore", old / SQLITE_FILE, data=data, db=db_url))[0] == 0
    elif request.param == "backed up again":
        assert (await mud("db", "prune", data=old))[0] == 0
        assert (await mud("backup", tmp_path / "again.db", data=old))[0] == 0
        assert (await mud("restore", tmp_path / "again.db", data=data, db=db_url))[0] == 0
    else:
        assert (await mud("db", "copy", old, db_url or data))[0] == 0
    return before


async def test_old_rows_stay_while_new_ones_are_pruned(upgraded, serve, db_url, calendar, tmp_path, monkeypatch):
    monkeypatch.setattr(runs, "KEPT_RUNS", 1)
    server = await serve(world=RELEASE / "world", db=db_url)
    bo = await log_in(server, "connect", "Bo")
    for _ in range(30):
        await bo.types("look")
    for run in (8, 9):
        server.game.store.runs.add("@bo", RunEvent(run, 0, BEGAN, calendar.now, {}))
    await bo.types("/quit")
    calendar.wait(days=3650)
    server.app.pruner.pause = 0
    assert (await server.app.pruner.prune()).routine == 10

    after = await stored_keys(db_url, tmp_path / "data")
    assert {name: rows - after[name] for name, rows in upgraded.items() if rows - after[name]} == {}
    assert after["run_events"] == upgraded["run_events"]
    await play_on(server)


async def test_the_story_before_an_old_restart_stays_when_old_rows_are_pruned(old, db_url, calendar, tmp_path):
    with closing(sqlite3.connect(old / SQLITE_FILE)) as database, database:
        (bo,) = database.execute("SELECT character FROM accounts WHERE name = 'Bo'").fetchone()
        (last,) = database.execute("SELECT MAX(id) FROM memory_entries WHERE owner = ?", [bo]).fetchone()
        played = [("assistant", "Rain.", None), ("rewind", "", '{"to": 0}'), ("assistant", "Sun.", None)]
        for number, (kind, text, data) in enumerate(played, last + 1):
            row = bo, number, kind, number, text, data
            database.execute("INSERT INTO memory_entries VALUES (?, ?, ?, ?, 1e9, '', ?, ?)", row)
    where = {"data": tmp_path / "data", "db": db_url}
    assert (await mud("restore", old / SQLITE_FILE, **where))[0] == 0
    assert (await mud("db", "prune", "--include-old", **where))[0] == 0
    kept = (await stored_keys(db_url, tmp_path / "data"))["memory_entries"]
    assert {(bo, last + 1), (bo, last + 2), (bo, last + 3)} <= kept


async def test_the_admin_can_count_and_then_prune_old_rows(old, serve, db_url, calendar, tmp_path):
    where = {"data": tmp_path / "data", "db": db_url}
    await mud("restore", old / SQLITE_FILE, **where)
    calendar.wait(days=3650)
    before = await stored_keys(db_url, tmp_path / "data")
    status, said = await mud("db", "prune", "--dry-run", **where)
    assert (status, "routine lines: 0" in said, "--include-old" in said) == (0, True, True)

    _status, foretold = await mud("db", "prune", "--dry-run", "--include-old", **where)
    assert await stored_keys(db_url, tmp_path / "data") == before
    _status, said = await mud("db", "prune", "--include-old", **where)
    assert said.splitlines() == ["Deleted:", *foretold.splitlines()[1:]]
    after = await stored_keys(db_url, tmp_path / "data")
    assert len(before["memory_entries"] - after["memory_entries"]) >= IDLE_LINES - 20
    assert (after["run_events"], after["watermarks"]) == (set(), set())
    assert all(before[table] - after[table] for table in ("journal", "past", "touches"))
    await play_on(await serve(world=RELEASE / "world", db=db_url))
