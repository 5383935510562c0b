import codecs
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as some

from mud.agent.tools import ToolError
from mud.building import world_files
from mud.building.builder import proposals
from mud.building.builder.changes import Change
from mud.building.builder.draft import Draft
from mud.building.errors import BuildRefused
from tests.support.scripted_build import DONE, PLAN, a_mill, files_of, results_in
from tests.support.scripted_model import call


@pytest.fixture
def outside(tmp_path):
    (tmp_path / "outside").mkdir()
    (tmp_path / "outside/private.yaml").write_text("# marmalade\n")
    return tmp_path / "outside"


@pytest.fixture
def draft(world, tmp_path):
    return Draft(world, tmp_path / "stage")


def edit(old, new):
    return [PLAN, call("edit_file", path="areas/harbour.yaml", old=old, new=new), DONE]


def test_no_name_leads_out_of_the_world_or_to_what_lies_beside_its_files(world, outside, tmp_path):
    (world / "mud.toml").write_text("# marmalade")
    (world / "areas/linked.yaml").symlink_to(outside / "private.yaml")
    (world / "areas/away").symlink_to(outside)
    (world / "playtests").symlink_to(outside)
    (world / "MEMORY.md").symlink_to(outside / "private.yaml")
    draft = Draft(world, tmp_path / "stage")
    before = files_of(tmp_path)
    assert draft.names() == ["areas/harbour.yaml", "world.yaml"]
    for name in (
        *("../outside/private.yaml", "areas/../../outside/new.yaml", "areas\\..\\..\\outside\\private.yaml"),
        *(
            str(outside / "private.yaml"),
            "mud.toml",
            ".git/config",
            "areas/.hidden.yaml",
            "areas/a\0.yaml",
            "",
            "areas",
        ),
        *("areas/linked.yaml", "areas/away/private.yaml", "areas/away/new.yaml", "playtests/new.txt", "MEMORY.md"),
        *(
            "skills/a/run.sh",
            "areas/harbour.yaml/inner.yaml",
            "areas/HARBOUR.yaml",
            f"areas/{'a' * 300}.yaml",
            "HISTORY.md",
        ),
    ):
        for attempt, *words in ((draft.read,), (draft.delete,), (draft.write, "x"), (draft.edit, "marmalade", "x")):
            with pytest.raises(ToolError):
                attempt(name, *words)
    assert (draft.changes(), files_of(tmp_path)) == ((), before)


async def test_nothing_behind_a_link_reaches_the_model(build, model, world, outside):
    (world / "areas/linked.yaml").symlink_to(outside / "private.yaml")
    (world / "MEMORY.md").symlink_to(outside / "private.yaml")
    await build([call("grep_files", text="marma"), call("read_file", path="areas/linked.yaml")])
    assert results_in(model.requests[1])[0] == "No line holds that."
    (outside / "private.yaml").write_text("marmalade: 1\n")
    assert "A linked file has an error" in (await build()).caveats[0]
    assert "marmalade" not in json.dumps(model.requests)


async def test_a_link_made_since_the_build_is_not_written_through(build, world, outside):
    proposal = await build(*a_mill())
    (world / "playtests").symlink_to(outside)
    before = files_of(world), files_of(outside)
    with pytest.raises(BuildRefused, match="behind a link"):
        await build.builder.decide("accept", proposal.number, "Ada")
    assert (files_of(world), files_of(outside)) == before


def test_an_authors_file_takes_only_edits_that_can_be_seen(draft):
    for attempt, why in (
        (lambda: draft.write("areas/harbour.yaml", "rooms: {}"), "edit_file"),
        (lambda: draft.edit("areas/harbour.yaml", "exits:", "x"), "5 times"),
        (lambda: draft.edit("areas/harbour.yaml", "", "x"), "not in the file"),
        (lambda: draft.edit("areas/harbour.yaml", "The Quay", "The \u202eQuay"), "U\\+202E"),
        (lambda: draft.write("areas/big.yaml", "#" * (2 << 20)), "One build may"),
        (lambda: draft.write("MEMORY.md", "x" * 6001), "at most 6000"),
        (lambda: draft.read("areas/harbor.yaml"), "did you mean 'areas/harbour.yaml'"),
    ):
        with pytest.raises(ToolError, match=why):
            attempt()
    assert draft.changes() == ()


@pytest.mark.parametrize("ending", [b"\r\n", b"\r"])
async def test_a_files_mark_and_line_endings_are_kept(build, world, ending):
    path = world / "areas/harbour.yaml"
    path.write_bytes(original := codecs.BOM_UTF8 + path.read_bytes().replace(b"\n", ending))
    proposal = await build(*edit("quay:\n    name: The Quay", "quay:\n    name: The Wharf"))
    assert [line for line in proposal.diff.split("\n")[2:] if line[0] in "+-"] == [
        "-    name: The Quay",
        "+    name: The Wharf",
    ]
    await build.builder.decide("accept", proposal.number, "Ada")
    assert path.read_bytes() == original.replace(b"The Quay", b"The Wharf")


async def test_builds_are_accepted_and_reverted_around_other_edits(build, world):
    path = world / "areas/harbour.yaml"
    original = path.read_text()
    for replies in (edit("The Quay", "The Wharf"), edit("The Cellar", "The Vault"), edit("The Quay", "The Pier")):
        await build(*replies)
    path.write_text("# By hand.\n" + original)
    for number in (1, 2):
        await build.builder.decide("accept", number, "Ada")
    with pytest.raises(BuildRefused, match="changed in the same place"):
        await build.builder.decide("accept", 3, "Ada")
    await build.builder.decide("revert", 1, "Ada")
    assert path.read_text() == "# By hand.\n" + original.replace("The Cellar", "The Vault")


async def test_a_revert_that_would_break_the_world_is_refused(build, world):
    await build(*a_mill())
    await build.builder.decide("accept", 1, "Ada")
    (world / "areas/flour.yaml").write_text("items:\n  flour: {name: flour, in: mill}\n")
    before = files_of(world)
    with pytest.raises(BuildRefused, match=r"areas/flour\.yaml:2: there is no room .*'mill'"):
        await build.builder.decide("revert", 1, "Ada")
    assert files_of(world) == before


async def test_a_deleted_skill_leaves_no_broken_folder_and_comes_back(build, world):
    (skill := world / "skills/tides/SKILL.md").parent.mkdir(parents=True)
    skill.write_text(text := "---\nname: tides\ndescription: Tides.\n---\nThey turn.")
    await build(PLAN, call("delete_file", path="skills/tides/SKILL.md"), DONE)
    await build.builder.decide("accept", 1, "Ada")
    assert not skill.parent.exists()
    await build.builder.decide("revert", 1, "Ada")
    assert skill.read_text() == text


def test_files_are_written_all_or_not_at_all(world):
    (world / "playtests").write_text("A file is in the way.")
    before = files_of(world)
    with pytest.raises(BuildRefused, match=r"Can't write playtests/a\.txt"):
        world_files.write_files(world, {"areas/harbour.yaml": None, "areas/new.yaml": b"", "playtests/a.txt": b""})
    assert files_of(world) == before


async def test_old_builds_are_dropped_but_never_one_that_waits(build, monkeypatch):
    monkeypatch.setattr(proposals, "KEPT_BUILDS", 1)
    monkeypatch.setattr(proposals, "MOST_PENDING", 2)
    for replies in (a_mill(), (), (), a_mill()):
        await build(*replies)
    assert [(each.number, each.status) for each in await build.builder.recent()] == [
        (1, "pending"),
        (3, "failed"),
        (4, "pending"),
    ]
    with pytest.raises(BuildRefused, match="2 builds wait"):
        await build()


@settings(max_examples=60, derandomize=True, deadline=None)
@given(some.dictionaries(some.integers(0, 9), some.tuples(some.booleans(), some.integers(0, 2))))
def test_edits_to_different_lines_both_survive(edits):
    def edited(*sides):
        lines = (
            [f"new {at}.{n}\n" for n in range(edits[at][1])]
            if at in edits and edits[at][0] in sides
            else [f"old {at}\n"]
            for at in range(10)
        )
        return "".join(f"{''.join(some_lines)}between {at}\n" for at, some_lines in enumerate(lines))

    change = Change("areas/a.yaml", edited(), edited(True))
    assert change.merged_into(edited(False)) == edited(True, False)
    assert change.inverted().merged_into(edited(True, False)) == edited(False)
