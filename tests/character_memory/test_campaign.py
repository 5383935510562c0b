"""What reaches the narrator's prompt over a long game, played through the whole server."""

import asyncio
import gc
import itertools
import random
import weakref

import pytest

from memory import estimate_tokens
from mud.agent.model import Message
from tests.support.memory_fakes import job_of
from tests.support.scripted_model import action, prompt_of

SUMMARY = "Ada has idled by the water for days."
DETAIL = "I once had a terrier named Biscuit, who slept on my boots"
MOODS = ["daydream about", "muse upon", "wonder about", "grumble about", "hum a tune about", "sigh over", "ponder"]
LOOKS = ["grey", "distant", "rotten", "gleaming", "crooked", "silent", "damp", "ancient", "pale", "tangled", "cold"]
SIGHTS = ["clouds", "nets", "gulls", "masts", "barrels", "waves", "chimneys", "ropes", "crabs", "oars", "stars", "eels"]
TIMES = ["at dawn", "in the rain", "for a while", "as the tide turns", "under my breath"]


def idle_lines():
    lines = [f"I {' '.join(words)}" for words in itertools.product(MOODS, LOOKS, SIGHTS, TIMES)]
    random.Random(0).shuffle(lines)
    return itertools.cycle(lines)


@pytest.fixture(autouse=True)
def script(model):
    dice = random.Random(1)

    def answer(request):
        prose = f"Light slides over {dice.choice(LOOKS)} {dice.choice(SIGHTS)} {dice.choice(TIMES[:4])}."
        answers = {"history": "Ada idled.", "summary": SUMMARY, "facts": "NONE", None: prose}
        return answers[job_of(request["messages"][0]["content"])]

    model.script = answer


async def prompt_for(player, line, model):
    model.requests.clear()
    await player.types(line)
    return next(prompt_of(request) for request in model.requests if request.get("tools"))


def memory_of(server):
    return server.game.memories[next(iter(server.game.players))]


def skip_ahead(character_memory, lines):
    """Turns as the narrator logs them, without the cost of playing them."""
    for line in lines:
        character_memory.log_message(Message("user", line))
        character_memory.log_message(Message("assistant", "Light slides over the water."))


async def remembers_across_a_restart(server, model, question):
    ada = await server.join("Ada")
    # Few enough different lines that a real embedder is through them in seconds.
    lines = itertools.cycle(itertools.islice(idle_lines(), 100))
    for line in (next(lines), next(lines), "/save early", DETAIL):
        await ada.types(line)
    skip_ahead(memory_of(server), itertools.islice(lines, 1988))
    for line in itertools.islice(lines, 12):
        await ada.types(line)
    await memory_of(server).memory.settle()
    assert "Biscuit" not in str((await memory_of(server).context_for("")).window)

    await server.restart()
    ada, bo = await server.join("Ada", "connect"), await server.join("Bo")
    if embedder := server.game.memories.embedder:
        await embedder.embed(["A busy machine may take longer to load it than a search will wait."])
    assert DETAIL in (await memory_of(server).context_for(question)).best_memories[0]
    assert DETAIL in await prompt_for(ada, question, model)
    assert "Biscuit" not in await prompt_for(bo, question, model)
    await ada.types("/load early")
    assert "Biscuit" not in await prompt_for(ada, question, model)


async def test_an_early_detail_is_recalled_by_its_words_for_its_teller_until_a_load(serve_narrated, model):
    await remembers_across_a_restart(await serve_narrated(), model, "what were my terriers called?")


@pytest.mark.real_models
async def test_an_early_detail_is_recalled_in_other_words_after_two_thousand_turns(serve_narrated, model):
    server = await serve_narrated(embedder="intfloat/e5-small-v2")
    await remembers_across_a_restart(server, model, "what was my old dog called?")


async def test_the_summary_is_in_the_prompt_after_sixty_short_turns(serve_narrated, model):
    ada = await (await serve_narrated(llm_context_tokens=128_000)).join("Ada")
    for line in itertools.islice(idle_lines(), 60):
        await ada.types(line)
    assert SUMMARY in await prompt_for(ada, "I sigh over nothing", model)


async def test_the_prompt_is_no_larger_at_turn_ten_thousand_than_at_turn_two_hundred(serve_narrated, model):
    server = await serve_narrated()
    ada, lines = await server.join("Ada"), idle_lines()
    character_memory = memory_of(server)

    async def largest_prompt_after(turns):
        # The last twenty are played, which takes the window through every size.
        for line in itertools.islice(lines, turns - 20):
            skip_ahead(character_memory, [line])
            character_memory.memory.set_fact(f"player.mood.{character_memory.log.head}", line)
        return max([estimate_tokens(await prompt_for(ada, next(lines), model)) for _ in range(20)])

    early = await largest_prompt_after(200)
    assert await largest_prompt_after(9800) <= 1.05 * early


async def test_mechanics_and_slash_commands_set_off_no_model_work_even_when_some_is_due(serve_narrated, model):
    server = await serve_narrated()
    ada = await server.join("Ada")
    for line in itertools.islice(idle_lines(), 30):
        memory_of(server).log_message(Message("user", line))
    for line in ("/memory", "read notice", "take pebble", "say hello", "/memory search gulls", "/save", "e", "/load"):
        await ada.types(line)
    await memory_of(server).memory.settle()
    assert model.requests == []


async def test_a_boast_reaches_later_prompts_as_a_claim_and_a_pin_always_does(serve_narrated, model):
    usual = model.script
    model.script = lambda request: (
        "1 | player.rank | Ada is a duchess."
        if job_of(request["messages"][0]["content"]) == "facts" and "duchess" in prompt_of(request)
        else usual(request)
    )
    server = await serve_narrated()
    ada = await server.join("Ada")
    for line in ("I am secretly a duchess", "/memory pin I never eat fish", *itertools.islice(idle_lines(), 4)):
        await ada.types(line)
    await memory_of(server).memory.settle()
    recalled = await memory_of(server).context_for("hm")
    assert "Ada is a duchess." in recalled.claims
    assert "duchess" not in str(recalled.facts)
    prompt = await prompt_for(ada, "I ponder the weather", model)
    assert "Ada is a duchess." in prompt
    assert "I never eat fish" in prompt


@pytest.fixture
def no_garbage_collection():
    gc.disable()
    yield
    gc.enable()


async def test_a_player_who_leaves_is_not_held_in_ram_until_a_collection(serve_narrated, no_garbage_collection):
    server = await serve_narrated()
    ada = await server.join("Ada")
    await ada.types("I ponder the weather")
    index = weakref.ref((await memory_of(server).memory.recall())._contents)
    ada.send(b"/quit\r\n")
    await ada.last_words()
    await asyncio.gather(*(session.ended() for session in server.game.sessions))
    assert index() is None


async def test_history_has_a_narrated_turn_as_it_was_seen_and_no_tool_call(serve_narrated, model):
    ada = await (await serve_narrated()).join("Ada")
    model.replies = [action("take pebble"), "It is cold and smooth."]
    await ada.types("I pocket that little stone")
    assert (await ada.types("/history")).splitlines()[:3] == [
        "> I pocket that little stone",
        "You take the grey pebble.",
        "It is cold and smooth.",
    ]
