import asyncio
import random
from dataclasses import replace

from sqlalchemy import func, select

from mud.store.db import tables
from mud.store.db.bulk import padded
from mud.store.journal import cleanup
from mud.store.journal.cleanup import delete_entries, replace_entries, sweep
from mud.store.journal.entries import ANYTHING, Touch
from mud.store.slots import Slot
from tests.support.turn_records import key, play


async def rows_in(store, table):
    async with store.database.reading() as connection:
        return await connection.scalar(select(func.count()).select_from(table))


async def test_the_last_touch_by_someone_else_is_known_however_commits_fall(store):
    dice = random.Random(1)
    last = {}
    for _ in range(60):
        character = dice.choice(["@ada", "@ada", "@bo", "@cy"])
        last[character] = play(store, character, {character: ("a", "b")}, relied=["door"])
        if dice.random() < 0.5:
            continue
        await store.committer.durable()
        others = [Touch(turn, other) for other, turn in last.items() if other != "@ada"]
        expected = max(others, key=lambda touch: touch.turn, default=None)
        assert (await store.history.touches([key("door")], besides="@ada")).get(key("door")) == expected


async def test_timers_and_npcs_touch_nothing_unless_they_affect_someone(store):
    play(store, "@bo", {"apple": ("nowhere", None)}, kind="timer")
    play(store, None, {"rat": (None, "inn")}, kind="world")
    given = play(store, None, {"coat": (None, "@cy")}, kind="world", affected=["@cy"])
    await store.committer.durable()
    touches = await store.history.touches([key("apple"), key("rat"), key("coat"), ANYTHING], besides="@ada")
    assert touches == {key("coat"): Touch(given, "@cy"), ANYTHING: Touch(given, "@cy")}
    assert [entry.kind for entry in await store.history.entries("@bo", 0)] == ["timer"]
    assert await rows_in(store, tables.journal) == 2  # The rat's wandering is nobody's.


async def test_the_world_at_every_save_survives_sweeps_that_run_during_play(store):
    dice = random.Random(2)
    now, saved, sweeping = {}, {}, None
    for _ in range(1500):
        subject, place = dice.choice("abcdefgh"), dice.choice([None, "inn", "quay"])
        if place != now.get(subject):
            play(store, None, {subject: (now.get(subject), place)}, kind="world")
            now[subject] = place
        if dice.random() < 0.04:
            name = dice.choice("123456")
            saved[name] = store.journal.bookmark(), {key(thing): place for thing, place in now.items() if place}
            store.slots.put("@ada", Slot(name, saved[name][0], 0, ""), "{}")
        if dice.random() < 0.2:
            await store.committer.durable()
        if dice.random() < 0.05 and (sweeping is None or sweeping.done()):
            for turn, values in saved.values():
                await store.committer.durable()
                assert (await store.history.world_at(turn))[0] == values
            sweeping = asyncio.create_task(sweep(store.database, store.committer, store.journal.bookmark()))
    await sweeping
    await sweep(store.database, store.committer, store.journal.bookmark())
    assert [(await store.history.world_at(turn))[0] for turn, _ in saved.values()] == [v for _, v in saved.values()]
    assert await rows_in(store, tables.past) <= 8 * len(saved)


async def test_what_was_made_and_destroyed_since_a_save_leaves_nothing(store):
    store.slots.put("@ada", Slot("old", store.journal.bookmark(), 0, ""), "{}")
    for serial in range(300):
        play(store, "@bo", {f"bread#{serial}": (None, "@bo")})
        play(store, "@bo", {f"bread#{serial}": ("@bo", None)})
    store.history.forget("@bo", up_to=store.journal.turn)
    await sweep(store.database, store.committer, store.journal.bookmark())
    assert [await rows_in(store, table) for table in (tables.state, tables.past, tables.touches)] == [0, 0, 1]


async def three_steps(store):
    for step in range(3):
        store.journal.set_undo_point("@ada", lambda step=step: f"point {step}")
        play(store, "@ada", {"apple": (f"room{step}", f"room{step + 1}")})
    await store.committer.durable()
    return await store.history.entries("@ada", 0)


async def test_a_merged_entry_keeps_its_undo_point(store):
    first, second, third = await three_steps(store)
    merged = replace(second, before=first.before)
    await replace_entries(store.database, store.committer, "@ada", [first], [merged])
    assert await store.history.entries("@ada", 0) == [merged, third]
    assert [point.text for point in await store.history.undo_points("@ada", 5)] == ["point 2", "point 1"]


async def test_compaction_does_not_bring_back_the_entries_of_a_deleted_character(store):
    first, second, third = await three_steps(store)
    store.history.forget("@ada", up_to=third.turn)
    await replace_entries(store.database, store.committer, "@ada", [first], [second])
    assert await rows_in(store, tables.journal) == 0


async def test_entries_are_deleted_between_two_turns_however_the_batches_fall(store, monkeypatch):
    monkeypatch.setattr(cleanup, "ROWS_PER_WRITE", 2)
    turns = [play(store, who, {"apple": (step, step + 1)}) for step, who in enumerate(["@ada", "@bo"] * 8)]
    await store.committer.durable()
    await delete_entries(store.database, store.committer, "@ada", after=turns[0], up_to=turns[10])
    assert [entry.turn for entry in await store.history.entries("@ada", 0)] == [turns[0], turns[12], turns[14]]
    assert len(await store.history.entries("@bo", 0)) == 8


def test_padded_lists_keep_their_values_and_come_in_few_lengths():
    lists = {count: padded(range(count)) for count in range(200)}
    assert all(set(values) == set(range(count)) for count, values in lists.items())
    assert {len(values) for values in lists.values()} == {0, 1, 2, 4, 8, 16, 32, 64, 128, 256}
