"""One suite for every store."""

import json

import pytest
from sqlalchemy.exc import OperationalError
from sqlalchemy.ext.asyncio import create_async_engine

from memory import Entry, JsonlStore, Kind, Library, SqlStore, StoreError
from mud.store import open_store
from tests.support.databases import KINDS, fresh_database
from tests.support.memory_fakes import ThesaurusEmbedder, texts

ALL = set(Kind)


@pytest.fixture(params=["jsonl", "sql alone", *KINDS])
async def reopen(request, tmp_path):
    """Gives a new store on the same data each time."""
    if request.param == "jsonl":
        yield lambda: JsonlStore(tmp_path)
    elif request.param == "sql alone":
        engine = create_async_engine(f"sqlite+aiosqlite:///{tmp_path}/memory.db")
        await SqlStore(engine).create_tables()
        yield lambda: SqlStore(engine)
        await engine.dispose()
    else:
        with fresh_database(request.param) as url:
            game = await open_store(url, tmp_path)
            yield lambda: game.memory
            await game.close()


def entry(number, kind=Kind.USER, text="hello", **data):
    return Entry(number, kind, number, 1_700_000_000.125, "Zoë", text, data)


async def vectors_of(store, owner, model):
    return {key: vector async for page in store.vectors(owner, model) for key, vector in page.items()}


async def test_entries_come_back_as_they_were(reopen):
    awkward = ["🦊 第一章", "x" * 100_000, "two\nlines\u2028and\r\nmore", "'; DROP TABLE x; --\0", ""]
    entries = [entry(number, text=text, calls=[{"id": "é"}]) for number, text in enumerate(awkward, 1)]
    store = reopen()
    for each in entries:
        store.append("ada", each)
    await store.flush()
    assert await reopen().read("ada", ALL, 0, 99, limit=99) == entries
    assert await reopen().last_id("ada") == 5
    assert await reopen().last_id("bo") == 0


async def test_reads_are_by_kind_range_and_order_and_see_unflushed_writes(reopen):
    store = reopen()
    for number in range(1, 11):
        store.append("ada", entry(number, Kind.USER if number % 2 else Kind.ROUTINE))
    assert [each.id for each in await store.read("ada", {Kind.USER}, 3, 9, limit=3)] == [3, 5, 7]
    assert [each.id for each in await store.read("ada", ALL, 3, 9, limit=2, newest_first=True)] == [9, 8]


async def test_owners_with_like_names_share_nothing(reopen):
    owners = ["Zoë", "zoë", "Zoe", "../../x", "第一"]
    store = reopen()
    for owner in owners:
        store.append(owner, entry(1, text=owner))
        store.add_vectors(owner, "model", {1: owner.encode()})
    await store.erase("zoë")
    for owner in owners:
        assert texts(await reopen().read(owner, ALL, 0, 9, limit=9)) == ([] if owner == "zoë" else [owner])
        assert await vectors_of(reopen(), owner, "model") == ({} if owner == "zoë" else {1: owner.encode()})


async def test_vectors_are_kept_by_model(reopen):
    store = reopen()
    many = {number: number.to_bytes(4) for number in range(1, 1200)}
    store.add_vectors("ada", "org/old", {1: b"old!"})
    store.add_vectors("ada", "org/new", many)
    await store.drop_other_vectors("ada", "org/new")
    assert await vectors_of(reopen(), "ada", "org/new") == many
    assert await vectors_of(reopen(), "ada", "org/old") == {}


async def test_a_memory_reopens_with_its_head_branches_and_vectors(reopen):
    store = reopen()
    library = Library(store, embedder=ThesaurusEmbedder())
    ada = await library.open("ada")
    ada.add(Kind.USER, "my terrier is Biscuit \ud83d")
    bookmark = ada.log.head
    ada.add(Kind.USER, "my terrier is Rex")
    ada.log.rewind(bookmark)
    await ada.recall()
    await ada.settle()
    await library.shut_down()
    await store.flush()

    embedder = ThesaurusEmbedder()
    recall = await (await Library(reopen(), embedder=embedder).open("ada")).recall()
    assert texts(await recall.search.told("hound", 5)) == ["my terrier is Biscuit ?"]
    assert embedder.seen == ["hound"]


async def test_a_torn_last_line_loses_only_itself(tmp_path):
    store = JsonlStore(tmp_path)
    store.append("ada", entry(1, text="kept"))
    store.append("ada", entry(2, text="撕破"))
    store.add_vectors("ada", "model", {1: b"kept", 2: b"torn"})
    (log,) = tmp_path.glob("*/log.jsonl")
    whole = log.read_bytes()
    for end in range(whole.index(b"\n") + 1, len(whole) - 1):
        log.write_bytes(whole[:end])
        (await Library(JsonlStore(tmp_path)).open("ada")).add(Kind.USER, "next")
        assert texts(await JsonlStore(tmp_path).read("ada", ALL, 0, 9, limit=9)) == ["kept", "next"]
    assert await vectors_of(JsonlStore(tmp_path), "ada", "model") == {1: b"kept"}


async def test_format_1_opens_and_a_later_one_is_refused(tmp_path):
    line = {"format": 1, "id": 1, "kind": "user", "anchor": 1, "at": 5.0, "speaker": "Ada", "text": "hi", "data": {}}
    log = tmp_path / "ada-fdee430d40bd57de" / "log.jsonl"
    log.parent.mkdir()
    log.write_text("\ufeff" + json.dumps(line) + "\r\n\r\n", encoding="utf-8")
    assert await JsonlStore(tmp_path).read("ada", ALL, 0, 9, limit=9) == [Entry(1, Kind.USER, 1, 5.0, "Ada", "hi", {})]
    log.write_text(json.dumps(line | {"format": 2}))
    with pytest.raises(StoreError, match="newer release"):
        await JsonlStore(tmp_path).last_id("ada")


async def test_a_failed_commit_is_reported_and_loses_nothing(tmp_path):
    engine = create_async_engine(f"sqlite+aiosqlite:///{tmp_path}/memory.db")
    store = SqlStore(engine)
    store.append("ada", entry(1))
    with pytest.raises(OperationalError):
        await store.flush()
    await store.create_tables()
    assert await store.last_id("ada") == 1
    await engine.dispose()


@pytest.mark.parametrize("line", ['{"format": 1, "id": 1}', '{"format": 1, "id": 1, "kind": "rumour"}'])
async def test_a_whole_line_that_is_no_entry_names_its_file(tmp_path, line):
    (await Library(JsonlStore(tmp_path)).open("ada")).add(Kind.USER, "hello")
    next(tmp_path.glob("*/log.jsonl")).write_text(line)
    with pytest.raises(StoreError, match=r"log\.jsonl has a line that is not an entry"):
        await Library(JsonlStore(tmp_path)).open("ada")


async def test_a_row_that_the_database_refuses_is_dropped_alone(tmp_path):
    engine = create_async_engine(f"sqlite+aiosqlite:///{tmp_path}/memory.db")
    store = SqlStore(engine)
    await store.create_tables()
    for number, text in [(1, "one"), (2, "two"), (2, "again"), (3, "\ud800"), (4, "four")]:
        store.append("ada", entry(number, text=text))
    store.append("ada", Entry(5, Kind.USER, 5, 1.0, "half \ud800", "five", {}))
    assert texts(await store.read("ada", ALL, 0, 9, limit=9)) == ["one", "two", "four", "five"]
    await engine.dispose()
