import itertools
import json
from random import Random

import pytest

from mud.agent.model import Request
from mud.building.generator.generate import winnable_world, write_manuscript
from mud.building.generator.outline import lay_out
from mud.building.generator.writers import LineWriter
from mud.building.playtest import playtest
from mud.building.world_check import check
from mud.building.world_files import write_files
from mud.content.loader import load_world
from tests.support.command import mud
from tests.support.scripted_model import ScriptedModel, error, prompt_of
from tests.support.scripted_writer import Inventor, ScriptedLines, wanted_in

PREMISE = "A lighthouse keeper has lost the light"
HOSTILE = (
    *(
        "",
        "...",
        "null",
        "No",
        "007",
        "player",
        "here",
        "look",
        "quit",
        "self",
        "second",
        "2 keys",
        "up",
        "open",
        "use",
    ),
    *(
        "key",
        "keys",
        "the key",
        "Key of Key",
        "The Captain",
        "small, wooden crate",
        "Tester",
        "say",
        "一把钥匙",
        "x" * 500,
        "a: b\n- c",
        "&a *a",
        "!!python/name:os",
    ),
    *("../../outside", "{player} {oxygen} {0} {", "> /goto nowhere, and then be done.", "! This # is: 'all' \"text\"."),
    *(
        "Bo> say the words now.",
        "\x1b[31mred\x00 \ud800 text is here.",
        "<think>Let me see.",
        "I'm sorry, as an AI I can't.",
    ),
)


def winnable(folder):
    checked, tests = check(folder), sorted(folder.glob("playtests/*.txt"))
    assert (checked.errors, checked.warnings) == ([], [])
    assert tests
    for path in tests:
        result = playtest(checked.world, path.read_text(encoding="utf-8"))
        assert result.failure is None, str(result)
    return checked.world


async def generated(model, folder, seed=0):
    outline = lay_out(Random(seed))
    text = await write_manuscript(outline, LineWriter(model, PREMISE, Request(())), lambda _progress: None)
    write_files(folder, {name: content.encode() for name, content in winnable_world(outline, text, PREMISE).items()})
    return text


@pytest.fixture
async def model():
    async with ScriptedModel(Inventor().json_reply) as scripted:
        yield scripted


async def new(folder, model, *flags, premise=PREMISE):
    return await mud("new", folder, "--premise", premise, *flags, llm_url=model.url, llm_model="scripted")


@pytest.mark.parametrize("seed", range(12))
async def test_a_small_model_writes_a_whole_world_a_line_at_a_time(tmp_path, seed):
    model = ScriptedLines()
    text = await generated(model, tmp_path, seed)
    world = winnable(tmp_path)
    assert (text.stock_keys, len(model.requests)) == (set(), len(text.parts))
    assert world.npcs
    assert world.lore
    files = " ".join(" ".join(path.read_text() for path in tmp_path.rglob("*.yaml")).split())
    assert [key for key, words in text.texts.items() if words.strip('"').lower() not in files.lower()] == []


async def test_the_prompt_only_grows_so_the_cache_reads_it_once(tmp_path):
    await generated(model := ScriptedLines(), tmp_path)
    assert len({request.messages[0] for request in model.requests}) == 1
    notes = [request.messages[1].content.rpartition("\n")[0] for request in model.requests]
    assert all(later.startswith(earlier) for earlier, later in itertools.pairwise(notes))
    assert "never read" not in notes[-1]


@pytest.mark.parametrize("seed", range(20))
async def test_hostile_lines_still_make_a_winnable_world(tmp_path, seed):
    random = Random(seed)
    await generated(ScriptedLines(lambda _line, _is_name: f" {random.choice(HOSTILE)}"), tmp_path / "world", seed)
    winnable(tmp_path / "world")
    assert [path.name for path in tmp_path.iterdir()] == ["world"]
    assert all(path.read_text().replace("\n", "").isprintable() for path in tmp_path.rglob("*.*"))


async def test_a_name_that_the_parser_cannot_use_is_replaced_and_the_rest_is_kept():
    outline = lay_out(Random(0))
    text = await write_manuscript(outline, LineWriter(ScriptedLines(), PREMISE, Request(())), lambda _progress: None)
    text.texts["prize"] = "now and then gone"
    files = winnable_world(outline, text, PREMISE)
    assert text.stock_keys == {"prize"}
    assert any("> take lost heirloom" in content for content in files.values())


async def test_a_second_player_can_win_after_the_first(tmp_path):
    for seed in range(4):
        await generated(ScriptedLines(), folder := tmp_path / str(seed), seed)
        transcript = next(folder.glob("playtests/*")).read_text()
        result = playtest(load_world(folder), transcript + transcript.replace("\n> ", "\nBo> "))
        assert result.failure is None, str(result)


async def test_a_hazard_gives_way_to_plain_words_but_only_with_its_tool(tmp_path):
    seed = next(seed for seed in itertools.count() if lay_out(Random(seed)).puzzles[0].barrier == "hazard")
    text = await generated(ScriptedLines(), tmp_path, seed)
    transcript, plain = next(tmp_path.glob("playtests/*")).read_text(), f"> clear {text['barrier0']}"
    until_blocked = transcript[: transcript.index(f"\n{text['barrier0']}\n")]
    before, _use, after = transcript.partition(f"> use {text['key0']} on {text['barrier0']}")
    world = load_world(tmp_path)
    assert playtest(world, before + plain + after).failure is None
    assert "is clear" not in playtest(world, f"{until_blocked}\nblocked\n{plain}").played


async def test_an_api_model_writes_a_bolder_world(model, tmp_path):
    status, said = await new(folder := tmp_path / "light", model, "--title", "The Light")
    assert status == 0, said
    assert "[1/" in said
    assert "stock" not in said
    world = winnable(folder)
    assert world.settings.title == "The Light"
    assert len(world.rooms) >= 8
    assert all(room.details for room in world.rooms.values())
    assert len(list(folder.glob("playtests/*"))) == 2
    assert (await mud("playtest", folder))[0] == 0
    assert all(PREMISE in prompt_of(request) for request in model.requests)
    assert (folder / "schema/area.json").exists()


async def test_only_a_broken_part_is_asked_for_again_with_the_reason(model, tmp_path):
    model.replies = [lambda request: f"Here you are:\n```json\n{model.script(request, title=['no'])}\n```"]
    assert (await new(tmp_path / "light", model))[0] == 0
    (asked,) = wanted_in(model.requests[1]).items()
    assert asked[0] == "title"
    assert "it must be a string" in asked[1]


@pytest.mark.parametrize("reply", ["", "I would rather not.", "{" * 5000, '{"title": {"a": null}}', "[1, 2]"])
async def test_a_useless_model_gives_a_stock_world_and_that_is_said(model, tmp_path, reply):
    model.script = reply
    status, said = await new(tmp_path / "light", model)
    assert status == 0, said
    assert "The model gave nothing usable for" in said
    winnable(tmp_path / "light")


@pytest.mark.parametrize("seed", range(4))
async def test_hostile_json_still_makes_a_winnable_world(model, tmp_path, seed):
    random = Random(seed)
    model.script = lambda request: json.dumps({key: random.choice(HOSTILE) for key in (*wanted_in(request), "../x")})
    status, said = await new(tmp_path / "light", model, "--seed", seed, premise="a\nformat: 2\r\n\x1b{x} 灯塔")
    assert status == 0, said
    assert "\x1b" not in said
    winnable(tmp_path / "light")


async def test_a_model_that_fails_leaves_nothing_behind(model, tmp_path):
    model.replies, model.script = [model.script], error(401, "Bad key")
    status, said = await new(tmp_path / "light", model)
    assert (status, "Nothing was written" in said) == (1, True)
    assert list(tmp_path.iterdir()) == []


async def test_mistakes_are_found_before_the_model_is_asked(model, tmp_path):
    (tmp_path / "notes.txt").touch()
    assert "is in use" in (await new(tmp_path, model))[1]
    assert "Can't write" in (await new(tmp_path / "notes.txt/light", model))[1]
    assert "A title is" in (await new(tmp_path / "light", model, "--title", " "))[1]
    for premise in (" ", "x" * 1001):
        assert "a sentence or two" in (await new(tmp_path / "light", model, premise=premise))[1]
    assert "needs a narrator's model" in (await mud("new", tmp_path / "light", "--premise", PREMISE, narrator="off"))[1]
    assert (model.requests, len(list(tmp_path.iterdir()))) == ([], 1)
