from mud.engine.core.keys import TIMER
from mud.saves.journal_gc import UNDO_DEPTH


async def test_undo_passes_over_lines_that_changed_nothing_and_then_goes_further_back(table):
    ada = await table.join("Ada")
    ada.types("take bun", "eat bun", "look", "take moon", "say hello")
    assert await ada.undo() == "Undone: You eat the bun."
    assert ada.holds == ["bun"]
    assert not table.engine.state.details(TIMER, "bun")
    await ada.undo()
    assert table.place_of("bun") == "green"
    assert await ada.undo() == "There is nothing to undo."


async def test_a_line_of_several_turns_is_undone_whole_even_after_a_restart(table):
    ada = await table.join("Ada")
    ada.types("take key", "take pebble and bag then north")
    await table.restart()
    await ada.undo()
    assert (ada.holds, ada.room) == (["key"], "green")


async def test_a_line_that_someone_built_on_is_refused_whole(table):
    ada, bo = await table.join("Ada"), await table.join("Bo")
    ada.types("take pebble", "drop pebble then take key")
    bo.types("take pebble")
    before = table.state()
    assert await ada.undo() == "That can't be undone. Bo has since used it or relied on it."
    assert table.state() == before


async def test_building_on_an_undone_line_does_not_block_the_one_before(table):
    ada, bo = await table.join("Ada"), await table.join("Bo")
    ada.types("take key", "take pebble")
    await ada.undo()
    bo.types("take pebble")
    await ada.undo()
    assert (ada.holds, bo.holds) == ([], ["pebble"])


async def test_an_attack_is_undone_with_its_rounds(table):
    ada = await table.join("Ada")
    ada.types("north")
    before = {key: value for key, value in table.state().items() if key[1] != "goose"}
    ada.types("attack rat")
    table.wait(100)
    await ada.undo()
    assert {key: value for key, value in table.state().items() if key[1] != "goose"} == before


async def test_a_timer_from_an_earlier_line_is_left_to_have_run(table):
    ada = await table.join("Ada")
    ada.types("take bun", "eat bun", "take key")
    table.wait(70)
    await ada.undo()
    assert (ada.holds, table.place_of("bun")) == ([], "green")


async def test_a_save_made_before_an_undo_still_loads(table):
    ada, _bo = await table.join("Ada"), await table.join("Bo")
    ada.types("buy sword")
    await ada.save()
    coins = ada.coins
    await ada.undo()
    await ada.load()
    assert (ada.holds, ada.coins) == (["sword"], coins)


async def test_undo_does_not_reach_behind_a_load(table):
    ada = await table.join("Ada")
    ada.types("take key")
    await ada.save()
    await ada.load()
    assert "/load autosave" in await ada.undo()
    assert ada.holds == ["key"]


async def test_undo_has_a_depth(table):
    ada = await table.join("Ada")
    ada.types(*["take key", "drop key"] * UNDO_DEPTH)
    answers = [await ada.undo() for _ in range(UNDO_DEPTH + 1)]
    assert [answer.startswith("Undone") for answer in answers] == [True] * UNDO_DEPTH + [False]
