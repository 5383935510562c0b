"""The journal drops what no save needs."""

from sqlalchemy import func, select

from mud.saves.journal_gc import UNDO_DEPTH
from mud.store.db import tables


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
