"""What a long-running library keeps in RAM."""

import asyncio
import gc
import weakref

import pytest

from memory import Kind
from memory.loader import MOST_ABANDONED
from tests.support.memory_fakes import texts


@pytest.fixture(autouse=True)
def no_garbage_collection():
    gc.disable()
    yield
    gc.enable()


async def indexed(memory):
    return texts((await memory.recall())._contents.told.entries)


async def test_an_abandoned_branch_is_not_indexed_until_it_is_current_again(library_of):
    ada = await library_of(unload_after=60).open("ada")
    fork = ada.add(Kind.USER, "at the fork").id
    left = ada.add(Kind.USER, "went left").id
    ada.log.rewind(fork)
    ada.add(Kind.USER, "went right")
    assert await indexed(ada) == ["at the fork", "went right"]
    ada.log.rewind(left)
    assert await indexed(ada) == ["at the fork", "went left"]
    assert texts(await (await ada.recall()).search.told("left", 1)) == ["went left"]


async def test_a_player_who_keeps_loading_has_a_bounded_index(library_of):
    ada = await library_of(unload_after=60).open("ada")
    fork, sizes = ada.add(Kind.USER, "at the fork").id, []
    for attempt in range(3 * MOST_ABANDONED):
        ada.add(Kind.USER, f"attempt {attempt}")
        ada.log.rewind(fork)
        sizes.append(len(await indexed(ada)))
    assert max(sizes) == 1 + MOST_ABANDONED
    assert sizes.count(1) == 3  # The log was read only so often.


async def test_a_rewind_during_the_load_is_followed(library_of):
    ada = await library_of(unload_after=60).open("ada")
    left = ada.add(Kind.USER, "went left").id
    ada.log.rewind(0)
    right = ada.add(Kind.USER, "went right").id
    ada.log.rewind(right)
    loading = asyncio.create_task(ada.recall())
    while ada.log.listener is None:
        await asyncio.sleep(0)
    assert not loading.done()
    ada.log.rewind(left)
    assert texts((await loading).told()) == ["went left"]


async def test_an_unused_index_is_freed_and_comes_back_whole(library_of):
    ada = await library_of(unload_after=0.01).open("ada")
    ada.add(Kind.USER, "before")
    index = weakref.ref((await ada.recall())._contents)
    async with asyncio.timeout(20):
        while index():
            await asyncio.sleep(0.01)
    ada.add(Kind.USER, "after")
    assert await indexed(ada) == ["before", "after"]


async def test_an_index_is_freed_though_a_model_was_at_work_on_it(library_of):
    is_asked = asyncio.Event()

    async def never_answers(_task):
        is_asked.set()
        await asyncio.Event().wait()

    library = library_of(model=never_answers)
    ada = await library.open("ada")
    ada.add(Kind.USER, "My sister is called Marta.")
    ada.add(Kind.ASSISTANT, "The ferryman nods.")
    index = weakref.ref((await ada.recall())._contents)
    ada.reflect()
    await asyncio.wait_for(is_asked.wait(), 20)
    await library.close("ada")
    await asyncio.sleep(0)
    assert index() is None


async def test_a_copy_for_reading_is_freed(ada):
    bookmark = ada.add(Kind.USER, "hello").id
    index = weakref.ref((await ada.recall_at(bookmark))._contents)
    await asyncio.sleep(0)
    assert index() is None
