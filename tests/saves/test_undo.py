from mud.engine.core.keys import TIMER
from mud.saves.journal_gc import UNDO_DEPTH


async def test_undo_passes_over_lines_that_changed_nothing_and_then_goes_further_back(game):
    ada = await game.join("Ada")
    ada.types("take bun", "eat bun", "look", "take moon", "say hello")
    assert await ada.undo() == "Undone: You eat the bun."
    assert ada.holds == ["bun"]
    assert not game.engine.state.details(TIMER, "bun")
    await ada.undo()
    assert game.place_of("bun") == "green"
    assert await ada.undo() == "There is nothing to undo."


async def test_a_line_of_several_turns_is_undone_whole_even_after_a_restart(game):
    ada = await game.join("Ada")
    ada.types("take key", "take pebble and bag then north")
    await game.restart()
    await ada.undo()
    assert (ada.holds, ada.room) == (["key"], "green")


async def test_a_line_that_someone_built_on_is_refused_whole(game):
    ada, bo = await game.join("Ada"), await game.join("Bo")
    ada.types("take pebble", "drop pebble then take key")
    bo.types("take pebble")
    before = game.state()
    assert await ada.undo() == "That can't be undone. Bo has since used it or relied on it."
    assert game.state() == before


async def test_building_on_an_undone_line_does_not_block_the_one_before(game):
    ada, bo = await game.join("Ada"), await game.join("Bo")
    ada.types("take key", "take pebble")
    await ada.undo()
    bo.types("take pebble")
    await ada.undo()
    assert (ada.holds, bo.holds) == ([], ["pebble"])


async def test_an_attack_is_undone_with_its_rounds(game):
    ada = await game.join("Ada")
    ada.types("north")
    before = {key: value for key, value in game.state().items() if key[1] != "goose"}
    ada.types("attack rat")
    game.wait(100)
    await ada.undo()
    assert {key: value for key, value in game.state().items() if key[1] != "goose"} == before


async def test_a_timer_from_an_earlier_line_is_left_to_have_run(game):
    ada = await game.join("Ada")
    ada.types("take bun", "eat bun", "take key")
    game.wait(70)
    await ada.undo()
    assert (ada.holds, game.place_of("bun")) == ([], "green")


async def test_a_save_made_before_an_undo_still_loads(game):
    ada, _bo = await game.join("Ada"), await game.join("Bo")
    ada.types("buy sword")
    await ada.save()
    coins = ada.coins
    await ada.undo()
    await ada.load()
    assert (ada.holds, ada.coins) == (["sword"], coins)


async def test_undo_does_not_reach_behind_a_load(game):
    ada = await game.join("Ada")
    ada.types("take key")
    await ada.save()
    await ada.load()
    assert "/load autosave" in await ada.undo()
    assert ada.holds == ["key"]


async def test_undo_has_a_depth(game):
    ada = await game.join("Ada")
    ada.types(*["take key", "drop key"] * UNDO_DEPTH)
    answers = [await ada.undo() for _ in range(UNDO_DEPTH + 1)]
    assert [answer.startswith("Undone") for answer in answers] == [True] * UNDO_DEPTH + [False]
