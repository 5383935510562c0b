import asyncio
import gc
import subprocess
import sys
import tempfile
import weakref

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memory import JsonlStore, Kind, Library
from tests.support.memory_fakes import FakeMemoryModel, ThesaurusEmbedder, idle, texts


@pytest.mark.parametrize("unload_after", [None, 60])
@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.lists(st.one_of(st.just("say"), st.just("restart"), st.integers(0, 30)), max_size=30))
def test_what_shows_is_the_path_to_the_head(unload_after, steps):
    async def run(folder):
        memory = await Library(JsonlStore(folder), unload_after=unload_after).open("ada")
        await memory.recall()
        path, bookmarks = [], [(0, [])]
        for number, step in enumerate(steps):
            if step == "say":
                path = [*path, memory.add(Kind.USER, f"word {number}").text]
                memory.set_fact("last", path[-1])
            elif step == "restart":
                memory = await Library(JsonlStore(folder), unload_after=unload_after).open("ada")
            else:
                bookmark, path = bookmarks[step % len(bookmarks)]
                assert texts((await memory.recall_at(bookmark)).told()) == path
                memory.log.rewind(bookmark)
            bookmarks.append((memory.log.head, path))
            recall = await memory.recall()
            assert texts(recall.told()) == path
            assert texts(recall.facts()) == path[-1:]
            assert texts(await memory.log.latest({Kind.USER}, 3)) == path[-3:]
            assert sorted(texts(await recall.search.told("word", 99))) == sorted(path)

    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(run(folder))


async def test_the_log_keeps_an_abandoned_branch(ada):
    ada.add(Kind.USER, "undone")
    ada.log.rewind(0)
    assert [texts(page) async for page in ada.log.pages({Kind.USER})] == [["undone"]]


async def test_bad_input_is_refused_and_changes_nothing(ada, library_of):
    with pytest.raises(ValueError, match="no entry 7"):
        ada.log.rewind(7)
    with pytest.raises(ValueError, match="at most"):
        ada.add(Kind.USER, "x" * 1_000_001)
    with pytest.raises(ValueError, match="owner"):
        await library_of().open("")
    assert ada.log.head == 0


async def test_what_is_written_while_loading_is_neither_lost_nor_doubled(ada):
    written = [ada.add(Kind.USER, f"line {number}") for number in range(700)]
    loading = asyncio.ensure_future(ada.recall())
    while not loading.done():
        written.append(ada.add(Kind.USER, f"line {len(written)}"))
        await asyncio.sleep(0)
    assert loading.result().told() == written


async def test_closing_frees_the_index(library_of):
    library = library_of(embedder=ThesaurusEmbedder(), model=FakeMemoryModel())
    ada = await library.open("ada")
    await idle(ada, 12)
    index = weakref.ref((await ada.recall())._contents.told)
    await library.close("ada")
    gc.collect()
    assert index() is None


def test_logging_alone_does_not_import_numpy(tmp_path):
    script = f"""
import asyncio, sys, memory
library = memory.Library(memory.JsonlStore({str(tmp_path)!r}), embedder=memory.LocalEmbedder())
asyncio.run(library.open("ada")).set_fact("weather", "It rains.")
print("numpy" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"


async def test_paging_back_crosses_abandoned_branches(ada):
    first, _, _ = (ada.add(Kind.USER, text) for text in ("one", "two", "three"))
    ada.log.rewind(first.id)
    last = ada.add(Kind.USER, "four")
    assert texts(await ada.log.before({Kind.USER}, last.id, 2)) == ["two", "three"]
    assert await ada.log.before({Kind.USER}, first.id, 2) == []
