"""The journal drops what no save needs."""

from sqlalchemy import func, select

from mud.saves.journal_gc import UNDO_DEPTH
from mud.store.db import tables


async def rows(table):
    await table.saves.journal_gc.finish()
    await table.store.committer.durable()
    async with table.store.database.reading() as connection:
        counts = [select(func.count()).select_from(each) for each in (tables.journal, tables.past, tables.touches)]
        return [await connection.scalar(count) for count in counts]


async def test_the_journal_stays_small_by_itself_however_long_ago_a_save_was(table):
    ada, bo = await table.join("Ada"), await table.join("Bo")
    await ada.save()
    ada.types("buy sword")
    for _ in range(300):
        ada.types("take pebble", "north", "drop pebble", "take pebble", "south", "drop pebble")
        bo.types("take key", "drop key")
        table.wait(30)
        await table.store.committer.durable()
    journal, _past, _touches = await rows(table)
    assert journal < 500
    await table.tidy()
    journal, past, touches = await rows(table)
    assert journal < 2 * UNDO_DEPTH + 10
    assert past + touches < 30
    await ada.load()
    assert (ada.holds, ada.coins, table.place_of("pebble")) == ([], 30, "green")


async def test_nothing_is_left_once_the_last_save_and_player_are_gone(table):
    ada = await table.join("Ada")
    await ada.save()
    ada.types("buy sword", "take bun", "eat bun")
    table.wait(100)
    ada.leave()
    table.saves.forget(ada.id)
    await table.tidy()
    assert await rows(table) == [0, 0, 1]
    assert await table.saves.slots(ada.id) == []
