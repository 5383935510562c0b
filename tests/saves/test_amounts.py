"""Coins, experience and other amounts rewind as changes, so what others add neither blocks a load nor doubles."""

import json

import pytest
from sqlalchemy import func, select, update

from mud.engine.rules.character.progression import experience_of
from mud.saves import journal_gc
from mud.store.db import tables

CHORES = """interactions:
  sweep: {commands: [sweep floor], do: [{coins: 5}]}
  wish: {commands: [make a wish], do: [{coins: -10}]}
  prize: {commands: [claim prize], when: [{not: {flag: won}}], do: [{set: won}, {coins: 50}]}
"""


@pytest.fixture
async def ada(game):
    game.edit("areas/fair.yaml", "interactions:\n", CHORES)
    await game.restart()
    return await game.join("Ada")


@pytest.fixture
async def bo(game, ada):
    return await game.join("Bo")


async def journal_rows(game):
    await game.store.committer.durable()
    async with game.store.database.reading() as connection:
        return await connection.scalar(select(func.count()).select_from(tables.journal))


async def test_a_gift_does_not_keep_earlier_turns_from_being_undone(ada, bo):
    await ada.save()
    ada.types("buy sword", "sweep floor")
    bo.types("give 1 coin to Ada")
    assert await ada.load() == "Loaded quicksave."
    assert (ada.holds, ada.coins, bo.coins) == ([], 31, 29)


async def test_a_gift_does_not_keep_a_later_save_from_loading(game, ada, bo):
    await ada.save("start")
    ada.types("buy sword", "claim prize", "sweep floor")
    await ada.save("good")
    await ada.load("start")
    bo.types("give 1 coin to Ada")
    await game.restart()
    assert await ada.load("good") == "Loaded good."
    assert (ada.holds, ada.coins) == (["sword"], 76)


async def test_a_gift_does_not_keep_a_line_from_being_undone(ada, bo):
    ada.types("buy sword")
    bo.types("give 1 coin to Ada")
    assert (await ada.undo()).startswith("Undone")
    assert (ada.holds, ada.coins) == ([], 31)


async def test_experience_from_a_party_mate_is_added_to_a_later_save(game, ada, bo):
    game.edit("areas/fair.yaml", "npcs:\n", "npcs:\n  mole: {name: mole, in: green, hp: 1, xp: 40}\n")
    await game.restart()
    await ada.save("start")
    ada.types("north", "attack rat")
    game.wait(100)
    earned = experience_of(ada.view, ada.id)
    await ada.save("good")
    await ada.load("start")
    bo.types("party invite Ada")
    ada.types("party join Bo")
    bo.types("attack mole")
    game.wait(100)
    assert (earned, experience_of(ada.view, ada.id)) == (18, 20)
    assert await ada.load("good") == "Loaded good."
    assert experience_of(ada.view, ada.id) == 38


async def test_earnings_that_were_given_away_stay_earned_and_no_more_of_them(ada, bo):
    await ada.save()
    ada.types("claim prize", "sweep floor", "sweep floor", "take pebble", "give 75 coins to Bo")
    assert "less than you have spent" in await ada.load()
    ada.types("claim prize")
    assert (ada.holds, ada.coins, bo.coins) == ([], 5, 105)


async def test_a_purse_may_be_overdrawn_on_the_way_back_if_it_is_not_at_the_end(ada, bo):
    await ada.save()
    ada.types("buy sword", "claim prize", "give 30 coins to Bo", "make a wish")
    await ada.load()
    assert (ada.holds, ada.coins) == ([], 0)


async def test_only_what_can_still_be_paid_for_comes_back(ada, bo):
    await ada.save("start")
    ada.types("buy sword", "buy ribbon", "take pebble")
    await ada.save("good")
    await ada.load("start")
    ada.types("give 25 coins to Bo")
    await ada.load("good")
    assert (ada.holds, ada.coins, bo.coins) == (["pebble", "ribbon"], 3, 55)


async def test_one_thing_that_was_taken_meanwhile_costs_only_its_own_price(ada, bo):
    ada.types("take key", "unlock gate", "east", "take gem", "west")
    await ada.save("start")
    ada.types("sell gem", "buy sword", "sweep floor")
    await ada.save("good")
    await ada.load("start")
    ada.types("give gem to Bo")
    await ada.load("good")
    assert (ada.holds, ada.coins, bo.holds) == (["key", "sword"], 25, ["gem"])


async def test_a_refund_that_was_given_away_is_not_paid_again(ada, bo):
    await ada.save("start")
    ada.types("make a wish")
    await ada.save("good")
    await ada.load("start")
    ada.types("give 30 coins to Bo")
    for slot in ("good", "start", "good", "start"):
        await ada.load(slot)
        assert (ada.coins, bo.coins) == (0, 60)


async def test_going_back_and_forth_adds_no_more_to_the_journal_each_time(game, ada, bo):
    await ada.save("start")
    ada.types(*["sweep floor"] * 20, "buy sword")
    await ada.save("good")
    before = await journal_rows(game)
    for _ in range(8):
        await ada.load("start")
        await ada.load("good")
    assert ada.coins == 120
    assert await journal_rows(game) <= before + 16 * 3


async def test_old_changes_to_an_amount_are_compacted_into_their_sum(game, ada, bo, monkeypatch):
    monkeypatch.setattr(journal_gc, "SEPARATE_AMOUNT_CHANGES", 30)
    await ada.save()
    for _ in range(100):
        ada.types("sweep floor")
        bo.types("sweep floor", "give 1 coin to Ada")
    await game.collect_garbage()
    assert len(await game.store.history.entries(ada.id, 0)) == 30
    await ada.load()
    assert ada.coins == 130


@pytest.mark.parametrize(("gift", "holds", "coins"), [(False, [], 30), (True, ["sword"], 21)])
async def test_entries_that_0_1_0_wrote_go_by_value_beneath_newer_ones(game, ada, bo, gift, holds, coins):
    await ada.save()
    ada.types("buy sword")
    await game.store.committer.durable()
    [entry] = await game.store.history.entries(ada.id, 0)
    game.store.committer.execute(update(tables.journal).values(entry=json.dumps(json.loads(entry.to_text())[:5])))
    ada.types("sweep floor")
    await ada.save("good")
    if gift:
        bo.types("give 1 coin to Ada")
    await ada.load("quicksave")
    assert (ada.holds, ada.coins) == (holds, coins)
    await ada.load("good")
    assert (ada.holds, ada.coins) == (["sword"], 25 + gift)
