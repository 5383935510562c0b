import pytest

from memory import Kind, estimate_tokens, token_budget
from memory.tokens import clip
from tests.support.memory_fakes import idle, texts, turn

ROOMY = 100_000


def test_budgets_and_estimates():
    assert token_budget(128_000, 4096) == 128_000 - 4096 - 1024
    assert token_budget(1000, 500) == 0
    assert estimate_tokens("abcdefgh") == 2
    assert estimate_tokens("灯笼abcd") == 5


@pytest.mark.parametrize("text", ["word " * 99, "灯笼" * 99, "灯 lamp " * 99])
def test_clipped_text_fits(text):
    assert 15 <= estimate_tokens(clip(text, 20)) <= 20
    assert clip(text, 999) == text


async def test_twenty_messages_are_cut_to_ten_in_one_step(ada, library_of):
    recall, sizes = await ada.recall(), []
    for _ in range(16):
        await turn(ada, "hello")
        sizes.append(len(recall.window(ROOMY)))
    assert sizes == [2, 4, 6, 8, 10, 12, 14, 16, 18, 10, 12, 14, 16, 18, 10, 12]
    assert (await (await library_of().open("ada")).recall()).window(ROOMY) == recall.window(ROOMY)


async def test_the_window_is_halved_at_four_fifths_of_the_budget(ada):
    for _ in range(4):
        await turn(ada, "x" * 200, "y" * 200)
    recall = await ada.recall()
    assert len(recall.window(1000, fixed_tokens=399)) == 8
    assert len(recall.window(1000, fixed_tokens=400)) == 4


async def test_the_apis_count_beats_the_estimate_until_the_next_cut(ada):
    await idle(ada, 4)
    recall = await ada.recall()
    recall.note_usage(700)
    assert len(recall.window(1000, fixed_tokens=900)) == 8
    recall.note_usage(800)
    assert len(recall.window(1000)) == 4
    assert len(recall.window(1000)) == 4


async def test_one_huge_turn_empties_the_window(ada):
    await turn(ada, "x" * 50_000)
    assert (await ada.recall()).window(1000) == []


@pytest.mark.parametrize("calls", range(1, 12))
async def test_no_cut_parts_a_call_from_its_result(ada, calls):
    recall = await ada.recall()
    for number in range(8):
        ada.add(Kind.USER, "open it")
        ids = [f"{number}.{call}" for call in range(calls)]
        ada.add(Kind.ASSISTANT, "", data={"calls": [{"id": each} for each in ids]})
        for each in ids:
            ada.add(Kind.TOOL, "Opened.", data={"call_id": each})
        ada.add(Kind.ASSISTANT, "It opens.")
        window = recall.window(ROOMY)
        assert len(window) < 20
        assert texts(window) == ["open it", "", *["Opened."] * calls, "It opens."] * (len(window) // (calls + 3))


async def test_a_call_that_a_crash_left_unanswered_is_not_shown(ada):
    ada.add(Kind.USER, "open both")
    ada.add(Kind.ASSISTANT, "", data={"calls": [{"id": "a"}, {"id": "b"}]})
    ada.add(Kind.TOOL, "Opened.", data={"call_id": "a"})
    ada.add(Kind.USER, "well?")
    ada.add(Kind.TOOL, "Stray.", data={"call_id": "z"})
    assert texts((await ada.recall()).window(ROOMY)) == ["open both", "well?"]


async def test_a_rewind_brings_back_the_window_of_the_time(ada):
    await idle(ada, 8)
    recall, bookmark = await ada.recall(), ada.log.head
    then = recall.window(ROOMY)
    await idle(ada, 20)
    ada.log.rewind(bookmark)
    assert recall.window(ROOMY) == then
    assert len(recall.halve_window()) == 8
