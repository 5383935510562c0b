import json

import pytest

from mud.agent.model import Fault, Message
from mud.agent.tools import lookup
from tests.support.scripted_model import Answer, Call, Raw, action, call, error, prompt_of

TOO_LONG = error(400, "This model's maximum context length is 4096 tokens.", "context_length_exceeded")


def stream(*chunks):
    return Raw(200, "".join(f"data: {json.dumps(chunk)}\n\n" for chunk in chunks), "text/event-stream")


def calling(*calls):
    deltas = [{"choices": [{"delta": {"tool_calls": [made]}}]} for made in calls]
    return stream(*deltas, {"choices": [{"finish_reason": "stop"}]})


USELESS = {
    "empty": "",
    "blank": " \n",
    "only thought": "<think>plotting",
    "only JSON": '```json\n{"command": "take apple"}\n```',
    "no choices": Raw(200, '{"choices": []}'),
    "no body": Raw(200, ""),
    "a list": Raw(200, "[1, 2]"),
    "HTML": Raw(200, "<html>Bad gateway</html>", "text/html"),
    "HTML as a stream": Raw(200, "<html>Bad gateway</html>", "text/event-stream"),
    "a broken event": Raw(200, 'data: {"choices": [{"del\n\n', "text/event-stream"),
    "deep nesting": Raw(200, "[" * 100_000),
    "odd types": stream({"choices": [{"delta": {"content": 7}}]}),
    "endless": stream(*[{"choices": [{"delta": {"reasoning_content": "hm" * 50_000}}]}] * 6),
    "cut off": Answer("You reach for th", finish="length"),
    "ended mid-call": Answer(calls=[Call("mud_action", '{"command": "take app')], finish=None),
    "cut off after a call": Answer(calls=[action("take apple")], finish="length"),
}


@pytest.mark.parametrize("reply", USELESS.values(), ids=USELESS)
async def test_a_useless_reply_is_retried_once_and_never_shown(model, agent, reply):
    model.replies = [reply, "The wind drops.", reply, reply]
    assert (await agent.turn()).prose == "The wind drops."
    result = await agent.turn()
    assert (result.error.fault, result.prose, agent.shown) == (Fault.BAD_REPLY, "", "")
    assert len(model.requests) == 4
    assert agent.pantry.done == []


@pytest.mark.parametrize("finish", ["length", None])
async def test_prose_that_is_cut_off_keeps_its_whole_sentences(model, agent, finish):
    model.replies = [Answer("The wind drops. You see th", finish=finish)]
    assert (await agent.turn()).prose == "The wind drops."
    assert len(model.requests) == 1


async def test_a_stream_that_breaks_is_not_told_twice(model, agent):
    model.replies = [stream({"choices": [{"delta": {"content": "The wind drops. Then"}}]}, {"error": {"message": "x"}})]
    result = await agent.turn()
    assert (result.prose, result.error.fault, len(model.requests)) == ("The wind drops.", Fault.BAD_REPLY, 1)


async def test_the_deadline_ends_a_stall_and_half_a_call_is_not_run(model, agent):
    model.replies = [action("take apple"), Answer(calls=[Call("mud_action", '{"command": "take pear')], stall=True)]
    assert (await agent.turn(seconds=1)).error.fault is Fault.TIMED_OUT
    assert agent.pantry.done == ["take apple"]


async def test_a_retry_does_not_repeat_finished_actions(model, agent):
    model.replies = [action("say hello"), error(500, "oops"), Answer(finish=None), action("say hello")]
    assert (await agent.turn()).prose == model.PROSE
    assert agent.pantry.done == ["say hello"]


@pytest.mark.parametrize(
    "arguments",
    [
        {"command": "take apple"},
        '{"command": "take apple",}',
        "{'command': 'take apple'}",
        '{command: "take apple"}',
        '```json\n{"command": "take apple"}\n```',
        json.dumps('{"command": "take apple"}'),
        '{"command": "take apple", "mood": null}',
    ],
)
async def test_arguments_are_repaired_where_that_is_safe(model, agent, arguments):
    model.replies = [Call("mud_action", arguments)]
    await agent.turn()
    assert agent.pantry.done == ["take apple"]


@pytest.mark.parametrize(
    ("broken", "told"),
    [
        (Call("mud_action", '{"command": '), "not one whole JSON object"),
        (Call("mud_action", '{"command": "take apple'), "not one whole JSON object"),
        (Call("mud_action", '{"command": "say }'), "not one whole JSON object"),
        (Call("mud_action", '["take apple"]'), "not one whole JSON object"),
        (Call("mud_action", '{"a":' * 5_000), "not one whole JSON object"),
        (Call("mud_action", "{}"), "command: Field required"),
        (call("mud_action", command=["take apple"]), "command: Input should be a valid string"),
        (call("teleport"), "no tool named 'teleport'. The tools are: mud_action, look, finish"),
        (Call("", '{"command": "take apple"}'), "no tool named ''"),
        (Call(None), "no tool named ''"),
    ],
)
async def test_a_broken_call_gets_an_error_result_and_a_history_that_servers_accept(model, agent, broken, told):
    model.replies = [broken]
    assert (await agent.turn()).prose == model.PROSE
    *_, asked, answered = model.requests[1]["messages"]
    (sent_back,) = asked["tool_calls"]
    assert told in answered["content"]
    assert answered["tool_call_id"] == sent_back["id"]
    assert sent_back["function"]["name"]
    assert isinstance(json.loads(sent_back["function"]["arguments"]), dict)
    assert agent.pantry.done == []


@pytest.mark.parametrize(
    "marks", [({}, {}), ({"index": 0, "id": "a"}, {"index": 0, "id": "b"}), ({"index": 0}, {"index": 1})]
)
async def test_calls_without_their_own_ids_or_numbers_are_kept_apart(model, agent, marks):
    functions = [vars(action("take apple")), vars(action("take pear"))]
    model.replies = [calling(*({**mark, "function": made} for mark, made in zip(marks, functions, strict=True)))]
    await agent.turn()
    assert agent.pantry.done == ["take apple", "take pear"]
    assert len({made["id"] for made in model.requests[1]["messages"][2]["tool_calls"]}) == 2


async def test_a_server_that_does_not_stream_still_works(model, agent):
    model.replies = [Raw(200, json.dumps({"choices": [{"message": {"content": "Calm."}, "finish_reason": "stop"}]}))]
    assert (await agent.turn()).prose == "Calm."


async def test_markup_split_across_chunks_is_never_shown(model, agent):
    model.replies = ['<think>plotting. More.</think>The wind drops. <tool_call>{"name": "x"}</tool_call> Rain.']
    await agent.turn()
    assert agent.shown == "The wind drops. Rain."


async def test_reasoning_goes_back_with_its_calls_and_is_never_shown(model, agent):
    model.replies = [Answer(calls=[action("take apple")], reasoning="They want the apple.")]
    await agent.turn()
    assert model.requests[1]["messages"][2]["reasoning_content"] == "They want the apple."
    assert agent.shown == model.PROSE


async def test_a_server_that_omits_the_opening_think_tag_is_heard_out_from_then_on(model, agent):
    model.replies = ["Plotting.\n</think>\nCalm.", "Plotting. More plots. Yet more.</think>Rain."]
    assert (await agent.turn()).prose == "Calm."
    assert (await agent.turn()).prose == "Rain."


async def test_a_prompt_that_is_too_long_is_compacted_and_tried_once_more(model, agent):
    async def compact():
        return [Message("user", "the short of it")]

    model.replies = [action("take apple"), TOO_LONG, "Calm.", TOO_LONG, TOO_LONG]
    assert (await agent.turn("the long of it", compact=compact)).prose == "Calm."
    assert prompt_of(model.requests[2]) == "the short of it\n\nDone: take apple."
    assert (await agent.turn(compact=compact)).error.fault is Fault.CONTEXT_TOO_LONG
    assert len(model.requests) == 5
    assert agent.api.model.status().state == "ready"


async def test_compacting_also_shortens_this_turns_results(model, agent):
    def read_book() -> str:
        return "word " * 9_000

    model.replies = [call("read_book"), TOO_LONG]
    await agent.turn(tools=[lookup(read_book)])
    assert len(prompt_of(model.requests[1])) > 45_000
    assert len(prompt_of(model.requests[2])) < 2_100
