"""Coins, experience and other amounts rewind as changes, so what others add neither blocks a load nor doubles."""

import json

import pytest
from sqlalchemy import func, select, update

from mud.engine.core.keys import AMOUNTS, PLACE, WORLD, Amount, KeyKind
from mud.engine.rules.character.health import health_of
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


async def test_a_fight_beside_a_friend_does_not_keep_a_later_saves_fights_from_coming_back(game, ada, bo):
    ox = "  ox: {name: ox, in: green, hp: 20, damage: 1d2, xp: 40}\n"
    game.edit("areas/fair.yaml", "npcs:\n", "npcs:\n" + ox)
    game.edit("world.yaml", "{coins: 30}", "{coins: 30, hp: 1000}")
    await game.restart()
    await ada.save("start")
    ada.types("north", "attack rat")
    game.wait(100)
    ada.types("take fang")
    await ada.save("good")
    await ada.load("start")
    ada.types("attack ox")
    bo.types("attack ox")
    while game.place_of("ox") == "green":
        game.wait(1)
    health = health_of(ada.view, ada.view.actor)
    assert (experience_of(ada.view, ada.id), health < 1000) == (20, True)
    assert "rewinding" not in await ada.load("good")
    assert (experience_of(ada.view, ada.id), ada.holds) == (38, ["fang"])
    assert health_of(ada.view, ada.view.actor) <= health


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


TALLY = KeyKind[int]("tally", amount=lambda _world, _detail: Amount(most=5))


@pytest.fixture
def tally(game, monkeypatch):
    """Adds to a bounded amount in one turn, and gives its value. With `takes`, a rule reads it and gives that item."""
    monkeypatch.setitem(AMOUNTS, TALLY.name, TALLY.amount)

    def add(player, added=0, *, of=WORLD, takes=None):
        def action(turn):
            value = turn.consult(TALLY, of) if takes else turn.state.get(TALLY, of)
            turn.set(TALLY, of, (value or 0) + added)
            if takes:
                turn.set(PLACE, takes, player.id)

        if added or takes:
            game.publish(*game.engine.run(player.id, action))
        return game.engine.state.get(TALLY, of) or 0

    return add


async def test_what_others_add_to_a_shared_amount_stays_both_ways(ada, bo, tally):
    await ada.save("start")
    tally(ada, 2)
    await ada.save("good")
    tally(bo, 1)
    assert (await ada.load("start"), tally(ada)) == ("Loaded start.", 1)
    tally(bo, 1)
    assert (await ada.load("good"), tally(ada)) == ("Loaded good.", 4)


@pytest.mark.parametrize("added", [0, 1])
async def test_a_shared_amount_that_someone_relied_on_stays(game, ada, bo, tally, added):
    await ada.save()
    tally(ada, 2)
    tally(bo, added, takes="gem")
    tally(ada, 1)
    await game.collect_garbage()
    assert "Bo has since used it or relied on it." in await ada.load()
    assert tally(ada) == 2 + added


async def test_a_load_takes_no_amount_over_its_bound(ada, bo, tally):
    tally(bo, 3)
    await ada.save()
    tally(ada, -2)
    tally(ada, -1)
    tally(bo, 4)
    assert "more than there is room for" in await ada.load()
    assert tally(ada) == 5


async def test_a_reward_for_a_count_that_was_given_away_keeps_the_count(ada, bo, tally):
    await ada.save()
    tally(ada, 2, of=ada.id)
    tally(ada, 1, of=ada.id, takes="gem")
    ada.types("give gem to Bo")
    tally(ada, 1, of=ada.id)
    await ada.load()
    assert (tally(ada, of=ada.id), bo.holds) == (3, ["gem"])
