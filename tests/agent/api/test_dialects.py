import json

import pytest

from mud.agent.api.errors import KeyRefused, refusal
from mud.agent.completion import complete
from mud.agent.model import Fault, Message, Request, Usage
from tests.support import strict_providers as strict
from tests.support.scripted_model import Answer, Raw, error
from tests.support.strict_providers import call_delta, stream

SUMMARY = Request((Message("user", "Summarise."),), max_tokens=300)


def named(arguments, **fields):
    return {"tool_calls": [{"index": 0, "function": {"name": "mud_action", "arguments": arguments}, **fields}]}


@pytest.mark.parametrize("fields", [{"index": 0, "id": ""}, {"index": 0, "id": "same"}, {"index": 0}, {}])
async def test_calls_that_share_an_index_and_an_id_all_run(model, agent, fields):
    model.replies = [stream(call_delta("take apple", **fields), call_delta("take pear", **fields))]
    await agent.turn()
    assert agent.pantry.done == ["take apple", "take pear"]


@pytest.mark.parametrize("closing", ["", '{"command": "take apple"}'])
async def test_a_name_repeated_with_each_fragment_is_one_call(model, agent, closing):
    model.replies = [stream(*(named(part, id="a") for part in ('{"command": ', '"take apple"}', closing)))]
    await agent.turn()
    assert [message["content"] for message in model.requests[1]["messages"][3:]] == ["Done: take apple."]


@pytest.mark.parametrize("field", ["reasoning", "reasoning_content"])
async def test_reasoning_is_dropped_for_a_server_that_sends_it_but_will_not_take_it(model, agent, field):
    model.replies = [stream({field: "Hm."}, call_delta("take apple", index=0, id="a"))]
    model.script = lambda request: error(400, f"'{field}' is unsupported") if field in request["messages"][2] else "Ah."
    assert (await agent.turn()).prose == "Ah."
    assert [field in request["messages"][2] for request in model.requests[1:]] == [True, False]


async def test_one_providers_signature_does_not_follow_a_turn_to_the_fallback(model, second_model, make_agent):
    agent = await make_agent(llm_fallback_url=second_model.url)
    model.replies, model.script = [strict.Gemini().call("take apple")], error(500, "down")
    assert (await agent.turn()).prose == model.PROSE
    assert "c2lnbmVk" in str(model.requests[1]) and "extra_content" not in str(second_model.requests)


async def test_a_model_that_must_reason_is_no_longer_told_not_to(model, make_agent):
    agent = await make_agent(llm_provider="openrouter")
    mandatory = error(400, "Reasoning is mandatory for this endpoint and cannot be disabled.")
    model.script = lambda request: mandatory if "reasoning" in request else "Calm."
    assert [(await agent.turn()).prose for _ in range(2)] == ["Calm."] * 2
    assert len(model.requests) == 3


@pytest.mark.parametrize("thought", [{"reasoning": "Hm. " * 300}, {"text": "<think>Hm. Hm."}, {}])
async def test_reasoning_that_uses_up_the_limit_gets_room_of_its_own(model, make_agent, thought):
    agent = await make_agent(llm_context_tokens=32_000)
    spent = Answer(**thought, finish="length", usage=(10, 300))
    model.script = lambda request: spent if request["max_tokens"] < 3000 else Answer("Calm.", usage=(10, 2900))
    first, second = [await complete(agent.api.model, SUMMARY) for _ in range(2)]
    assert (first.text, first.usage, second.text) == ("Calm.", Usage(30, 3500), "Calm.")
    assert [request["max_tokens"] for request in model.requests] == [300, 2348, 8492, 8492]


async def test_room_for_reasoning_ends_at_the_context(model, make_agent):
    agent = await make_agent(llm_context_tokens=4096)
    model.script = Answer(reasoning="Hm.", finish="length")
    assert (await complete(agent.api.model, SUMMARY)).cut_off
    assert [request["max_tokens"] for request in model.requests] == [300, 2348, 4093]


async def test_a_model_that_does_not_reason_keeps_its_limit(model, agent):
    model.script = Answer("A long tale", finish="length")
    for _ in range(2):
        await complete(agent.api.model, SUMMARY)
    assert [request["max_tokens"] for request in model.requests] == [300, 300]


@pytest.mark.parametrize(
    "counts",
    [
        {"x_groq": {"usage": {"prompt_tokens": 7, "completion_tokens": 50}}},
        {"usage": {"prompt_tokens": 7, "completion_tokens": 5, "total_tokens": 57}},
    ],
)
async def test_usage_is_found_where_each_provider_puts_it(model, agent, counts):
    model.script = stream({"content": "Calm."}, **counts)
    assert (await agent.turn()).usage == Usage(7, 50)


async def test_a_malformed_call_that_groq_refuses_is_asked_for_again(model, agent):
    body = {"message": "Failed to call a function.", "code": "tool_use_failed", "failed_generation": "I flagged it"}
    model.replies = [Raw(400, json.dumps({"error": body}))]
    assert (await agent.turn()).prose == model.PROSE


async def test_an_error_inside_a_stream_counts_by_its_code(model, make_agent):
    agent = await make_agent(llm_api_keys="first,second")
    model.replies = [Raw(200, 'data: {"error": {"code": 429, "message": "Slow down"}}\n\n', "text/event-stream")]
    assert (await agent.turn()).prose == model.PROSE
    assert [route.fault for route in agent.api.pool.routes] == [Fault.RATE_LIMITED, None]


def test_googles_errors():
    def googles(status, message, **more):
        return refusal(status, [{"error": {"code": status, "message": message, **more}}], {})

    assert isinstance(googles(400, "API key not valid. Please pass a valid API key."), KeyRefused)
    too_long = googles(400, "The input token count (34000) exceeds the maximum number of tokens allowed (32768).")
    assert too_long.fault is Fault.CONTEXT_TOO_LONG
    limited = googles(429, "You exceeded your current quota.", details=[{"retryDelay": "17s"}])
    assert (limited.fault, limited.retry_after) == (Fault.RATE_LIMITED, 17)
