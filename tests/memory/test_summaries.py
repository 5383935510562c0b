import asyncio

import pytest

from memory import Answer, Kind, estimate_tokens
from tests.support.memory_fakes import FakeMemoryModel, idle, texts, turn


async def test_what_leaves_the_window_becomes_history_then_the_summary(library_of):
    memory_model = FakeMemoryModel(history="Ada watched the sky over the quay.", summary="Ada is a dreamer.")
    ada = await library_of(model=memory_model).open("ada")
    recall = await ada.recall()
    await idle(ada, 11)
    assert [f"cloud {number}" in memory_model.tasks["history"][0].text for number in range(6)] == [True] * 5 + [False]
    assert recall.summary() == "Ada watched the sky over the quay."
    await idle(ada, 10)
    assert recall.summary() == "Ada is a dreamer."
    await idle(ada, 15)
    assert "Ada is a dreamer." in memory_model.tasks["summary"][1].text
    assert len(recall.history()) == 6
    assert texts(await recall.search.history("quay", 5)) == ["Ada watched the sky over the quay."]
    files = recall.export()
    assert "## Summary\n\nAda is a dreamer." in files["MEMORY.md"]
    assert f"## {recall.history()[0].when}\n\nAda watched" in files["HISTORY.md"]


def crash(task):
    raise RuntimeError("the model fell over")


@pytest.mark.parametrize("bad", [" \n", Answer("Ada wat", cut_off=True), None, crash, "endless " * 2000])
async def test_a_bad_summary_is_rejected_and_the_turns_are_tried_again(library_of, bad):
    memory_model = FakeMemoryModel(history=bad)
    ada = await library_of(model=memory_model).open("ada")
    await turn(ada, "I promise to find Osric")
    await idle(ada, 30)
    recall = await ada.recall()
    assert recall.summary() == ""
    assert len(memory_model.tasks["history"]) <= 6
    assert texts(await recall.search.told("Osric", 1)) == ["I promise to find Osric"]
    memory_model.answers["history"] = lambda task: "Osric is sought." if "Osric" in task.text else "Clouds."
    await idle(ada, 16)
    assert recall.history()[0].text == "Osric is sought."


async def test_a_bad_compaction_keeps_the_summary_bounded(library_of):
    ada = await library_of(model=FakeMemoryModel(summary=Answer("Cut", cut_off=True))).open("ada")
    await idle(ada, 60)
    assert (await ada.recall()).summary().splitlines() == ["Little happened."] * 3


async def test_a_backlog_is_sent_in_bounded_batches(library_of):
    memory_model = FakeMemoryModel()
    ada = await library_of(model=memory_model).open("ada")
    for _ in range(200):
        ada.add(Kind.USER, "long " * 2000)
    await turn(ada, "hello")
    tasks = [task for tasks in memory_model.tasks.values() for task in tasks]
    assert len(tasks) == 4
    assert all(estimate_tokens(task.text) < 1400 for task in tasks)


async def test_work_that_ends_after_a_rewind_stays_on_its_own_branch(library_of):
    asked, go_on = asyncio.Event(), asyncio.Event()

    async def slowly(task):
        asked.set()
        await go_on.wait()
        return "Ada burned the inn."

    ada = await library_of(model=FakeMemoryModel(history=slowly)).open("ada")
    await idle(ada, 10)
    await turn(ada, "one more", settle=False)
    await asked.wait()
    future = ada.log.head
    ada.log.rewind(2)
    go_on.set()
    await ada.settle()
    recall = await ada.recall()
    assert (recall.summary(), recall.history(), await recall.search.history("inn", 5)) == ("", [], [])
    ada.log.rewind(future)
    assert recall.summary() == "Ada burned the inn."


async def test_only_reflecting_calls_the_model(library_of):
    memory_model = FakeMemoryModel()
    ada = await library_of(model=memory_model).open("ada")
    recall = await ada.recall()
    for kind in [Kind.USER, Kind.EVENT, Kind.ROUTINE] * 30:
        ada.add(kind, "look")
        recall.window(1000)
    await recall.search.told("look", 5)
    await ada.settle()
    assert not any(memory_model.tasks.values())


async def test_exported_words_stay_text(ada):
    ada.set_fact("trick", "<script>\n# [link](http://example.com)")
    assert "- \\<script\\> \\# \\[link\\](http://example.com)\n" in (await ada.recall()).export()["MEMORY.md"]
