import asyncio
import itertools

import pytest

from mud.agent.events import Stop
from mud.agent.tools import RESULT_BYTES, lookup
from tests.support.scripted_model import Answer, action, call, prompt_of, tools_of


def results_in(request):
    return [message["content"] for message in request["messages"] if message["role"] == "tool"]


async def test_a_call_runs_and_then_the_prose_follows(model, agent):
    model.replies = [action("take apple"), "It is cool in your hand. It smells of autumn."]
    result = await agent.turn()
    assert (result.stop, result.prose) == (Stop.ANSWERED, "It is cool in your hand. It smells of autumn.")
    assert results_in(model.requests[1]) == ["Done: take apple."]
    assert [type(event).__name__ for event in agent.events] == [
        *("RoundStarted", "Replied", "ToolRan", "RoundEnded"),
        *("RoundStarted", "Sentence", "Sentence", "Replied", "RoundEnded", "Finished"),
    ]


async def test_an_endless_model_gets_ten_rounds_and_no_tools_in_the_last(model, agent):
    steps = itertools.count()
    model.script = lambda request: Answer("On it goes.", [action(f"say {next(steps)}")])
    result = await agent.turn()
    assert result.stop is Stop.ROUND_CAP
    assert [bool(tools_of(request)) for request in model.requests] == [True] * 9 + [False]
    assert len(agent.pantry.done) == 9


async def test_retries_count_towards_the_cap(model, agent):
    model.replies = ["", *(action(f"say {number}") for number in range(20))]
    await agent.turn()
    assert len(model.requests) == 10


async def test_two_rounds_of_failure_end_the_calls(model, agent):
    model.replies = [action("take moon"), [action("take sun"), call("teleport")]]
    result = await agent.turn()
    assert (result.stop, result.prose) == (Stop.FAILING, model.PROSE)
    assert [bool(tools_of(request)) for request in model.requests] == [True, True, False]


async def test_a_repeated_call_is_not_run_and_ends_the_calls(model, agent):
    model.replies = [action("say hello"), call("MUD_ACTION", command="Say Hello")]
    assert (await agent.turn()).stop is Stop.REPEATED
    assert agent.pantry.done == ["say hello"]
    assert not tools_of(model.requests[-1])


async def test_a_lookup_or_a_refused_action_may_come_again_after_a_change(model, agent):
    model.replies = [[call("look"), action("take fig")], action("fetch fig"), [call("look"), action("take fig")]]
    assert (await agent.turn()).stop is Stop.ANSWERED
    assert agent.pantry.done == ["fetch fig", "take fig"]
    assert "apple, fig, pear" in results_in(model.requests[-1])


async def test_finish_ends_the_turn_in_one_request(model, agent):
    model.replies = [[action("take apple"), call("finish", text="<think>hm</think>It is yours.")]]
    assert (await agent.turn()).prose == "It is yours."
    assert len(model.requests) == 1


async def test_the_prose_follows_a_refusal_when_the_world_moved_while_the_model_thought(model, agent):
    def someone_else_is_quicker(request):
        agent.pantry.shelf.remove("apple")
        return [action("take apple"), call("finish", text="It is yours.")]

    model.replies = [someone_else_is_quicker, "Your hand closes on air."]
    await agent.turn()
    assert agent.shown == "Your hand closes on air."
    assert "There is no apple here." in prompt_of(model.requests[1])


async def test_a_sentence_from_an_earlier_reply_is_not_told_again(model, agent):
    model.replies = [Answer("You reach up.", [action("take apple")]), "You reach up. Drip. Drip."]
    assert (await agent.turn()).prose == "You reach up. Drip. Drip."


async def test_a_flood_of_calls_is_cut_short(model, agent):
    model.replies = [[action(f"say {number}") for number in range(40)]]
    await agent.turn()
    assert len(agent.pantry.done) == 8
    assert "Only 8 calls" in results_in(model.requests[1])[-1]


async def test_a_long_result_is_cut_at_fifty_kilobytes(model, agent):
    def read_book() -> str:
        return "潮" * 40_000

    model.replies = [call("read_book")]
    await agent.turn(tools=[lookup(read_book)])
    (result,) = results_in(model.requests[1])
    assert RESULT_BYTES - 3 <= len(result.encode()) <= RESULT_BYTES
    assert result.endswith("潮\n[Cut short: the whole is 120000 bytes.]")


async def test_each_round_only_appends_to_the_prompt(model, agent):
    model.replies = [action("take apple"), action("take pear")]
    await agent.turn()
    for earlier, later in itertools.pairwise(model.requests):
        assert later["messages"][: len(earlier["messages"])] == earlier["messages"]


async def test_with_no_tools_there_is_one_round_of_prose(model, agent):
    assert (await agent.turn(tools=[])).prose == model.PROSE
    (request,) = model.requests
    assert "tools" not in request
    assert prompt_of(request) == "Narrate.\nI do something"


async def test_sentences_arrive_before_the_stream_ends_and_cancelling_frees_the_slot(model, make_agent):
    agent = await make_agent(llm_concurrency=1)
    model.replies = [Answer("The tide turns. And th", stall=True)]
    turn = asyncio.create_task(agent.turn())
    async with asyncio.timeout(10):
        while agent.shown != "The tide turns.":
            await asyncio.sleep(0.005)
    turn.cancel()
    with pytest.raises(asyncio.CancelledError):
        await turn
    assert (await agent.turn()).prose == model.PROSE
