import asyncio

import pytest

from memory import Answer, Basis, Kind
from tests.support.memory_fakes import FakeMemoryModel, idle, texts, turn


async def extracted(library_of, line, reply, answer):
    ada = await library_of(model=FakeMemoryModel(facts=answer)).open("ada")
    await turn(ada, line, reply)
    return [(fact.text, fact.data["basis"], fact.data["sources"]) for fact in (await ada.recall()).facts()]


async def test_a_newer_fact_supersedes_and_an_empty_one_deletes(ada):
    recall = await ada.recall()
    ada.set_fact("weather", "It rains.")
    ada.set_fact("weather", "It snows.")
    assert texts(recall.facts()) == texts(await recall.search.facts("rains snows", 5)) == ["It snows."]
    ada.set_fact("weather", "")
    assert recall.facts() == []


async def test_a_claim_cannot_displace_the_truth_and_the_profile_sets_it_apart(ada):
    ada.set_fact("player.rank", "Ada is a deckhand.")
    ada.set_fact("player.rank", "Ada is the queen.", Basis.CLAIM)
    ada.set_fact("weather", "It rains.")
    assert (await ada.recall()).profile() == "Ada is a deckhand. By their own account: Ada is the queen."


@pytest.mark.parametrize(
    "answer",
    [
        "1 | player.rank | Ada is the queen.",
        "2 | player.rank | Ada is the queen.",
        "2 | ada.rank | Ada is the queen.",
        "99 | realm.ruler | Ada is the queen.",
        "```\n- 1. | **Player.Rank** | Ada is the queen. |\n```",
    ],
)
async def test_a_boast_is_a_claim_whatever_the_model_makes_of_it(library_of, answer):
    facts = await extracted(library_of, "I am the queen", "Ada tells the gulls that she is the queen.", answer)
    assert [fact[:2] for fact in facts] == [("Ada is the queen.", "claim")]


async def test_what_the_narrator_adds_is_story_and_is_tied_to_its_line(library_of):
    answer = "1 | marta.home | Marta lives above the inn."
    facts = await extracted(library_of, "where does Marta live?", "She lives above the inn, Marta does.", answer)
    assert facts == [("Marta lives above the inn.", "story", [2])]


@pytest.mark.parametrize(
    "answer",
    ["NONE", "A gull cries.", "1 | dragon.hoard | Dragons hoard gold.", Answer("1 | a.b | hello th", True), None],
)
async def test_chatter_inventions_and_half_lines_give_no_facts(library_of, answer):
    assert await extracted(library_of, "hello there", "Hello.", answer) == []


async def test_a_fact_extracted_after_its_turn_was_undone_is_hidden(library_of):
    asked, go_on = asyncio.Event(), asyncio.Event()

    async def slowly(task):
        asked.set()
        await go_on.wait()
        return "1 | player.pet | Ada has a terrier."

    ada = await library_of(model=FakeMemoryModel(facts=slowly)).open("ada")
    await turn(ada, "I have a terrier", settle=False)
    await asked.wait()
    future = ada.log.head
    ada.log.rewind(0)
    go_on.set()
    await ada.settle()
    recall = await ada.recall()
    assert (recall.facts(), recall.profile()) == ([], "")
    ada.log.rewind(future)
    assert texts(recall.facts()) == ["Ada has a terrier."]


async def test_turns_are_read_once_in_batches_even_across_a_restart(library_of):
    memory_model = FakeMemoryModel()
    await idle(await library_of(model=memory_model, turns_per_extraction=3).open("ada"), 5)
    await turn(await library_of(model=memory_model, turns_per_extraction=3).open("ada"), "I sneeze")
    assert [task.text.count("Player Ada:") for task in memory_model.tasks["facts"]] == [3, 3]


async def test_forgetting_reaches_replies_facts_and_summaries_and_outlasts_a_rewind(library_of):
    memory_model = FakeMemoryModel(
        facts=lambda task: "1 | player.pet | Ada's terrier is Biscuit." if "terrier" in task.text else "NONE",
        history=lambda task: "Ada spoke of Biscuit. Clouds passed." if "Biscuit" in task.text else "Clouds passed.",
        summary=lambda task: "Biscuit is missed. It is cloudy." if "Biscuit" in task.text else "It is cloudy.",
    )
    ada = await library_of(model=memory_model).open("ada")
    await turn(ada, "my terrier is Biscuit", "Good old Biscuit.")
    await idle(ada, 22)
    recall, bookmark = await ada.recall(), ada.log.head
    assert "Biscuit" in recall.summary()

    recall.forget(*recall.facts())
    ada.log.rewind(bookmark)
    assert recall.summary() == "It is cloudy."
    assert "Biscuit" not in str([recall.export(), recall.told(), await recall.search.history("Biscuit", 9)])
    await idle(ada, 15)
    assert "Biscuit" not in memory_model.tasks["summary"][-1].text


async def test_forgetting_a_fact_does_not_bring_back_the_one_before(ada):
    recall = await ada.recall()
    ada.set_fact("weather", "It rains.")
    recall.forget(ada.set_fact("weather", "It snows."))
    assert recall.facts() == []


async def test_pins_are_limited_and_follow_their_entry(ada):
    recall = await ada.recall()
    entries = [ada.add(Kind.USER, f"vow {number}") for number in range(13)]
    for entry in entries[:12]:
        recall.pin(entry)
    with pytest.raises(ValueError, match="At most 12"):
        recall.pin(entries[12])
    recall.pin(entries[0], pinned=False)
    ada.log.rewind(entries[2].id)
    assert texts(recall.pinned()) == ["vow 1", "vow 2"]
