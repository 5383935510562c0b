"""What a running server prunes, and what it keeps."""

import asyncio

import pytest

from memory import Kind
from mud.retention import pruner
from mud.store import runs
from mud.store.runs import BEGAN, RunEvent
from tests.support.command import mud
from tests.support.databases import note_holds_at_commits
from tests.support.scripted_model import ScriptedModel
from tests.support.wall_clock import stored_keys

PASSWORD = "rope-and-resin-7"


async def log_in(server, how, name):
    player = await server.connect()
    await player.types(f"{how} {name} {PASSWORD}")
    return player


async def idle(player, lines=25):
    for _ in range(lines):
        await player.types("look")


async def typed(player):
    """The typed lines of the transcript, with ~ before those that were taken back."""
    lines, part = [], 1
    while "not that long" not in (shown := await player.types(f"/transcript show {part}")):
        lines += [line.strip().replace("> ", "") for line in shown.splitlines() if line.lstrip("~ ").startswith("> ")]
        part += 1
    return [line for line in lines if line]


async def prune(server):
    server.app.pruner.pause = 0
    return await server.app.pruner.prune()


async def test_routine_lines_go_when_they_are_old_and_the_story_stays(serve, db_url, calendar):
    async with ScriptedModel() as model:
        server = await serve(db=db_url, narrator="api", llm_url=model.url, llm_model="scripted")
        ada, _bo = await log_in(server, "create", "Ada"), await log_in(server, "create", "Bo")
        story = ["say the tide is out", "tell Bo meet me later", "chat anyone about", "I hum an old shanty"]
        story.append("look; I whistle at the gulls")
        for line in story:
            await ada.types("inventory")
            calendar.wait(seconds=5)
            await ada.types(line)
            calendar.wait(seconds=5)
        await idle(ada)
        calendar.wait(days=29)
        assert (await prune(server)).routine == 0
        calendar.wait(days=8)
        assert (await prune(server)).routine == 10
        assert await typed(ada) == [*story, *["look"] * 20]
        assert "tide is out" in await ada.types("/memory search tide")


async def test_a_branch_goes_once_it_is_long_abandoned_and_in_no_save(serve, db_url, calendar, tmp_path):
    server = await serve(db=db_url)
    ada = await log_in(server, "create", "Ada")
    await ada.types("say marmalade")
    await ada.types("/save early")
    await ada.types("say porcupines")
    character = await server.game.store.accounts.character_of("Ada")
    log = server.game.memories[character].log
    ids = [entry.id for entry in await log.latest({Kind.EVENT}, 2)]
    server.game.store.memory.add_vectors(character, "any", dict.fromkeys(ids, b"ab"))
    calendar.wait(days=100)
    await ada.types("/load early")
    await ada.types("say lighthouse")
    await ada.types("/delete-save autosave")
    await prune(server)
    assert await typed(ada) == ["say marmalade", "~ say porcupines", "say lighthouse"]

    calendar.wait(days=31)
    await prune(server)
    await server.restart()
    ada = await log_in(server, "connect", "Ada")
    assert await typed(ada) == ["say marmalade", "say lighthouse"]
    assert server.game.memories[character].log.lineage.targets == {}
    assert (await stored_keys(db_url, tmp_path / "data"))["memory_vectors"] == {(character, "any", ids[0])}


async def test_no_output_waits_for_pruning(serve, calendar, monkeypatch):
    server = await serve()
    ada = await log_in(server, "create", "Ada")
    await idle(ada)
    await server.restart()
    store = server.game.store
    store.runs.add("@ada", RunEvent(1, 0, BEGAN, calendar.now, {}))
    await store.committer.durable()
    calendar.wait(days=40)
    held = note_holds_at_commits(store, monkeypatch)
    assert (await prune(server)).routine > 0
    assert (await store.runs.outlines(), set(held)) == ([], {False})


async def test_the_story_before_a_restart_stays(serve, calendar):
    server = await serve()
    ada = await log_in(server, "create", "Ada")
    for line in ("say marmalade", "/restart", "/save", "/load", "say porcupines"):
        await ada.types(line)
    calendar.wait(days=400)
    await prune(server)
    assert await typed(ada) == ["~ say marmalade", "say porcupines"]


@pytest.mark.parametrize("settings", [{"keep_everything": True}, {"keep_routine_days": 0, "keep_runs_days": 0}])
async def test_lines_and_runs_can_be_kept_for_ever(serve, calendar, settings):
    server = await serve(**settings)
    ada = await log_in(server, "create", "Ada")
    await idle(ada)
    server.game.store.runs.add("@ada", RunEvent(1, 0, BEGAN, calendar.now, {}))
    calendar.wait(days=4000)
    await prune(server)
    assert (len(await typed(ada)), len(await server.game.store.runs.outlines())) == (25, 1)

    await server.restart(keep_everything=False, keep_routine_days=30, keep_runs_days=30)
    calendar.wait(days=8)
    assert (await prune(server)).routine == 5
    assert await server.game.store.runs.outlines() == []


async def test_keeping_everything_lifts_the_cap_on_runs_and_stops_compaction(serve, calendar, monkeypatch, tmp_path):
    monkeypatch.setattr(runs, "KEPT_RUNS", 2)
    server = await serve(keep_everything=True)
    await log_in(server, "create", "Ada")
    store = server.game.store
    for run in range(1, 6):
        store.runs.add("@ada", RunEvent(run, 0, BEGAN, calendar.now, {}))
    await store.committer.durable()
    before = await stored_keys(None, tmp_path / "data")
    for whose in (await store.accounts.character_of("Ada"), None):
        await server.game.saves.journal_gc.collect(whose)
    assert await stored_keys(None, tmp_path / "data") == before
    assert (len(before["run_events"]), [event.run for event in await store.runs.outlines()]) == (5, [4, 5])


async def test_a_server_prunes_by_itself_and_then_leaves_an_absent_player_alone(serve, calendar, monkeypatch, tmp_path):
    server = await serve()
    await idle(await log_in(server, "create", "Ada"), 30)
    calendar.wait(days=40)
    monkeypatch.setattr(pruner, "FIRST_PASS_SECONDS", 0)
    await server.restart()
    async with asyncio.timeout(20):
        while not (await stored_keys(None, tmp_path / "data"))["pruned_logs"]:
            await asyncio.sleep(0.05)
    character = await server.game.store.accounts.character_of("Ada")
    assert (await server.game.store.logs.tips(character)).head.id >= 30
    assert len((await stored_keys(None, tmp_path / "data"))["memory_entries"]) <= 22

    visited = calendar.now
    calendar.wait(days=40)
    await prune(server)
    assert [each.at async for each in server.game.store.logs.last_pruned(calendar.now, calendar.now)] == [visited]


async def test_pruning_goes_on_once_a_clock_that_was_ahead_is_set_right(serve, calendar):
    server = await serve()
    ada = await log_in(server, "create", "Ada")
    calendar.wait(days=3650)
    await prune(server)
    calendar.wait(days=-3650)
    await idle(ada)
    calendar.wait(days=40)
    assert (await prune(server)).routine == 5


async def test_a_log_with_an_unreadable_save_is_left_whole(serve, calendar, caplog):
    server = await serve()
    for name in ("Ada", "Bo"):
        player = await log_in(server, "create", name)
        await idle(player)
        await player.types("/save")
    store, bo = server.game.store, await server.game.store.accounts.character_of("Bo")
    await store.slots.put(bo, (await store.slots.of(bo))[0], '{"ChatSystem": [1, "[]"]}')
    calendar.wait(days=40)
    assert (await prune(server)).routine == 5
    assert f"The log of {bo} was not pruned" in caplog.text


async def test_the_command_says_why_it_cannot_prune(serve, tmp_path):
    data = tmp_path / "data"
    for flags in ((), ("--dry-run",)):
        status, said = await mud("db", "prune", *flags, data=data)
        assert (status, "There is no game" in said, data.exists()) == (1, True, False)
    await serve()
    assert "already using" in (await mud("db", "prune", data=data))[1]
    assert "keep_everything is set" in (await mud("db", "prune", "--keep-everything", data=data))[1]
    assert "--keep-routine-days" in (await mud("db", "prune", "--keep-routine-days", "-1", data=data))[1]
    assert (await mud("db", "prune", "--dry-run", data=data))[0] == 0


async def test_an_account_is_not_visited_until_it_could_have_something_old(serve, db_url, calendar):
    server = await serve(db=db_url)
    await log_in(server, "create", "Ada")

    async def visited():
        await prune(server)
        return len((await stored_keys(db_url, server.settings["data"]))["pruned_logs"])

    assert await visited() == 0
    calendar.wait(days=8)
    assert await visited() == 1
