"""The journal drops what no save needs."""

import asyncio
import time

from sqlalchemy import func, insert, select

from mud.saves import journal_gc
from mud.saves.journal_gc import UNDO_DEPTH
from mud.store.db import pacing, tables
from mud.store.watermarks import TURN
from tests.support.databases import note_holds_at_commits


async def rows(game):
    await game.saves.journal_gc.finish()
    await game.store.committer.durable()
    async with game.store.database.reading() as connection:
        counts = [select(func.count()).select_from(each) for each in (tables.journal, tables.past, tables.touches)]
        return [await connection.scalar(count) for count in counts]


async def test_the_journal_stays_small_by_itself_however_long_ago_a_save_was(game):
    ada, bo = await game.join("Ada"), await game.join("Bo")
    await ada.save()
    ada.types("buy sword")
    for _ in range(300):
        ada.types("take pebble", "north", "drop pebble", "take pebble", "south", "drop pebble")
        bo.types("take key", "drop key")
        game.wait(30)
        await game.store.committer.durable()
    journal, _past, _touches = await rows(game)
    assert journal < 500
    await game.collect_garbage()
    journal, past, touches = await rows(game)
    assert journal < 2 * UNDO_DEPTH + 10
    assert past + touches < 30
    await ada.load()
    assert (ada.holds, ada.coins, game.place_of("pebble")) == ([], 30, "green")


async def test_nothing_is_left_once_the_last_save_and_player_are_gone(game):
    ada = await game.join("Ada")
    await ada.save()
    ada.types("buy sword", "take bun", "eat bun")
    game.wait(100)
    ada.leave()
    game.saves.forget(ada.id)
    await game.collect_garbage()
    assert await rows(game) == [0, 0, 1]
    assert await game.saves.slots(ada.id) == []


async def test_undo_points_from_before_an_upgrade_stay_but_undo_goes_no_further(game):
    ada, store = await game.join("Ada"), game.store
    ada.types("north", "south")
    await store.committer.execute(insert(tables.watermarks).values(kind=TURN, subject="", number=store.journal.turn))
    ada.types(*["north", "south"] * UNDO_DEPTH)
    await game.collect_garbage()
    assert len(await store.history.undo_points(ada.id, 100)) == UNDO_DEPTH + 2
    assert [(await ada.undo()).startswith("Undone") for _ in range(UNDO_DEPTH + 1)] == [True] * UNDO_DEPTH + [False]


async def test_no_output_waits_for_the_collector(game, monkeypatch):
    ada = await game.join("Ada")
    ada.types("take key", "drop key")
    await ada.save()
    ada.types(*["take pebble", "drop pebble"] * 100)
    before = await rows(game)
    held = note_holds_at_commits(game.store, monkeypatch)
    await game.collect_garbage()
    assert all(left < had for left, had in zip(await rows(game), before, strict=True))
    assert set(held) == {False}


async def test_the_collector_waits_after_a_load_unless_it_is_awaited(game, monkeypatch):
    monkeypatch.setattr(journal_gc, "SECONDS_AFTER_A_LOAD", 3600)
    ada = await game.join("Ada")
    await ada.save()
    ada.types(*["take pebble", "drop pebble"] * 50, "take key")
    await ada.load()
    await game.store.committer.durable()
    entries = len(await game.store.history.entries(ada.id, 0))
    game.saves.journal_gc.request(ada.id)
    await asyncio.sleep(0.3)
    assert len(await game.store.history.entries(ada.id, 0)) == entries
    assert (await rows(game))[0] < entries / 2


async def test_paced_work_lets_other_tasks_run():
    other = asyncio.create_task(asyncio.sleep(0))
    seen = []
    async for _ in pacing.paced(range(2)):
        seen.append(other.done())
        until = time.perf_counter() + pacing.WORK_SECONDS
        while time.perf_counter() < until:
            pass
    await other
    assert seen == [False, True]
