"""A load pauses while it is planned. What others do meanwhile must count as done before it."""

import random

import pytest

from mud.saves.rewind import optimistic
from tests.support.databases import crash
from tests.support.saves_harness import SavesHarness

THINGS = ("key", "pebble", "bag", "box")
LINES = [
    *(f"{verb} {thing}" for thing in THINGS for verb in ("take", "take", "drop")),
    *(f"put {thing} in {holder}" for thing in THINGS[:2] for holder in THINGS[2:]),
    *("give 9 coins to Ada", "give 9 coins to Bo", "buy ribbon", "unlock gate; open gate", "east", "west"),
]


@pytest.fixture
def at_each_pause(monkeypatch):
    """Pause after every entry, and call the function that is put in the list."""
    calls, pause = [], optimistic.Attempt.pause

    async def interrupted(attempt):
        for call in calls:
            call()
        await pause(attempt)

    monkeypatch.setattr(optimistic, "ENTRIES_BETWEEN_PAUSES", 1)
    monkeypatch.setattr(optimistic.Attempt, "pause", interrupted)
    return calls


async def played(folder, seed):
    game, dice = SavesHarness(None, folder), random.Random(seed)
    await game.start()
    ada, bo = await game.join("Ada"), await game.join("Bo")
    await ada.save()
    for _ in range(25):
        dice.choice([ada, ada, ada, ada, bo]).types(dice.choice(LINES))
    return game, ada, bo


@pytest.mark.parametrize("seed", range(20))
async def test_lines_typed_during_a_load_count_as_typed_before_it(tmp_path, at_each_pause, seed):
    dice, typed = random.Random(-seed), []
    game, ada, bo = await played(tmp_path / "during", seed)

    def sometimes():
        if len(typed) < 3 and dice.random() < 0.3:
            typed.append(dice.choice(LINES))
            bo.types(typed[-1])

    at_each_pause.append(sometimes)
    during = await ada.load(), game.state()
    await game.stop()

    at_each_pause.clear()
    game, ada, bo = await played(tmp_path / "before", seed)
    bo.types(*typed)
    before = await ada.load(), game.state()
    await game.stop()
    assert typed
    assert during == before


async def test_a_bag_that_is_picked_up_during_a_load_keeps_what_was_put_in_it(game, at_each_pause):
    ada, bo = await game.join("Ada"), await game.join("Bo")
    ada.types("take pebble")
    await ada.save()
    ada.types("take key", "drop key", "put pebble in bag")
    lines = iter(["look", "take bag"])  # The second comes after the plan has passed the pebble.
    at_each_pause.append(lambda: bo.types(next(lines, "look")))
    assert "Bo" in await ada.load()
    assert bo.holds == ["bag", "pebble"]


async def test_a_load_ends_though_someone_gets_in_its_way_at_every_pause(game, at_each_pause):
    ada, bo = await game.join("Ada"), await game.join("Bo")
    await ada.save()
    ada.types("take key", "take pebble", "drop pebble")
    answers = []
    at_each_pause.append(lambda: answers.append(bo.types("take pebble", "drop pebble")))
    assert (await ada.load()).startswith("Loaded")
    assert len(answers) == optimistic.OPTIMISTIC_ATTEMPTS
    assert ada.holds == []


async def test_a_load_its_autosave_and_the_end_of_undo_survive_a_crash_together(game):
    ada = await game.join("Ada")
    await ada.save()
    ada.types("take key")
    await ada.load()
    await game.store.committer.confirmed()
    assert not game.store.committer.idle  # It is in the log alone, so nobody waited for the tables.
    await game.saves.close()
    await crash(game.store)
    await game.start()
    await game.join("Ada")
    assert ada.holds == []
    assert (await ada.undo()).startswith("There is nothing to undo")
    await ada.load("autosave")
    assert ada.holds == ["key"]
