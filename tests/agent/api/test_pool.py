import asyncio
import json
import socket
import time
from email.utils import formatdate

import pytest

from mud.agent.api.errors import fault_of, retry_after
from mud.agent.model import Fault
from tests.support.scripted_model import Answer, Raw, action, error

KEYS = [f"sk-{letter * 24}" for letter in "abc"]
SPENT = error(429, "You exceeded your current quota.", "insufficient_quota")


def keys_used(model):
    return [KEYS.index(request["key"]) for request in model.requests]


@pytest.fixture
def dead_url():
    with socket.socket() as bound_but_deaf:
        bound_but_deaf.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{bound_but_deaf.getsockname()[1]}/v1"


@pytest.mark.parametrize("refusal", [error(429, "slow down", retry_after="30"), SPENT, error(401, "who?")])
async def test_a_refused_key_gives_way_and_is_left_alone(model, make_agent, refusal):
    agent = await make_agent(llm_api_keys=",".join(KEYS))
    model.script = lambda request: model.PROSE if request["key"] == KEYS[2] else refusal
    assert [(await agent.turn()).prose for _ in range(2)] == [model.PROSE] * 2
    assert keys_used(model) == [0, 1, 2, 2]


async def test_one_bad_request_marks_no_key(model, make_agent):
    agent = await make_agent(llm_api_keys=",".join(KEYS))
    model.replies = [error(400, "that message is malformed")]
    assert (await agent.turn()).error.fault is Fault.REJECTED
    assert (keys_used(model), agent.api.model.status().state) == ([0], "ready")
    assert [route.fault for route in agent.api.pool.routes] == [None] * 3


@pytest.mark.parametrize("failure", [error(400, "no such model"), error(404, "no such model"), error(500, "oops")])
async def test_an_endpoints_fault_is_over_for_every_key_once_one_works(model, make_agent, failure):
    agent = await make_agent(llm_api_keys=",".join(KEYS))
    model.script = failure
    for _ in range(3):
        await agent.turn()
    assert agent.api.model.status().state == "unavailable"
    model.script = model.PROSE
    await agent.turn()
    assert [route.fault for route in agent.api.pool.routes] == [None] * 3


async def test_a_short_retry_after_is_waited_out(model, agent):
    model.replies = [error(429, "slow down", retry_after="0.3")]
    began = time.monotonic()
    assert (await agent.turn()).prose == model.PROSE
    assert time.monotonic() - began >= 0.3


async def test_a_retry_after_past_the_deadline_is_reported_and_kept_to(model, agent):
    model.replies = [error(429, "slow down", retry_after="120")]
    for _ in range(2):
        failure = (await agent.turn()).error
        assert failure.fault is Fault.RATE_LIMITED
        assert 60 < failure.retry_after <= 120
    assert len(model.requests) == 1


async def test_spent_quota_is_not_retried_and_is_told_from_a_passing_limit(model, make_agent):
    agent = await make_agent(llm_api_keys=",".join(KEYS))
    model.script = SPENT
    assert [(await agent.turn()).error.fault for _ in range(2)] == [Fault.QUOTA_SPENT] * 2
    assert keys_used(model) == [0, 1, 2]
    status = agent.api.model.status()
    assert (status.state, status.fault) == ("unavailable", Fault.QUOTA_SPENT)


@pytest.mark.parametrize("failure", [SPENT, error(404, "no such model"), error(500, "oops"), Raw(200, "<html>")])
async def test_the_fallback_model_takes_over(model, make_agent, failure):
    agent = await make_agent(llm_fallback_model="spare")
    model.script = lambda request: "Calm." if request["model"] == "spare" else failure
    assert [(await agent.turn()).prose for _ in range(2)] == ["Calm."] * 2
    assert [request["model"] for request in model.requests] == ["scripted", "spare", "spare"]
    assert agent.api.model.status().detail == "spare"


async def test_a_fallback_elsewhere_never_gets_the_first_providers_key(model, second_model, make_agent):
    agent = await make_agent(llm_api_keys=KEYS[0], llm_fallback_url=second_model.url)
    model.script = SPENT
    assert (await agent.turn()).prose == model.PROSE
    assert "authorization" not in second_model.requests[0]["headers"]


async def test_a_silent_endpoint_leaves_time_for_another(model, second_model, make_agent):
    agent = await make_agent(llm_url=f"{model.url}, {second_model.url}")
    model.script, second_model.script = Answer(stall=True), "Calm."
    assert (await agent.turn(seconds=2)).prose == "Calm."


async def test_busy_endpoints_share_the_load(model, second_model, make_agent):
    agent = await make_agent(llm_url=f"{model.url},{second_model.url}")
    all_have_asked = asyncio.Barrier(4)

    async def together(request):
        await all_have_asked.wait()
        return "Calm."

    model.script = second_model.script = together
    await asyncio.gather(*(agent.turn() for _ in range(4)))
    assert (len(model.requests), len(second_model.requests)) == (2, 2)


async def test_an_unreachable_model_is_logged_once(make_agent, dead_url, caplog):
    agent = await make_agent(llm_url=dead_url, llm_api_keys=",".join(KEYS))
    assert [(await agent.turn()).error.fault for _ in range(3)] == [Fault.UNREACHABLE] * 3
    assert agent.api.model.status().state == "unavailable"
    (record,) = caplog.records
    assert dead_url in record.message
    assert not record.exc_info


async def test_a_lone_endpoint_is_used_again_as_soon_as_it_works(model, agent):
    model.replies = [error(503, "Loading model")]
    assert (await agent.turn()).error.fault is Fault.LOADING
    assert agent.api.model.status().state == "loading"
    assert (await agent.turn()).prose == model.PROSE
    assert agent.api.model.status().state == "ready"


@pytest.mark.parametrize(
    "echo",
    [
        error(500, f"key {KEYS[0]} broke"),
        error(400, "x" * 280 + KEYS[0]),
        error(401, f"Incorrect API key provided: {KEYS[0][:10]}***"),
        Raw(200, json.dumps({"error": f"bad {KEYS[0]}"})),
        f"The key is {KEYS[0]}, it seems.",
        Answer(calls=[action(f"say {KEYS[0]}")], reasoning=KEYS[0]),
    ],
)
async def test_an_echoed_key_reaches_no_log_prompt_or_player(model, make_agent, caplog, echo):
    caplog.set_level("DEBUG")
    agent = await make_agent(llm_api_keys=KEYS[0])
    model.script = echo
    await agent.turn()
    prompts = [request["messages"] for request in model.requests]
    assert prompts
    assert KEYS[0][:8] not in f"{caplog.text} {agent.events} {prompts} {agent.api.pool.routes}"


async def test_a_redirect_is_not_followed(model, second_model, make_agent):
    agent = await make_agent(llm_api_keys=KEYS[0])
    model.script = Raw(307, "", headers={"Location": f"{second_model.url}/chat/completions"})
    assert (await agent.turn()).error.fault is Fault.REJECTED
    assert second_model.requests == []


async def test_openais_own_variables_go_to_no_other_server(model, make_agent, monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
        monkeypatch.setenv(name, "private")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Token: private\nauthorization: Bearer private")
    agent = await make_agent(llm_provider="openai", environ={"OPENAI_API_KEY": "private"})
    assert (await agent.turn()).prose == model.PROSE
    assert "private" not in str(model.requests)


async def test_fields_that_a_server_refuses_by_name_are_dropped_or_renamed(model, make_agent):
    def fussy(request):
        if "stream_options" in request:
            return error(400, "Unrecognized request argument supplied: stream_options")
        if "max_tokens" in request:
            return error(400, "'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.")
        return "Calm."

    agent = await make_agent(llm_extra_body='{"top_k": 20}')
    model.script = fussy
    assert [(await agent.turn()).prose for _ in range(2)] == ["Calm."] * 2
    assert len(model.requests) == 4
    assert (model.requests[-1]["max_completion_tokens"], model.requests[-1]["top_k"]) == (1024, 20)


@pytest.mark.parametrize(
    ("status", "body", "fault"),
    [
        (402, "Insufficient Balance", Fault.QUOTA_SPENT),
        (429, "project_spend_limit_exceeded", Fault.QUOTA_SPENT),
        (429, "Quota exceeded for requests per minute", Fault.RATE_LIMITED),
        (429, "Request too large on tokens per min", Fault.CONTEXT_TOO_LONG),
        (400, "request (6040 tokens) exceeds the available context size (4096 tokens)", Fault.CONTEXT_TOO_LONG),
        (400, "this model does not support tools", Fault.REJECTED),
        (502, "<html>", Fault.UNREACHABLE),
    ],
)
def test_refusals_are_told_apart(status, body, fault):
    assert fault_of(status, body) is fault


def test_retry_after_in_each_of_its_forms():
    assert retry_after({"retry-after": "7"}) == 7
    assert retry_after({"retry-after": "7", "retry-after-ms": "250"}) == 0.25
    assert 60 < retry_after({"retry-after": formatdate(time.time() + 90, usegmt=True)}) <= 90
    assert [retry_after({"retry-after": odd}) for odd in ("soon", "", "-3", "1e99")] == [None, None, 0, 86400]
    assert retry_after({}) is None
