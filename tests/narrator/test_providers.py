"""Whole games against scripted servers that are as strict as the real providers."""

import pytest

from scripts.dev.server import free_port
from tests.support import strict_providers as strict
from tests.support.command import mud
from tests.support.scripted_model import Answer, error, prompt_of
from tests.support.server import plain_settings

PROVIDERS = {
    "openai": (strict.OpenAI, {}),
    "deepseek": (strict.DeepSeekThinking, {"llm_extra_body": '{"thinking": {"type": "enabled"}}'}),
    "openrouter": (strict.OpenRouter, {}),
    "gemini": (strict.Gemini, {}),
    "anthropic": (strict.Anthropic, {}),
    "groq": (strict.Groq, {}),
    "ollama": (strict.Local, {}),
    "lmstudio": (strict.LmStudio, {"llm_model": "qwen/qwen3-8b"}),
    "llamacpp": (strict.LlamaCpp, {}),
}


@pytest.fixture(params=PROVIDERS)
def preset(request, model):
    """The settings for one provider, which `model` now imitates."""
    imitation, settings = PROVIDERS[request.param]
    model.script = imitation()
    return {"narrator": "api", "llm_provider": request.param, "llm_url": model.url, **settings}


async def play_and_learn(server, model):
    ada = await server.join("Ada")
    assert model.PROSE in await ada.types("I think of my sister Maren")
    assert (await ada.types("I stoop for the little stone")).splitlines() == ["You take the grey pebble.", model.PROSE]
    await server.restart()
    ada = await server.join("Ada", "connect")
    for number in range(6):
        assert await ada.types(f"I count cloud {number}") == model.PROSE
    (memory,) = (each.memory for each in server.game.memories._open.values())
    await memory.settle()
    assert [fact.text for fact in (await memory.recall()).facts()] == ["Ada's sister is called Maren."]


async def test_a_preset_plays_and_learns_with_no_request_refused(serve, model, preset):
    await play_and_learn(await serve(**preset), model)
    assert model.script.refusals == []


@pytest.mark.parametrize("name", ["deepseek", "openrouter", "gemini", "anthropic", "groq"])
async def test_a_bare_url_learns_the_servers_ways(serve, model, name):
    model.script = PROVIDERS[name][0]()
    server = await serve(narrator="api", llm_url=model.url, llm_model=model.script.model, llm_context_tokens=32_000)
    await play_and_learn(server, model)


async def test_a_preset_plays_in_the_json_style(serve, model, preset):
    ada = await (await serve(**preset, llm_style="json")).join("Ada")
    assert [await ada.types("I hum"), await ada.types("I hum louder")] == [model.PROSE] * 2
    assert model.script.refusals == []


async def test_the_doctor_passes_each_preset(model, preset, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    model.replies = [lambda request: model.script.call("take lantern")]
    status, said = await mud("doctor", **plain_settings(tmp_path / "data") | preset, telnet_port=free_port())
    assert (status, "answered in" in said, model.script.refusals) == (0, True, [])
    assert model.requests[-1]["messages"][-1]["role"] == "tool"


async def test_deepseek_gets_back_all_the_reasoning_of_a_tool_turn(serve, model):
    model.script = strict.DeepSeekThinking()
    ada = await (await serve(narrator="api", llm_provider="deepseek", llm_url=model.url)).join("Ada")
    for line in ("I hum", "I stoop for the little stone", "I hum again"):
        await ada.types(line)
    last = next(request for request in reversed(model.requests) if "tools" in request)
    sent = [message["reasoning_content"] for message in strict.assistant_messages(last)]
    assert sent == [" ", strict.THOUGHT, strict.THOUGHT]


@pytest.mark.parametrize(
    "refusal",
    [
        error(403, 'openai/gpt-6-luna requires moderation. Your input was flagged for "violence".'),
        error(400, "The prompt triggered our content management policy.", "content_filter"),
        error(400, "Content Exists Risk"),
        Answer(finish="content_filter"),
    ],
)
async def test_a_filtered_line_is_never_sent_again(ada, model, refusal):
    model.script = lambda request: refusal if "gizzard" in prompt_of(request) else model.PROSE
    assert await ada.types("I describe the gull's gizzard") == "The narrator won't take that up. Try something else."
    assert "nothing to retell" in await ada.types("/retry")
    assert "Narrator: ready" in await ada.types("/status")
    assert await ada.types("I describe the gull again") == model.PROSE
    assert sum("gizzard" in prompt_of(request) for request in model.requests) == 1


async def test_earlier_prose_that_is_filtered_leaves_the_window(ada, model):
    model.replies = ["You think of entrails."]
    model.script = lambda request: error(403, "flagged") if "entrails" in str(request["messages"][:-1]) else model.PROSE
    answers = [await ada.types(f"I count cloud {number}") for number in range(4)]
    assert answers[-1] == model.PROSE


async def test_a_small_context_keeps_the_last_exchange(narrated, model):
    ada = await (await narrated(llm_context_tokens=3500, llm_max_output_tokens=512)).join("Ada")
    for line in ("I hum a shanty", "I wave my arms", "I do that again"):
        await ada.types(line)
    last = next(request for request in reversed(model.requests) if "tools" in request)
    assert [message["content"] for message in last["messages"][1:-1]] == ["I wave my arms", model.PROSE]
