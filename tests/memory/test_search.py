import asyncio
from datetime import UTC, datetime

import pytest

from memory import EmbedderError, Entry, Kind
from memory.search import vector_indexer
from memory.search.analyzer import TextAnalyzer
from memory.search.dates import DAY, period_named
from memory.search.index import SearchIndex
from tests.support.memory_fakes import ThesaurusEmbedder, idle, texts, turn


def day(year, month, number):
    return datetime(year, month, number, tzinfo=UTC).timestamp()


async def best(memory, query, **options):
    return texts(await (await memory.recall()).search.told(query, 1, **options))


@pytest.mark.parametrize(
    ("language", "told", "asked"),
    [
        ("en", "I bought two lanterns", "what did I BUY?"),
        ("en", "I bought two lanterns", "ｌａｎｔｅｒｎ"),
        ("de", "Die Katzen schlafen", "Katze"),
        ("zh", "我把灯笼藏在井里了", "灯笼在哪里"),
        ("ja", "鍵は井戸の中にある", "井戸"),
        ("hi", "चाबी कुएँ में है", "चाबी"),
        ("xx", "klaatu barada", "barada"),
    ],
)
async def test_words_alone_find_other_forms_and_scripts(library_of, language, told, asked):
    ada = await library_of(language=language).open("ada")
    await idle(ada, 5)
    await turn(ada, told)
    await idle(ada, 5)
    assert await best(ada, asked) == [told]


@pytest.mark.parametrize("query", ["", "   ", "?!", "the of and", "zebra", "31 February 0000"])
async def test_a_query_that_matches_nothing_finds_nothing(ada, query):
    assert await best(ada, query) == []
    await idle(ada, 3)
    assert await best(ada, query) == []


async def test_an_answer_is_found_by_its_question(ada):
    await idle(ada, 5)
    await turn(ada, "what is the password?", "Herring, she whispers.")
    await idle(ada, 5)
    assert "Herring, she whispers." in texts(await (await ada.recall()).search.told("password", 2))


async def test_speakers_and_dates_tell_like_entries_apart(ada):
    for speaker, month in [("Ada", 3), ("Bo", 3), ("Ada", 6), ("Bo", 6)]:
        ada.add(Kind.USER, f"I caught fish {speaker[0]}{month}", speaker=speaker, at=day(2024, month, 9))
    assert await best(ada, "what did Bo catch in March 2024?") == ["I caught fish B3"]
    assert await best(ada, "what did Ada catch on 2024-06-09?") == ["I caught fish A6"]


@pytest.mark.parametrize(
    ("query", "start", "days"),
    [
        ("on the 3rd of May, 2023", day(2023, 5, 3), 1),
        ("May 3, 2023", day(2023, 5, 3), 1),
        ("in December", day(2023, 12, 1), 31),
        ("during 2022", day(2022, 1, 1), 365),
        ("may I march on?", None, 0),
    ],
)
def test_periods(query, start, days):
    assert period_named(query, now=day(2024, 6, 1)) == (start and (start, start + days * DAY))


async def test_a_witness_finds_only_what_they_saw(ada):
    ada.add(Kind.EVENT, "Ada steals the apple.", witnesses=["marta"])
    ada.add(Kind.EVENT, "Ada steals the boat.")
    assert await best(ada, "steals boat", witness="marta") == ["Ada steals the apple."]
    assert await best(ada, "steals boat", witness="rat") == []


async def test_a_long_entry_is_cut_to_the_part_that_matters(ada):
    entry = ada.add(Kind.ASSISTANT, "Rain falls. " * 200 + "The key is under the mat.")
    assert (await ada.recall()).excerpt(entry, "where is the key?", 20) == "…The key is under the mat."


async def test_meaning_is_found_and_routine_is_never_embedded(library_of):
    embedder = ThesaurusEmbedder()
    ada = await library_of(embedder=embedder).open("ada")
    await turn(ada, "my terrier is Biscuit")
    ada.add(Kind.ROUTINE, "take pebble")
    ada.add(Kind.EVENT, "Ada drops the pebble.", data={"embed": False})
    await idle(ada, 20)
    assert await best(ada, "hound") == ["my terrier is Biscuit"]
    assert "pebble" not in str(embedder.seen)
    assert await best(ada, "pebble") == ["Ada drops the pebble."]


async def test_adding_an_entry_embeds_it_alone(library_of):
    embedder = ThesaurusEmbedder()
    ada = await library_of(embedder=embedder).open("ada")
    await idle(ada, 30)
    embedder.seen.clear()
    ada.add(Kind.USER, "news")
    await ada.settle()
    assert embedder.seen == ["news", "Narrator: So it goes.\nnews"]


@pytest.mark.parametrize("name", ["another", "thesaurus"])
async def test_vectors_are_rebuilt_when_the_model_changes(library_of, tmp_path, name):
    ada = await library_of(embedder=ThesaurusEmbedder()).open("ada")
    await turn(ada, "my terrier is Biscuit")
    await idle(ada, 5)
    ada = await library_of(embedder=ThesaurusEmbedder(name, width=100)).open("ada")
    assert await best(ada, "hound") == ["my terrier is Biscuit"]
    (vectors,) = tmp_path.glob("*/vectors-*")
    assert len(vectors.read_text().splitlines()) == 12


@pytest.mark.parametrize("fault", ["fails", "stalls", "loads for ever"])
async def test_words_serve_while_the_embedder_cannot(library_of, monkeypatch, fault):
    class Broken(ThesaurusEmbedder):
        async def encode(self, texts):
            if fault == "fails":
                raise EmbedderError("No model.")
            await asyncio.Event().wait()

    for wait in ("QUERY_SECONDS", "LOADING_SECONDS"):
        monkeypatch.setattr(vector_indexer, wait, 0.01)
    embedder = Broken()
    embedder.state = "loading" if fault == "loads for ever" else "ready"
    ada = await library_of(embedder=embedder).open("ada")
    await turn(ada, "my terrier is Biscuit", settle=False)
    assert await best(ada, "terrier") == await best(ada, "Biscuit") == ["my terrier is Biscuit"]


async def test_a_few_entries_are_all_found_without_waiting_for_the_embedder(library_of):
    class Loading(ThesaurusEmbedder):
        async def encode(self, texts):
            assert texts != ["hound"]
            await asyncio.Event().wait()

    embedder = Loading()
    embedder.state = "loading"
    ada = await library_of(embedder=embedder).open("ada")
    ada.add(Kind.USER, "my terrier is Biscuit")
    assert await best(ada, "hound") == ["my terrier is Biscuit"]


async def test_a_line_repeated_without_end_does_not_crowd_out_the_rest(ada):
    ada.add(Kind.EVENT, "Long ago, and far from this harbour, a gull stole the keeper's hat.")
    for number in range(600):
        ada.add(Kind.EVENT, "A gull." if number % 2 else "Nothing stirs.", at=1e9 + number)
    found = texts(await (await ada.recall()).search.told("gull", 2, method="bm25"))
    assert found == ["A gull.", "Long ago, and far from this harbour, a gull stole the keeper's hat."]


def test_a_mask_marks_only_the_ids_that_the_index_has():
    index = SearchIndex(TextAnalyzer())
    assert index.mask_of([4]).tolist() == []
    for number in (2, 4, 7):
        index.add(Entry(number, Kind.USER, number, 0, "Ada", "hello", {}))
    assert index.mask_of({9, 4, 1, 5}).tolist() == [False, True, False]
    assert index.mask_of(()).tolist() == [False, False, False]
