"""Commits are single rows of a log, which the tables catch up with, after a crash too."""

import asyncio
import json
import random
import threading

import pytest
from sqlalchemy import event, insert, select, text

from memory import Entry, Kind
from mud.store import DatabaseError, open_store
from mud.store.db import committer, tables
from mud.store.db.writer import DatabaseWriter
from mud.store.runs import BEGAN, RunEvent
from tests.support.command import mud
from tests.support.databases import KINDS, crash, fresh_database
from tests.support.turn_records import key, play


async def rows_of(store, table):
    async with store.database.reading() as connection:
        return (await connection.execute(select(table).order_by(*table.primary_key))).all()


async def until_rows(store, table):
    async with asyncio.timeout(20):
        while not (rows := await rows_of(store, table)):
            await asyncio.sleep(0.01)
    return rows


def entry(number, kind=Kind.ROUTINE, words="look"):
    return Entry(number, kind, number, number / 4, "Zoë", words, {})


@pytest.fixture(autouse=True)
def no_alarms(monkeypatch):
    monkeypatch.setattr(committer, "LOG_SECONDS", 3600)
    monkeypatch.setattr(committer, "TABLE_SECONDS", 3600)


async def test_a_commit_is_one_row_and_a_reader_brings_the_tables_up_to_date(store):
    store.memory.append("@ada", entry(1))
    play(store, "@ada", {"pebble": (None, "@ada")})
    play(store, "@bo", {"apple": (None, "@bo")})
    await store.committer.confirmed()
    assert (len(await rows_of(store, tables.commit_log)), await rows_of(store, tables.state)) == (1, [])
    assert await store.memory.last_id("@ada") == 1
    assert (await rows_of(store, tables.commit_log), len(await rows_of(store, tables.state))) == ([], 2)


@pytest.mark.parametrize("kind", Kind)
async def test_an_answer_waits_for_replies_facts_and_what_a_player_asked_for(store, kind):
    store.memory.append("@ada", entry(1, kind))
    waited_for = Kind.ASSISTANT, Kind.TOOL, Kind.FACT, Kind.PIN, Kind.FORGET, Kind.REWIND
    assert store.committer.holds_output == (kind in waited_for)
    await store.committer.confirmed()
    assert not store.committer.holds_output


async def test_what_nobody_waits_for_is_logged_unasked(store, monkeypatch):
    monkeypatch.setattr(committer, "LOG_SECONDS", 0.01)
    store.memory.append("@ada", entry(1))
    await until_rows(store, tables.commit_log)
    assert not store.committer.idle


async def test_the_tables_catch_up_when_the_log_is_old(store, monkeypatch):
    monkeypatch.setattr(committer, "TABLE_SECONDS", 0.01)
    play(store, "@ada", {"pebble": (None, "@ada")})
    await until_rows(store, tables.state)
    assert await rows_of(store, tables.commit_log) == []


async def test_the_tables_catch_up_when_the_log_is_long(store):
    for number in range(committer.FIRST_BACKLOG):
        play(store, "@ada", {f"thing{number}": (None, "@ada")})
        if number % 100 == 0:
            await store.committer.confirmed()
    await store.committer.confirmed()
    assert len(await rows_of(store, tables.state)) == committer.FIRST_BACKLOG
    assert await rows_of(store, tables.commit_log) == []


@pytest.mark.parametrize(("seconds", "is_sooner"), [(1e-9, True), (3600, False)])
async def test_the_tables_catch_up_sooner_after_a_slow_update(tmp_path, monkeypatch, seconds, is_sooner):
    monkeypatch.setattr(committer, "UPDATE_SECONDS", seconds)
    store = await open_store(None, tmp_path)
    for _batch in range(3):
        await store.committer.durable()
        for _item in range(committer.LEAST_BACKLOG):
            play(store, "@ada", {"pebble": (None, "@ada")})
    await store.committer.confirmed()
    assert store.committer.idle == is_sooner
    await store.close()


async def test_a_large_commit_goes_straight_to_the_tables(store):
    play(store, "@ada", {"scroll": (None, "x" * committer.LARGEST_LOG_ROW)})
    await store.committer.confirmed()
    assert (await rows_of(store, tables.commit_log), len(await rows_of(store, tables.state))) == ([], 1)


@pytest.mark.parametrize("got_through", [True, False])
async def test_a_row_whose_answer_is_lost_is_applied_once(store, db_url, tmp_path, monkeypatch, got_through):
    append = DatabaseWriter.append_to_log

    async def lose_the_answer(writer, row):
        if got_through:
            await append(writer, row)
        raise OSError("connection lost")

    monkeypatch.setattr(DatabaseWriter, "append_to_log", lose_the_answer)
    play(store, "@ada", {"pebble": (None, "@ada")})
    await store.committer.confirmed()
    await crash(store)
    reopened = await open_store(db_url, tmp_path / "data")
    try:
        assert len(await reopened.history.entries("@ada", 0)) == 1
    finally:
        await reopened.close()


async def test_the_event_loop_runs_while_sqlite_writes(tmp_path):
    store = await open_store(None, tmp_path)
    began, loop_ran = threading.Event(), threading.Event()

    def wait_for_the_loop(*_arguments):
        began.set()
        assert loop_ran.wait(20)

    event.listen(store.database.writing_engine, "before_cursor_execute", wait_for_the_loop)
    done = store.committer.execute(text("DELETE FROM slots"))
    await asyncio.to_thread(began.wait)
    assert not done.done()
    loop_ran.set()
    await done
    assert await store.close()


async def write_at_random(store, seed):
    dice, places, said = random.Random(seed), {}, 0
    values = ["inn", "@ada", ("a", 1, (2.5, True)), "🐀 \ud800 '%s?", None]
    for step in range(150):
        subjects = dice.sample(["pebble", "apple", "第", "x ", "X"], dice.randint(1, 3))
        changes = {subject: (places.get(subject), dice.choice(values)) for subject in subjects}
        places |= {subject: new for subject, (_old, new) in changes.items()}
        play(store, dice.choice(["@ada", "@bo", "@cy"]), changes, relied=dice.sample(["door", "pebble"], 1))
        match dice.randrange(12):
            case 0:
                store.journal.bookmark()
            case 1:
                store.values.set(dice.choice("ab"), dice.choice([None, step, {"é": [1]}]))
            case 2 | 3:
                said += 1
                store.memory.append("@ada", entry(said, dice.choice([Kind.ROUTINE, Kind.USER]), "'\\%s\0 🐀"))
                store.memory.add_vectors("@ada", "e5", {said: dice.randbytes(8)})
            case 4:
                store.runs.add("@ada", RunEvent(step, 0, BEGAN, step / 3, {"line": "🐀"}))
            case 5:
                store.journal.set_undo_point("@ada", lambda step=step: f"before {step}")
            case 6 if step < 75:
                store.history.forget("@bo", up_to=step)
        yield


async def everything_in(store):
    """All but the game's seed, which is drawn anew for each database."""
    found = {table.name: await rows_of(store, table) for table in tables.CONTENTS}
    return found | {"game": [row[1:] for row in found["game"]]}


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("kind", KINDS)
async def test_a_replayed_log_gives_the_same_tables_as_writing_each_turn_at_once(tmp_path, kind, seed):
    with fresh_database(kind) as url:
        store = await open_store(url, tmp_path / "careful")
        async for _ in write_at_random(store, seed):
            await store.committer.durable()
        expected = await everything_in(store)
        await store.close()
    with fresh_database(kind) as url:
        store, dice = await open_store(url, tmp_path / "crashed"), random.Random(seed)
        async for _ in write_at_random(store, seed):
            if dice.random() < 0.3:
                await store.committer.confirmed()
        store.journal.note_clock(75)
        await store.committer.confirmed()
        assert len(await rows_of(store, tables.commit_log)) > 5
        await crash(store)
        store = await open_store(url, tmp_path / "crashed")
        replayed = await everything_in(store)
        await store.close()
    assert replayed == expected


async def reopened_with_log(store, db_url, tmp_path, body):
    async with store.database.writing() as connection:
        await connection.execute(insert(tables.commit_log).values(number=1, body=body))
    await store.close()
    return await open_store(db_url, tmp_path / "data")


async def test_the_logs_format_stays_readable_and_a_bad_row_in_it_is_dropped_alone(store, db_url, tmp_path):
    pebble = ["place", "pebble", ""]
    line = ["@ada", 1, "routine", 1, 0.5, "", "look", None]
    body = {
        "turns": [[7, 3.5, [[pebble, "@ada"]], [[pebble, None]], [[pebble, "@ada"]], []]],
        "values": [["tokens", "5"]],
        "runs": [[1, 0, "@ada", "began", 0.5, "{}"]],
        "memory_entries": [line, line],
        "memory_vectors": [["@ada", "e5", 1, "00ff"]],
    }
    store = await reopened_with_log(store, db_url, tmp_path, json.dumps(body))
    try:
        world = await store.load_world()
        assert (world.values, world.turn, world.clock) == ({key("pebble"): "@ada"}, 7, 3.5)
        assert (await store.values.get("tokens"), await store.memory.last_id("@ada")) == (5, 1)
        assert len(await store.runs.outlines()) == 1
        assert [page async for page in store.memory.vectors("@ada", "e5")] == [{1: b"\x00\xff"}]
    finally:
        await store.close()


@pytest.mark.parametrize("body", ["{", '{"unheard_of": [1]}', '{"turns": [[1]]}', "[]"])
async def test_a_damaged_log_is_refused_and_left_as_it_is(store, db_url, tmp_path, body):
    with pytest.raises(DatabaseError, match=r"commit log .* is damaged"):
        await reopened_with_log(store, db_url, tmp_path, body)
    shared = await open_store(db_url, tmp_path / "data", exclusive=False)
    assert await rows_of(shared, tables.commit_log) == [(1, body)]
    await shared.close()


@pytest.mark.parametrize("body", ["{", "[]", '{"values": [1]}'])
async def test_a_backup_can_be_restored_over_a_damaged_log(store, db_url, tmp_path, body):
    where = {"data": tmp_path / "data", "db": db_url}
    assert (await mud("backup", tmp_path / "good.db", **where))[0] == 0
    with pytest.raises(DatabaseError, match="Restore a backup"):
        await reopened_with_log(store, db_url, tmp_path, body)
    assert (await mud("backup", tmp_path / "damaged.db", **where))[0] == 0
    assert (await mud("restore", tmp_path / "good.db", **where))[0] == 0
    assert await (await open_store(db_url, tmp_path / "data")).close()
