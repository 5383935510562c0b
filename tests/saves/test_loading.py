"""A load takes back what you did, and leaves what others have built on."""

import asyncio

import pytest

from mud.engine.core.keys import FACT, OPENING, QUEST, STATE
from mud.engine.core.outcomes import Refusal
from mud.engine.rules.character.quests import facts_of


async def test_a_gift_stays_and_the_rest_is_rewound(game):
    ada, bo = await game.join("Ada"), await game.join("Bo")
    ada.types("take pebble")
    await ada.save()
    ada.types("give pebble to Bo", "take key", "north")
    told = await ada.load()
    assert (ada.holds, ada.room, bo.holds, game.place_of("key")) == ([], "green", ["pebble"], "green")
    assert "You give the pebble to Bo. (It involved Bo.)" in told
    assert "key" not in told


async def test_a_sword_that_was_bought_and_given_away_stays_paid_for(game):
    ada, bo = await game.join("Ada"), await game.join("Bo")
    await ada.save()
    ada.types("buy sword")
    after_the_sword = ada.coins
    ada.types("give sword to Bo", "buy ribbon")
    assert 30 > after_the_sword > ada.coins
    told = await ada.load()
    assert (ada.holds, ada.coins, bo.holds) == ([], after_the_sword, ["sword"])
    assert "Something that stays for Bo depends on it." in told


async def test_nobody_is_locked_in_behind_a_door_that_they_went_through(game):
    ada, bo = await game.join("Ada"), await game.join("Bo")
    await ada.save()
    ada.types("take key", "unlock gate", "open gate")
    bo.types("east")
    assert "Bo has since used it" in await ada.load()
    bo.types("west")
    assert (bo.room, ada.holds) == ("green", [])


async def test_a_way_out_that_someone_needs_stays_though_they_have_not_used_it(game):
    ada, bo = await game.join("Ada"), await game.join("Bo")
    await ada.save()
    ada.types("take pebble", "north", "lower ladder")
    bo.types("down")
    assert "Bo would be trapped without it." in await ada.load()
    bo.types("north")
    assert (bo.room, ada.holds) == ("tent", [])


async def test_a_door_that_nobody_used_is_locked_again(game):
    ada, bo = await game.join("Ada"), await game.join("Bo")
    await ada.save()
    ada.types("take key", "unlock gate", "open gate")
    bo.types("look", "take pebble", "north")
    assert await ada.load() == "Loaded quicksave."
    assert game.engine.state.get(OPENING, "gate") is None


async def test_a_position_with_no_way_out_becomes_the_start(game):
    ada, bo = await game.join("Ada"), await game.join("Bo")
    bo.types("take key", "unlock gate", "open gate")
    ada.types("east")
    await ada.save()
    ada.types("west", "north")
    bo.types("close gate", "lock gate")
    assert "no way out of The Vault" in await ada.load()
    assert ada.room == "green"


@pytest.mark.parametrize(
    ("before", "after", "bo_holds"),
    [
        ([], ["put pebble in bag"], ["bag", "pebble"]),
        (["put pebble in bag"], ["take pebble from bag"], ["bag"]),
    ],
)
async def test_a_load_does_not_reach_into_a_bag_that_was_given_away(game, before, after, bo_holds):
    ada, bo = await game.join("Ada"), await game.join("Bo")
    ada.types("take bag", "take pebble", *before)
    await ada.save()
    ada.types(*after, "give bag to Bo")
    assert "what Bo is carrying" in await ada.load()
    assert bo.holds == bo_holds


async def test_what_one_was_given_since_the_save_is_kept(game):
    ada, bo = await game.join("Ada"), await game.join("Bo")
    await ada.save()
    bo.types("take pebble", "give pebble to Ada", "give 5 coins to Ada")
    ada.types("drop pebble", "buy ribbon")
    await ada.load()
    assert (ada.holds, ada.coins, bo.coins) == (["pebble"], 35, 25)


@pytest.mark.parametrize("company", [False, True])
async def test_a_later_save_can_be_loaded_after_an_earlier_one(game, company):
    ada = await game.join("Ada")
    if company:
        await game.join("Bo")
    await ada.save("A")
    ada.types("buy sword", "take bun", "eat bun", "north", "lower ladder")
    await ada.save("B")
    at_b = game.state()
    ada.types("drop sword")
    await ada.load("A")
    assert (ada.holds, ada.coins, ada.room) == ([], 30, "green")
    await ada.load("B")
    assert game.state() == at_b


async def test_a_load_is_taken_back_in_independent_groups(game):
    ada, bo = await game.join("Ada"), await game.join("Bo")
    await ada.save("A")
    ada.types("take pebble", "take key")
    await ada.save("B")
    await ada.load("A")
    bo.types("take pebble")
    told = await ada.load("B")
    assert (ada.holds, bo.holds) == (["key"], ["pebble"])
    assert "pebble" in told


async def test_the_automatic_save_takes_a_load_back(game):
    ada = await game.join("Ada")
    await ada.save("first")
    ada.types("take pebble", "north")
    await ada.load()
    assert await ada.load("autosave") == "Loaded autosave."
    assert (ada.holds, ada.room) == (["pebble"], "tent")
    assert await ada.load() == "Loaded first."


async def test_the_automatic_saves_of_the_last_three_loads_are_kept(game):
    ada = await game.join("Ada")
    await ada.save()
    for thing in ("box", "pebble", "key", "bag"):
        ada.types(f"take {thing}")
        await ada.load()
    names = [slot.name for slot in await game.saves.slots(ada.id)]
    assert names == ["autosave", "autosave~2", "autosave~3", "quicksave"]
    assert await ada.load("Autosave~3") == "Loaded autosave~3."
    assert ada.holds == ["pebble"]
    with pytest.raises(Refusal):
        await ada.save("autosave~2")


@pytest.mark.parametrize("bo_then", ["stays", "acts and leaves"])
@pytest.mark.parametrize(
    ("part", "read"),
    [("slots", "modules"), ("history", "entries"), ("history", "touches"), ("history", "overwritten_since")],
)
async def test_a_load_is_not_exact_if_someone_joins_after_any_of_its_reads(game, monkeypatch, part, read, bo_then):
    bo = await game.join("Bo")
    bo.leave()
    ada = await game.join("Ada")
    await ada.save()
    ada.types("take key")
    game.wait(100)
    now, real_read = game.engine.clock.now(), getattr(getattr(game.store, part), read)

    async def read_and_let_bo_in(*arguments, **options):
        result = await real_read(*arguments, **options)
        await game.join("Bo")
        if bo_then != "stays":
            bo.types("take pebble", "north", "drop pebble", "south")
            bo.leave()
        return result

    monkeypatch.setattr(getattr(game.store, part), read, read_and_let_bo_in)
    await ada.load()
    assert (ada.holds, game.engine.clock.now()) == ([], now)
    assert game.place_of("pebble") == ("green" if bo_then == "stays" else "tent")


async def test_a_lone_load_is_exact_with_the_clock_and_npcs(game):
    bo = await game.join("Bo")
    bo.types("take bun", "eat bun")
    bo.leave()
    ada = await game.join("Ada")
    ada.types("north", "attack rat")
    await ada.save()
    then = game.state(), game.engine.clock.now()
    game.wait(500)
    ada.types("take fang", "south", "take bun")
    await game.restart()
    await game.collect_garbage()
    assert "bun" in ada.holds
    await ada.load()
    assert (game.state(), game.engine.clock.now()) == then


@pytest.mark.parametrize("bo_is", ["online", "gone after acting"])
async def test_the_clock_stays_when_anyone_else_took_part(game, bo_is):
    ada, bo = await game.join("Ada"), await game.join("Bo")
    await ada.save()
    if bo_is != "online":
        bo.types("take pebble")
        bo.leave()
    game.wait(100)
    now, goose = game.engine.clock.now(), game.place_of("goose")
    await ada.load()
    assert (game.engine.clock.now(), game.place_of("goose")) == (now, goose)


async def test_a_timer_is_taken_back_with_the_turn_that_set_it(game):
    ada, bo = await game.join("Ada"), await game.join("Bo")
    ada.types("take bun")
    await ada.save()
    ada.types("eat bun")
    game.wait(70)
    await ada.load()
    game.wait(70)
    assert game.place_of("bun") == ada.id

    ada.types("eat bun")
    game.wait(70)
    bo.types("take bun")
    await ada.load()
    assert (ada.holds, bo.holds) == ([], ["bun"])


async def test_a_load_does_not_reroll(game):
    ada, _bo = await game.join("Ada"), await game.join("Bo")
    ada.types("north")
    await ada.save()
    blows = set()
    for _ in range(6):
        blows.add(ada.types("attack rat"))
        await ada.load()
    assert len(blows) == 1


async def test_preferences_are_not_taken_back(game):
    ada = await game.join("Ada")
    await ada.save()
    ada.types("alias grab take pebble")
    await ada.load()
    ada.types("grab")
    assert ada.holds == ["pebble"]


async def test_what_others_do_while_the_journal_is_being_read_counts(game):
    ada, bo = await game.join("Ada"), await game.join("Bo")
    ada.types("take pebble")
    for pause in range(0, 60, 3):
        await ada.save()
        ada.types("drop pebble")
        loading = asyncio.create_task(ada.load())
        for _ in range(pause):
            await asyncio.sleep(0.0001)
        bo.types("take pebble")
        was_quick_enough = bo.holds == ["pebble"]
        bo.types("drop pebble")
        await loading
        assert game.place_of("pebble") == ("green" if was_quick_enough else ada.id)
        ada.types("take pebble")


async def test_quests_and_facts_go_back_and_new_presets_are_filled_in(game):
    ada, _bo = await game.join("Ada"), await game.join("Bo")
    await ada.save()
    ada.types("north", "lower ladder")
    game.edit("world.yaml", "facts:", "facts:\n  rain: It has rained all week.")
    await game.restart()
    await ada.load()
    state = game.engine.state
    assert not (state.details(QUEST, ada.id) or state.details(FACT, ada.id) or state.get(STATE, "", "ladder_down"))
    assert set(facts_of(ada.view)) == {"fair", "rain"}


@pytest.mark.parametrize("company", [False, True])
async def test_a_save_outlives_a_room_an_item_and_a_quest(game, company):
    ada = await game.join("Ada")
    if company:
        await game.join("Bo")
    ada.types("take pebble", "take key", "take box", "north", "lower ladder", "south", "unlock gate", "east")
    ada.types("drop box")
    await ada.save()
    ada.types("take box", "west", "drop pebble")
    area = "areas/fair.yaml"
    game.edit(area, " east: {to: vault, door: gate},", "")
    game.edit(area, "  vault:\n    name: The Vault\n    description: Bare stone.\n", "")
    game.edit(area, "    exits: {west: {to: green, door: gate}}\n", "")
    game.edit(area, "  gem: {name: gem, in: vault, value: 8}\n", "")
    game.edit(area, "  pebble: {name: pebble, in: green}\n", "")
    game.edit(area, "rescue", "other")
    await game.restart()
    told = await ada.load()
    assert (ada.room, ada.holds, game.place_of("box")) == ("green", ["key"], "green")
    assert [told.count(lost) for lost in ("The Vault", "pebble", "The Rescue")] == [1, 1, 1]


async def test_a_world_can_turn_loading_and_undo_off(game):
    game.edit("world.yaml", "facts:", "saves: {load: false, undo: false}\nfacts:")
    await game.restart()
    ada = await game.join("Ada")
    await ada.save()
    ada.types("take pebble")
    assert await ada.load() == "This world doesn't allow loading."
    assert await ada.undo() == "This world doesn't allow undo."
    assert ada.holds == ["pebble"]


async def test_a_world_can_bar_them_in_a_fight(game):
    game.edit("world.yaml", "facts:", "saves: {in_combat: false}\nfacts:")
    await game.restart()
    ada = await game.join("Ada")
    await ada.save()
    ada.types("north", "attack rat")
    assert "in a fight" in await ada.load()
    assert "in a fight" in await ada.undo()
    game.wait(100)
    assert await ada.load() == "Loaded quicksave."
