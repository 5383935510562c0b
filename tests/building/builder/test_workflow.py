import json
import re
from pathlib import Path

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from memory import estimate_tokens
from mud.building.builder.job import SKILLS
from mud.building.builder.research_tools import PAGES, search_reference
from mud.building.errors import BuildRefused
from mud.building.playtest import playtest
from mud.building.world_check import check
from tests.support.scripted_build import (
    DONE,
    JOIN,
    MILL,
    PLAN,
    WALK,
    WRITE_MILL,
    WRITE_WALK,
    a_mill,
    files_of,
    results_in,
)
from tests.support.scripted_model import Answer, call, error, prompt_of, tools_of

READ_TOOLS = {"read_file", "glob_files", "grep_files", "playtest", "search_reference", "read_skill", "finish"}
WRITE_TOOLS = {"write_file", "edit_file", "delete_file", "check"}


async def test_it_reads_and_plans_before_it_may_write_and_then_starts_afresh(build, model):
    looking = [call("grep_files", text="SEAWATER|nonsense"), call("glob_files", pattern="**/*.yaml"), WRITE_MILL]
    proposal = await build(looking, *a_mill())
    first, second, writing = model.requests[:3]
    assert set(tools_of(first)) == READ_TOOLS
    assert "- boathouse (The Boathouse), at areas/harbour.yaml:27. Exits: west to quay." in prompt_of(first)
    grepped, globbed, written = results_in(second)
    assert grepped == "areas/harbour.yaml:23:     description: Barrels stand in an inch of seawater."
    assert globbed == "areas/harbour.yaml\nworld.yaml"
    assert "no tool named 'write_file'" in written
    assert set(tools_of(writing)) == READ_TOOLS | WRITE_TOOLS | {"spawn_subagent"}
    assert "One room, east of the boathouse." in prompt_of(writing)
    assert "seawater" not in prompt_of(writing)
    assert (proposal.status, proposal.caveats) == ("pending", ())
    assert proposal.summary == "A haunted mill stands east of the boathouse."


async def test_a_model_that_stops_early_is_sent_back_for_each_thing_that_is_left(build, model):
    mistake = call("write_file", path="areas/mill.yaml", content=MILL.replace("exits", "exist"))
    wrong_walk = call("write_file", path="playtests/mill.txt", content=WALK.replace("sighs", "sings"))
    proposal = await build(PLAN, mistake, DONE, WRITE_MILL, DONE, [JOIN, wrong_walk], DONE, WRITE_WALK, DONE)
    assert re.search(r"areas/mill.yaml:5: error: .*did you mean 'exits'", prompt_of(model.requests[3]))
    assert "no way leads from the start to the room 'mill'" in prompt_of(model.requests[5])
    assert "No playtest walks what was added" in prompt_of(model.requests[5])
    assert "playtests/mill.txt:5: expected 'miller sings'" in prompt_of(model.requests[7])
    assert (proposal.status, proposal.caveats) == ("pending", ())


async def test_what_does_not_pass_the_check_cannot_be_accepted(build, world):
    before = files_of(world)
    proposal = await build(PLAN, JOIN, DONE)
    assert proposal.status == "failed"
    assert "there is no room 'mill'" in proposal.caveats[-1]
    with pytest.raises(BuildRefused, match="is failed"):
        await build.builder.decide("accept", proposal.number, "Ada")
    assert files_of(world) == before


async def test_a_playtest_that_it_breaks_is_a_caveat_and_one_already_broken_is_not(build, world):
    (world / "playtests").mkdir()
    (world / "playtests/sound.txt").write_text("> east\nempty slip\n")
    (world / "playtests/stale.txt").write_text("> east\nThe Ballroom\n")
    proposal = await build(PLAN, call("edit_file", path="areas/harbour.yaml", old="empty slip", new="skiff"), DONE)
    assert [caveat.partition(":")[0] for caveat in proposal.caveats] == ["playtests/sound.txt"]


async def test_a_subagent_makes_a_part_in_a_context_of_its_own(build, model):
    spawn = call("spawn_subagent", task="Make the room mill.")
    proposal = await build(PLAN, [JOIN, spawn], WRITE_MILL, call("finish", text="Made mill."), WRITE_WALK, DONE)
    assert "Make the room mill." in prompt_of(model.requests[2])
    assert set(tools_of(model.requests[2])) == READ_TOOLS | WRITE_TOOLS
    assert results_in(model.requests[2]) == []
    assert "Made mill." in results_in(model.requests[4])[-1]
    assert (proposal.status, proposal.caveats) == ("pending", ())


async def test_one_cap_holds_for_a_build_and_its_subagents(build, model):
    model.script = lambda _request: call("grep_files", text=str(len(model.requests)))
    proposal = await build(PLAN, call("spawn_subagent", task="Dither."), builder_requests=7)
    assert (len(model.requests), proposal.status) == (7, "failed")
    assert "all of its 7 requests" in proposal.caveats[0]


async def test_a_failing_model_ends_the_build_and_sound_work_is_kept(build, model):
    model.script = error(402, "no credit")
    assert "The model failed" in (await build()).caveats[0]
    proposal = await build(PLAN, [WRITE_MILL, JOIN, WRITE_WALK])
    assert proposal.status == "pending"
    assert "The model failed" in proposal.caveats[0]


async def test_a_reply_that_is_cut_off_writes_nothing_and_the_build_goes_on(build):
    half = Answer(calls=[call("write_file", path="areas/half.yaml", content="rooms:")], finish="length")
    proposal = await build(PLAN, half, half, *a_mill()[1:])
    assert (proposal.status, "half" in proposal.diff) == ("pending", False)


async def test_a_long_run_stays_inside_a_small_context(build, model, world):
    (world / "areas/notes.yaml").write_text("".join(f"# Line {number} of a long comment.\n" for number in range(4000)))
    pages = [
        [call("read_file", path="areas/notes.yaml", line=100 * step + each) for each in range(8)]
        for step in range(1, 16)
    ]
    proposal = await build(PLAN, *pages, *a_mill()[1:], llm_context_tokens=8192)
    for request in model.requests:
        assert estimate_tokens(json.dumps([request["messages"], request["tools"]])) + request["max_tokens"] < 8192
        called = [made["id"] for message in request["messages"] for made in message.get("tool_calls", ())]
        assert called == [message["tool_call_id"] for message in request["messages"] if message["role"] == "tool"]
        assert "add a haunted mill" in prompt_of(request)
    assert "Line 1507 " in results_in(model.requests[16])[-1]
    assert proposal.status == "pending"


async def test_a_model_without_function_calling_builds_in_xml(build):
    def xml(made):
        params = "".join(f"<{name}>{value}</{name}>" for name, value in json.loads(made.arguments).items())
        return f"<tool_call_result><tool>{made.name}</tool><params>{params}</params></tool_call_result>"

    proposal = await build("One room.", *map(xml, (WRITE_MILL, JOIN, WRITE_WALK)), "A mill.", llm_style="xml")
    assert (proposal.status, proposal.caveats, proposal.summary) == ("pending", (), "A mill.")


async def test_notes_and_history_reach_the_next_build(build, model):
    note = call("write_file", path="MEMORY.md", content="Ids in the mill start with mill_.")
    proposal = await build(PLAN, [WRITE_MILL, JOIN, WRITE_WALK, note], DONE)
    await build.builder.decide("accept", proposal.number, "Ada")
    await build()
    assert "start with mill_" in prompt_of(model.requests[-1])
    assert "build 1 accepted by Ada" in prompt_of(model.requests[-1])


async def test_notes_that_are_not_utf8_are_named(build, world):
    (world / "MEMORY.md").write_text("Keep it dry.", encoding="utf-16")
    assert (await build()).caveats == ("MEMORY.md is not UTF-8 text. Save it as UTF-8.",)


async def test_skills_come_in_three_levels(build, model):
    await build([call("read_skill", name="area-design"), call("read_skill", name="area-design", file="balance.md")])
    assert "- area-design: What makes an area" in prompt_of(model.requests[0])
    assert "**Shape.**" not in prompt_of(model.requests[0])
    body, file = results_in(model.requests[1])
    assert ("**Shape.**" in body, "a fair fight" in body, "a fair fight" in file) == (True, False, True)


def test_the_examples_in_the_skills_are_sound(tmp_path):
    (tmp_path / "areas").mkdir()
    (tmp_path / "world.yaml").write_text("{format: 1, title: Lane, start: lane}")
    (tmp_path / "areas/lane.yaml").write_text("rooms: {lane: {name: Lane, exits: {east: orchard, up: orchard_gate}}}")
    (tmp_path / "areas/quest.yaml").write_text((SKILLS / "world-format/quest.yaml").read_text())
    (tmp_path / "areas/gate.yaml").write_text((SKILLS / "world-format/SKILL.md").read_text().split("```")[1][4:])
    verdict = check(tmp_path)
    assert verdict.errors + verdict.warnings == []
    assert playtest(verdict.world, (SKILLS / "playtesting/example.txt").read_text()).failure is None


@pytest.mark.parametrize(
    ("query", "row"),
    [
        ("Effects", "| `teach` | name"),
        ("shop markup", "| `shop`"),
        ("NPCs", "| `persona`"),
        ("trigger events", "| `defeat` | NPC"),
        ("rooms", "| `dark`"),
        ("a duration", "`1h30m`"),
        ("placeholders", "`{player}`"),
        ("xyzzy (", "Nothing fits"),
    ],
)
def test_the_reference_is_searched_by_section(query, row):
    assert row in search_reference.function(query)


async def test_the_web_is_searched_only_through_the_searxng_that_is_set(build, model):
    asked = []

    async def search(request):
        asked.append((request.path, dict(request.query)))
        found = {"results": [{"title": "Mills", "url": "page", "content": "A leat\nfeeds the wheel."}] * 9}
        answers = {
            "mills & leats": web.json_response(found),
            "off": web.Response(status=403),
            "page": web.Response(text="<html>"),
            "moved": web.Response(status=302, headers={"Location": "/elsewhere"}),
            "huge": web.Response(body=b" " * (3 << 20)),
        }
        return answers[request.query["q"]]

    app = web.Application()
    app.router.add_get("/{path:.*}", search)
    queries = ("mills & leats", "off", "page", "moved", "huge")
    async with TestServer(app) as searxng:
        await build([call("web_search", query=query) for query in queries], searxng_url=str(searxng.make_url("/")))
    assert asked == [("/search", {"q": query, "format": "json"}) for query in queries]
    found, *faults = results_in(model.requests[1])
    assert found.splitlines()[1:] == ["> Mills (page): A leat feeds the wheel."] * 5
    for fault, cause in zip(faults, ("search.formats", "not SearXNG's JSON", "answered 302", "too large"), strict=True):
        assert cause in fault


def test_the_builders_reference_is_the_manuals_page_and_not_a_copy():
    docs = Path(__file__).resolve().parents[3] / "docs"
    assert [page.resolve() for page in PAGES] == [docs / "reference/world-format.md", docs / "guides/write-a-world.md"]
