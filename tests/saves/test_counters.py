"""A world's counters rewind as amounts, and a turn that stays keeps the count that its rule read."""

import pytest

from mud.saves import journal_gc

RULES = """interactions:
  visit: {commands: [pay a visit], do: [{counter: {id: visits, by: 1}}]}
  leave: {commands: [storm off], do: [{counter: {id: visits, by: -1}}]}
  wipe: {commands: [wipe the slate], do: [{counter: {id: visits, to: 0}}, {create: {item: sword, to: player}}]}
  claim:
    commands: [claim prize]
    when: [{counter: {id: visits, at_least: 2}}]
    do: [{counter: {id: visits, by: -2}}, {create: {item: sword, to: player}}]
  admire:
    commands: [admire tally]
    when: [{counter: {id: visits, at_least: 2}}]
    do: [{create: {item: ribbon, to: player}}]
  nod: {commands: [nod wisely], when: [{counter: {id: visits, at_least: 1}}], do: [{move: {item: box, to: tent}}]}
  fetch: {commands: [fetch it back], do: [{move: {item: box, to: player}}]}
"""
SECOND_VISIT = """triggers:
  regular: {event: {counter: {id: visits, at_least: 2}}, do: [{create: {item: sword, to: player}}]}
"""


@pytest.fixture
def fair(game):
    """Opens the fair with a counter of visits, and gives Ada and Bo."""

    async def open_fair(*, shared, triggers=""):
        game.edit("world.yaml", "facts:", f"counters:\n  visits: {{min: 0, max: 5, shared: {shared}}}\nfacts:")
        game.edit("areas/fair.yaml", "interactions:\n", triggers + RULES)
        await game.restart()
        return await game.join("Ada"), await game.join("Bo")

    return open_fair


def visit(player, times=1):
    player.types(*["pay a visit"] * times)


def visits(player):
    return player.view.counter("visits")


async def test_what_others_add_to_a_shared_counter_stays_both_ways(fair):
    ada, bo = await fair(shared=True)
    await ada.save("start")
    visit(ada, 2)
    await ada.save("good")
    visit(bo)
    assert (await ada.load("start"), visits(ada)) == ("Loaded start.", 1)
    visit(bo)
    assert (await ada.load("good"), visits(ada)) == ("Loaded good.", 4)


async def test_a_shared_counter_that_someone_relied_on_stays(game, fair):
    ada, bo = await fair(shared=True)
    await ada.save()
    visit(ada, 2)
    bo.types("admire tally")
    visit(ada)
    await game.collect_garbage()
    assert "Bo has since used it or relied on it." in await ada.load()
    assert (visits(ada), bo.holds) == (2, ["ribbon"])


async def test_a_load_takes_no_counter_over_its_bound(fair):
    ada, bo = await fair(shared=True)
    visit(bo, 3)
    await ada.save()
    ada.types("storm off", "storm off")
    visit(bo, 3)
    assert "more than there is room for" in await ada.load()
    assert visits(ada) == 5


async def test_a_personal_counter_rewinds_with_its_reward_and_leaves_others_alone(fair):
    ada, bo = await fair(shared=False, triggers=SECOND_VISIT)
    await ada.save("start")
    visit(ada, 2)
    await ada.save("good")
    visit(bo, 2)
    assert (await ada.load("start"), visits(ada), ada.holds) == ("Loaded start.", 0, [])
    assert (await ada.load("good"), visits(ada), ada.holds) == ("Loaded good.", 2, ["sword"])
    assert (visits(bo), bo.holds) == (2, ["sword"])


@pytest.mark.parametrize("shared", [False, True])
async def test_a_reward_for_the_second_visit_cannot_be_had_again_by_giving_it_away(fair, shared):
    ada, bo = await fair(shared=shared, triggers=SECOND_VISIT)
    await ada.save()
    visit(ada, 2)
    ada.types("give sword to Bo")
    visit(ada)
    await ada.load()
    assert visits(ada) == 2
    visit(ada, 2)
    assert (ada.holds, bo.holds) == ([], ["sword"])


@pytest.mark.parametrize("shared", [False, True])
@pytest.mark.parametrize(
    ("line", "reward", "left"),
    [("admire tally", "ribbon", 3), ("claim prize", "sword", 1), ("wipe the slate", "sword", 0)],
)
async def test_a_reward_that_was_given_away_keeps_the_count_that_it_came_from(game, fair, shared, line, reward, left):
    ada, bo = await fair(shared=shared)
    await ada.save()
    visit(ada, 3)
    ada.types(line, f"give {reward} to Bo")
    await game.collect_garbage()
    await game.restart()
    await ada.load()
    assert (visits(ada), bo.holds) == (left, [reward])


@pytest.mark.parametrize("shared", [False, True])
async def test_a_reward_that_came_back_with_a_later_save_keeps_its_count_too(fair, shared):
    ada, bo = await fair(shared=shared)
    await ada.save("start")
    visit(ada, 2)
    ada.types("admire tally")
    await ada.save("good")
    for slot, count, holds in [("start", 0, []), ("good", 2, ["ribbon"])]:
        await ada.load(slot)
        assert (visits(ada), ada.holds) == (count, holds)
    ada.types("give ribbon to Bo")
    await ada.load("start")
    assert (visits(ada), bo.holds) == (2, ["ribbon"])


async def test_a_count_that_a_reward_rests_on_survives_compaction(game, fair, monkeypatch):
    monkeypatch.setattr(journal_gc, "SEPARATE_AMOUNT_CHANGES", 2)
    ada, bo = await fair(shared=False)
    await ada.save()
    visit(ada, 2)
    ada.types("admire tally", "give ribbon to Bo", *["pay a visit", "storm off"] * 20, "pay a visit")
    await game.collect_garbage()
    await ada.load()
    assert (visits(ada), bo.holds) == (2, ["ribbon"])


async def test_compaction_keeps_no_count_that_came_after_it_was_read(game, fair):
    ada, _bo = await fair(shared=False)
    await ada.save()
    ada.types("pay a visit", "nod wisely", "pay a visit", "fetch it back", "give box to Bo")
    ada.types(*["north", "south"] * journal_gc.UNDO_DEPTH)  # Lines that can still be undone are never merged.
    await game.collect_garbage()
    await ada.load()
    assert visits(ada) == 1
