import asyncio
import json
import threading

import pytest
from sqlalchemy import event, func, insert, select, text, update
from sqlalchemy.exc import OperationalError

from mud.store import open_store
from mud.store.db import committer, tables
from mud.store.errors import WriteFailed
from tests.support.turn_records import key, play


async def count(store, table):
    async with store.database.reading() as connection:
        return await connection.scalar(select(func.count()).select_from(table))


async def stored_values(store):
    await store.committer.durable()
    async with store.database.reading() as connection:
        return {row.name: json.loads(row.value) for row in await connection.execute(select(tables.named_values))}


def named(number):
    return {"digest": bytes([number]) * 16, "name": str(number), "value": "1"}


async def test_all_that_is_queued_together_is_one_commit(store):
    commits = []
    event.listen(store.database.writing_engine, "commit", commits.append)
    for number in range(50):
        play(store, "@ada", {"pebble": (str(number), str(number + 1))})
        store.committer.insert(tables.named_values, named(number))
    assert not store.committer.idle
    await store.committer.durable()
    assert len(commits) == 1
    assert store.committer.idle
    assert (await store.load_world()).values == {key("pebble"): "50"}
    assert await count(store, tables.named_values) == 50


async def test_rows_and_work_run_in_the_order_queued(store):
    def clear(connection):
        connection.execute(tables.named_values.delete())

    store.committer.insert(tables.named_values, named(1))
    done = store.committer.submit(clear)
    store.committer.insert(tables.named_values, named(2))
    await done
    assert await stored_values(store) == {"2": 1}


@pytest.mark.parametrize("got_through", [True, False])
async def test_a_commit_whose_answer_is_lost_is_applied_once(store, monkeypatch, got_through):
    dialect = store.database.writing_engine.dialect
    real_commit = dialect.do_commit

    def lose_the_answer(connection):
        monkeypatch.undo()
        if got_through:
            real_commit(connection)
        raise OperationalError("COMMIT", None, OSError("connection lost"))

    def add_one(connection):
        connection.execute(update(tables.game).values(clock=tables.game.c.clock + 1))

    monkeypatch.setattr(dialect, "do_commit", lose_the_answer)
    await store.committer.submit(add_one)
    await store.committer.submit(add_one)
    assert (await store.load_world()).clock == 2


async def test_nothing_is_durable_while_the_database_is_unavailable_and_all_of_it_afterwards(store):
    signals = asyncio.Queue()
    store.committer.watch(signals.put_nowait)
    is_full = True

    def write(_connection):
        if is_full:
            raise OperationalError("INSERT", None, OSError("disk full"))

    play(store, "@ada", {"pebble": (None, "@ada")})
    store.committer.submit(write)
    waiting = asyncio.create_task(store.committer.durable())
    assert await signals.get() is True
    assert not waiting.done()
    assert (await store.load_world()).values == {}

    is_full = False
    await waiting
    assert await signals.get() is False
    assert (await store.load_world()).values == {key("pebble"): "@ada"}
    assert await count(store, tables.journal) == 1


async def test_a_commit_that_hangs_counts_as_unavailable(store, monkeypatch):
    monkeypatch.setattr(committer, "SLOW_SECONDS", 0.01)
    told = threading.Event()
    store.committer.watch(lambda unavailable: unavailable and told.set())

    def hang(connection):
        while not told.is_set():
            connection.execute(select(1)).close()

    await store.committer.submit(hang)
    assert told.is_set()
    assert not store.committer.unavailable


async def test_work_that_can_never_succeed_fails_alone(store):
    def insert_twice(connection):
        connection.execute(insert(tables.named_values), named(1))
        connection.execute(insert(tables.named_values), named(1))

    play(store, "@ada", {"pebble": (None, "@ada")})
    doomed = store.committer.submit(insert_twice)
    store.values.set("after", 1)
    with pytest.raises(WriteFailed):
        await doomed
    assert await stored_values(store) == {"after": 1}
    assert (await store.load_world()).values == {key("pebble"): "@ada"}


async def test_a_bad_row_is_dropped_alone(store):
    for number in (*range(20), 7, *range(20, 30)):
        store.committer.insert(tables.named_values, named(number))
    store.committer.insert(tables.named_values, named(30) | {"name": None})
    assert sorted(map(int, await stored_values(store))) == list(range(30))


@pytest.mark.parametrize("statement", ["DELETE FROM no_such_table", "UPDATE game SET no_such_column = 1"])
async def test_a_statement_that_can_never_succeed_does_not_pause_play(store, statement):
    signals = []
    store.committer.watch(signals.append)
    doomed = store.committer.execute(text(statement))
    play(store, "@ada", {"pebble": (None, "@ada")})
    with pytest.raises(WriteFailed, match="no_such"):
        await doomed
    await store.committer.durable()
    assert ((await store.load_world()).values, signals) == ({key("pebble"): "@ada"}, [])


async def test_an_odd_error_that_does_not_come_again_drops_nothing(store):
    faults = [AttributeError("the driver lost its socket")]

    def write(connection):
        if faults:
            raise faults.pop()
        connection.execute(insert(tables.named_values), named(1))

    await store.committer.submit(write)
    assert await stored_values(store) == {"1": 1}


async def test_a_turn_that_can_never_be_stored_halts_and_is_not_confirmed(store):
    async with store.database.writing() as connection:
        await connection.execute(text("DROP TABLE touches"))
    play(store, "@ada", {"pebble": (None, "@ada")})
    confirming = asyncio.create_task(store.committer.durable())
    await asyncio.wait_for(store.committer.halted.wait(), 20)
    assert "touches" in store.committer.halt_reason
    assert ((await store.load_world()).values, confirming.done()) == ({}, False)
    confirming.cancel()


async def test_a_server_whose_database_was_written_by_another_stops(store):
    async with store.database.writing() as connection:
        await connection.execute(update(tables.commits).values(writer="another"))
    play(store, "@ada", {"pebble": (None, "@ada")})
    await store.committer.halted.wait()
    assert (await store.load_world()).values == {}
    assert await store.close() is False


async def test_a_server_that_was_cut_off_stops_while_its_successor_runs(store, db_url, tmp_path):
    await store._writer.close()  # As when its lock lapses.
    successor = await open_store(db_url, tmp_path / "data")
    try:
        play(store, "@ada", {"pebble": (None, "@ada")})
        await asyncio.wait_for(store.committer.halted.wait(), 20)
        assert (await successor.load_world()).values == {}
    finally:
        await successor.close()


async def test_closing_flushes(db_url, tmp_path):
    store = await open_store(db_url, tmp_path)
    seed = (await store.load_world()).seed
    play(store, "@ada", {"pebble": (None, ("a", 1, (2.5, True))), "apple": (None, "inn")})
    play(store, "@ada", {"apple": ("inn", None)})
    store.journal.note_clock(77.25)
    assert await store.close()
    store = await open_store(db_url, tmp_path)
    world = await store.load_world()
    await store.close()
    assert (world.values, world.turn, world.clock) == ({key("pebble"): ("a", 1, (2.5, True))}, 2, 77.25)
    assert world.seed == seed


async def test_any_text_is_stored_and_keys_differ_by_case_and_trailing_space(store):
    subjects = ["x", "X", "x ", "é", "e", "🐀" * 2000, "'\\%s\0"]
    values = {subject: f"{subject} \ud800 {'第' * 100_000}" for subject in subjects}
    play(store, "@ada", {subject: (None, value) for subject, value in values.items()})
    await store.committer.durable()
    assert (await store.load_world()).values == {key(subject): value for subject, value in values.items()}


async def test_connections_that_the_database_dropped_are_replaced_unannounced(store):
    signals = []
    store.committer.watch(signals.append)
    await store.accounts.create("Ada", "hash")
    if store.database.file:
        await store.database.engine.dispose()
    else:
        async with store.database.reading() as connection:
            others = "SELECT id FROM information_schema.processlist WHERE db = DATABASE() AND id != CONNECTION_ID()"
            for other in (await connection.scalars(text(others))).all():
                await connection.exec_driver_sql(f"KILL {other}")
    play(store, "@ada", {"pebble": (None, "@ada")})
    await store.committer.durable()
    assert all(await asyncio.gather(*(store.accounts.find("ada") for _ in range(3))))
    assert (await store.load_world()).turn == 1
    assert signals == []
