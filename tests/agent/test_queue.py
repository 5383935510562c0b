import asyncio

import pytest

from mud.agent import queue
from mud.agent.completion import complete
from mud.agent.model import Fault, Message, ModelError, Payer, Priority, Request
from tests.support.scripted_model import Answer, prompt_of


def ask(agent, words, priority=Priority.FOREGROUND, seconds=10):
    """The first letter is the payer."""
    request = Request((Message("user", words),), priority=priority, payer=Payer(words[0]))
    return asyncio.create_task(complete(agent.api.model, request, seconds))


async def requests_reach(model, count):
    async with asyncio.timeout(10):
        while len(model.requests) < count:
            await asyncio.sleep(0.005)


async def test_payers_take_turns_and_background_work_goes_last(model, make_agent):
    agent = await make_agent(llm_concurrency=1)
    asked = [ask(agent, "x1"), ask(agent, "s1", Priority.BACKGROUND)]
    await asyncio.gather(*asked, *(ask(agent, words) for words in ("a1", "a2", "a3", "b1", "c1", "b2")))
    assert [prompt_of(request) for request in model.requests] == ["x1", "a1", "b1", "c1", "a2", "b2", "a3", "s1"]


async def test_no_more_than_the_limit_run_at_once(model, make_agent):
    agent = await make_agent(llm_concurrency=3)
    three_at_once, running, most = asyncio.Barrier(3), set(), []

    async def counted(request):
        running.add(prompt_of(request))
        most.append(len(running))
        await three_at_once.wait()
        running.remove(prompt_of(request))
        return "Calm."

    model.script = counted
    await asyncio.gather(*(ask(agent, f"{number}") for number in range(9)))
    assert max(most) == 3


async def test_background_work_gives_up_its_slot_and_is_done_later(model, make_agent):
    agent = await make_agent(llm_concurrency=1)
    model.replies = [Answer("Half a summ", stall=True), "Calm.", "<think>hm</think>A summary."]
    summary = ask(agent, "summarise", Priority.BACKGROUND)
    await requests_reach(model, 1)
    assert (await ask(agent, "act")).text == "Calm."
    assert (await summary).text == "A summary."


async def test_a_wait_in_the_queue_counts_against_the_deadline_and_the_queue_has_an_end(model, make_agent, monkeypatch):
    monkeypatch.setattr(queue, "LONGEST_QUEUE", 1)
    agent = await make_agent(llm_concurrency=1)
    model.replies = [Answer(stall=True)]
    hog = ask(agent, "hog")
    await requests_reach(model, 1)
    for waiter, fault in [(ask(agent, "a", seconds=0.05), Fault.TIMED_OUT), (ask(agent, "b"), Fault.QUEUE_FULL)]:
        with pytest.raises(ModelError) as raised:
            await waiter
        assert raised.value.fault is fault
    hog.cancel()
    assert (await ask(agent, "c")).text == model.PROSE
