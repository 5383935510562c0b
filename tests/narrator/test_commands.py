"""/ooc, /retry, /stop and /status, and what a player is told of faults, budgets and moderation."""

import asyncio
import sys
from subprocess import PIPE

import pytest

from mud.agent.model import Fault
from mud.narrator.fault_messages import explain
from tests.support.process import clean_environment
from tests.support.scripted_model import Answer, action, error, prompt_of, tools_of
from tests.support.server import SALTMARSH


async def test_ooc_has_memory_and_no_game_tools(ada, model):
    await ada.types("I fondly picture my terrier, Biscuit")
    model.replies = [action("take pebble"), "You take the pebble by typing so."]
    assert await ada.types("/ooc how do I get that stone?") == "You take the pebble by typing so."
    assert tools_of(model.requests[1]) == ["recall", "search_history"]
    assert "Biscuit" in prompt_of(model.requests[1])
    assert "pebble" not in await ada.types("inventory")
    assert "Type /ooc and your question" in await ada.types("/ooc")


async def test_retry_retells_without_rerolling_and_the_old_telling_is_forgotten(ada, model):
    assert "nothing to retell" in await ada.types("/retry")
    await ada.types("north")
    model.replies = [action("persuade marta"), "Marta squints.", "Marta sniffs.", "Marta shrugs."]
    roll = (await ada.types("I turn on the charm")).splitlines()[0]
    assert await ada.types("/retry") == "Marta sniffs."
    assert not tools_of(model.requests[-1])
    assert roll in prompt_of(model.requests[-1])
    await ada.types("look")
    assert await ada.types("/retry") == "Marta shrugs."
    await ada.types("I brood")
    prompt = prompt_of(model.requests[-1])
    assert [word in prompt for word in ("squints", "sniffs", "shrugs")] == [False, False, True]
    assert prompt.count("I turn on the charm") == 1


@pytest.mark.parametrize("line", ["east", "/undo"])
async def test_retry_is_over_once_the_game_has_moved_on(ada, model, line):
    model.replies = [action("take pebble")]
    await ada.types("I pocket that stone")
    await ada.types(line)
    assert "nothing to retell" in await ada.types("/retry")


async def test_retry_starts_over_if_nothing_had_happened(ada, model):
    model.replies = ["", "", action("take pebble")]
    assert "/retry" in await ada.types("I pocket that stone")
    assert "grey pebble" in await ada.types("/retry")


async def test_stop_says_what_had_already_happened(ada, model):
    assert "nothing to stop" in await ada.types("/stop")
    model.replies = [action("take pebble"), Answer("You gain 5 coins. And", stall=True)]
    ada.send("I pocket that stone")
    report = await ada.hears("pebble")
    ada.send("/stop")
    answers = await ada.answer() + await ada.answer()
    assert answers == f"Stopped. This had already happened:\n{report.splitlines()[-1]}"
    assert "pebble" in await ada.types("inventory")


async def test_a_slow_model_gives_one_sign_of_life(ada, model):
    reassured = asyncio.Event()

    async def at_last(_request):
        await reassured.wait()
        return "At last."

    model.replies = [at_last]
    ada.send("I whistle")
    await ada.hears("thinking")
    reassured.set()
    assert await ada.answer() == "At last."


async def test_a_fight_waits_for_the_turn_and_then_goes_on(narrated, model, saltmarsh_with):
    server = await narrated(world=saltmarsh_with("npcs: {crab: {name: crab, in: quay, hp: 900, damage: 1}}"))
    ada, engine = await server.join("Ada"), server.game.engine
    await ada.types("attack crab")

    def blows_in_a_minute():
        engine.clock.set(engine.clock.now() + 60)
        server.game.publish(*(outcomes := engine.run_due()))
        return [event for outcome in outcomes for event in outcome.events if event.verb in ("hit", "miss")]

    meanwhile = []
    model.replies = [lambda _request: meanwhile.append(blows_in_a_minute()) or model.PROSE]
    await ada.types("I taunt it")
    assert meanwhile == [[]]
    assert blows_in_a_minute()


def test_every_fault_has_its_own_words():
    assert len({str(explain(fault)) for fault in Fault}) == len(Fault)


async def test_a_spent_quota_is_told_plainly_and_the_game_goes_on(ada, model):
    assert "Narrator: ready (scripted)" in await ada.types("/status")
    model.script = error(429, "You exceeded your quota", "insufficient_quota")
    assert "quota is spent" in await ada.types("I whistle")
    assert "Narrator: unavailable (scripted, quota spent)" in await ada.types("/status")
    await ada.types("north")
    assert "Three nights dark" in await ada.types("say what of the beacon?")


async def test_a_budget_shows_in_status_and_stops_only_its_owner(narrated, model):
    server = await narrated(no_throttle=False, budget_player_tokens=1000, budget_guest_tokens=10)
    ada, bo, guest = await server.join("Ada"), await server.join("Bo"), await server.connect()
    await guest.types("guest")
    model.script = Answer(model.PROSE, usage=(1200, 34))
    await ada.types("I whistle")
    status = await ada.types("/status")
    assert "Budget: 1,234 of 1,000 tokens" in status
    assert "Narrator: unavailable" in status
    assert "spent your narrator budget" in await ada.types("I hum")
    assert model.PROSE in await bo.types("I hum")
    assert "Budget: 0 of 10 tokens" in await guest.types("/status")


async def test_moderation_covers_the_line_the_prose_and_the_models_commands(narrated, model, tmp_path):
    (tmp_path / "words.txt").write_text("bilgewater\n")
    server = await narrated(moderation_words=tmp_path / "words.txt", moderation_model="judge")
    ada = await server.join("Ada")
    model.moderate = lambda text: "vile" in text
    for line in ("I shout BILGEWATER", "I do something vile", "/retry", "/ooc bilgewater"):
        assert "won't take that up" in await ada.types(line)
    assert model.requests == []
    model.replies = [[action("say bilgewater"), action("emote is vile")], "Gulls wheel. They are vile. They go."]
    assert await ada.types("I swear") == "Gulls wheel."
    assert "shout" not in prompt_of(model.requests[0])


async def test_without_a_narrator_the_commands_say_so(serve):
    ada = await (await serve()).join("Ada")
    for line in ("/ooc hello", "/retry"):
        assert "no narrator" in await ada.types(line)
    await ada.types("I whistle a shanty")
    assert "> I whistle a shanty" in await ada.types("/history")


async def test_mud_play_narrates_piped_lines(model, tmp_path):
    model.replies = [action("take pebble")]
    flags = ("--world", SALTMARSH, "--data", tmp_path, "--embedder", "off", "--llm-url", model.url, "--llm-model", "x")
    game = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "mud", "play", *flags, stdin=PIPE, stdout=PIPE, env=clean_environment()
    )
    played, _ = await asyncio.wait_for(game.communicate(b"I pocket that stone\neast\n"), 60)
    assert played.index(b"You take") < played.index(model.PROSE.encode()) < played.index(b"The Boathouse")


async def test_first_person_prose_is_the_narrators_only_while_it_is_available(ada, model):
    assert await ada.types("I smile") == model.PROSE
    model.script = error(429, "You exceeded your quota", "insufficient_quota")
    assert "quota is spent" in await ada.types("I whistle")
    assert await ada.types("I smile") == "You smile."


@pytest.mark.parametrize("line", ["say Marta, is the soup hot?", "look then ask marta about zeppelins"])
async def test_history_has_a_line_once_though_the_engine_ran_part_of_it(ada, model, line):
    await ada.types("north")
    model.replies = ["Marta shrugs.", "Marta yawns."]
    await ada.types(line)
    assert any(sent["content"] and line[-9:] in sent["content"] for sent in model.requests[-1]["messages"])
    await ada.types("I sigh")
    history = [row.strip() for row in (await ada.types("/history")).splitlines()]
    assert [row for row in history if row.startswith(">")] == ["> north", f"> {line}", "> I sigh"]
    assert history.index(f"> {line}") + 1 < history.index("Marta shrugs.")
