"""How entries are matched, ranked and fitted."""

import dataclasses

import pytest

from memory import EmbedderError, estimate_tokens
from mud.content.definitions import LoreEntry
from mud.content.loader import load_world
from mud.narrator.lore.selection import Lore
from mud.narrator.lore.vectors import CACHE_FILE
from tests.support.engine_harness import EngineHarness
from tests.support.memory_fakes import ThesaurusEmbedder
from tests.support.server import SALTMARSH

WORLD = load_world(SALTMARSH)
TERRIER = {"mascot": {"keys": ["Biscuit"], "text": "Terrier guarding customs."}, "tax": {"text": "Salt pays duty."}}


@pytest.fixture
def choose(tmp_path):
    async def run(entries, line, tokens=1000, embedder=None):
        lore = {id_: LoreEntry(**{"text": "So it is."} | entry) for id_, entry in entries.items()}
        world = dataclasses.replace(WORLD, lore=lore)
        ada = EngineHarness(world).join("Ada")
        book = Lore(embedder, tmp_path, 1000)
        book.prepare_for(world)()
        await book.settled()
        return {entry.id: entry.text for entry in await book.choose(lambda: ada.engine.view(ada.id), line, "", tokens)}

    return run


@pytest.mark.parametrize(
    ("key", "line", "is_found"),
    [
        ("eels", "I catch an Eel!", True),
        ("witch", "any witches?", True),
        ("ferries", "the ferry's rope", True),
        ("fox", "foxes", True),
        ("eel", "my heel", False),
        ("rat", "at this rate", False),
        ("old king", "the old, mad king", False),
        ("Sea-Wolf", "the sea wolf", True),
        ("Zoë", "Zoe\u0308", True),
        ("龙王", "我想见龙王爷", True),
        ("龙王", "龙和王", False),
        ("엘도리아", "엘도리아는 어디?", True),
        ("???", "what???", False),
    ],
)
async def test_keys_match_whole_words_in_any_script(choose, key, line, is_found):
    assert bool(await choose({"entry": {"keys": [key]}}, line)) == is_found


async def test_a_case_sensitive_key(choose):
    entries = {"will": {"keys": ["Will"], "case_sensitive": True}}
    assert [bool(await choose(entries, line)) for line in ("I will go", "I ask Will")] == [False, True]


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("tide", ["not_any", "not_all"]),
        ("tide moon", ["any", "not_all"]),
        ("sun moon tide", ["any", "all"]),
        ("sun", []),
    ],
)
async def test_secondary_keys(choose, line, wanted):
    entry = {"keys": ["tide"], "secondary_keys": ["moon", "sun"]}
    entries = {logic: entry | {"secondary_logic": logic} for logic in ("any", "all", "not_any", "not_all")}
    assert list(await choose(entries, line)) == wanted


async def test_order_decides_what_fits_and_constants_cannot_crowd_out_the_line(choose):
    entries = {f"{kind}{order}": fields | {"order": order} for order in range(9) for kind, fields in KINDS.items()}
    assert list(await choose(entries, "tide", tokens=24)) == ["keyed8", "keyed7", "always8", "always7"]


KINDS = {"keyed": {"keys": ["tide"]}, "always": {"always": True}}


async def test_an_entry_over_the_budget_gives_the_part_that_was_asked_about(choose):
    text = "The town is old. " * 200 + "The bell was cast in Fennick. " + "It rains. " * 200
    (excerpt,) = (await choose({"town": {"keys": ["bell"], "text": text}}, "who cast the bell?", tokens=40)).values()
    assert "Fennick" in excerpt
    assert estimate_tokens(excerpt) <= 40


async def test_meaning_finds_what_no_key_names(choose):
    assert list(await choose(TERRIER, "whose hound?", embedder=ThesaurusEmbedder())) == ["mascot"]
    assert await choose(TERRIER, "I whistle", embedder=ThesaurusEmbedder()) == {}


@pytest.mark.parametrize("bar", [{"by_meaning": False}, {"when": [{"flag": "told"}]}, {"secondary_keys": ["moon"]}])
async def test_meaning_gets_round_no_rule(choose, bar):
    entries = TERRIER | {"mascot": TERRIER["mascot"] | bar}
    assert await choose(entries, "whose hound is guarding customs?", embedder=ThesaurusEmbedder()) == {}
    assert await choose(entries, "whose hound is guarding customs?") == {}


async def test_words_stand_in_for_a_missing_or_failing_embedder(choose):
    class Failing(ThesaurusEmbedder):
        async def embed(self, texts, as_query=False):
            if as_query:
                raise EmbedderError("It is down.")
            return await super().embed(texts)

    for embedder in (None, Failing()):
        assert list(await choose(TERRIER, "who guards the customs house?", embedder=embedder)) == ["mascot"]
        assert list(await choose(TERRIER, "is salt dear? who guards it?", embedder=embedder)) == ["tax"]


async def test_a_restart_embeds_only_what_changed_and_survives_a_damaged_cache(choose, tmp_path):
    await choose(TERRIER, "hound", embedder=ThesaurusEmbedder())
    embedder = ThesaurusEmbedder()
    assert list(await choose(TERRIER | {"tax": {"text": "Tea is free."}}, "hound", embedder=embedder)) == ["mascot"]
    assert embedder.seen == ["Tea is free.", "hound"]
    assert list(await choose(TERRIER, "hound", embedder=ThesaurusEmbedder(width=512))) == ["mascot"]
    (tmp_path / CACHE_FILE).write_bytes(b"PK\3\4 torn")
    assert list(await choose(TERRIER, "hound", embedder=ThesaurusEmbedder())) == ["mascot"]
