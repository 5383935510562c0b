import json
import re

import pytest

from mud.building.scaffold import TEMPLATES
from mud.content.loader import load_world
from tests.support.command import mud


async def test_a_new_world_is_sound_and_passes_its_own_playtest(tmp_path):
    folder = tmp_path / "worlds/misty-vale"
    assert (await mud("new", folder))[0] == 0
    assert await mud("check", folder) == (0, "2 rooms, 2 exits, 3 items, 1 NPC, 0 errors, 0 warnings")
    assert await mud("playtest", folder) == (0, f"{folder}/playtests/trowel.txt: passed, 7 commands")
    assert load_world(folder).settings.title == "Misty Vale"


async def test_each_file_points_editors_to_its_schema(tmp_path):
    await mud("new", tmp_path)
    for path, kind in ((tmp_path / "world.yaml", "world"), (tmp_path / "areas/garden.yaml", "area")):
        schema = path.parent / re.match(r"# yaml-language-server: \$schema=(.*)", path.read_text())[1]
        printed = json.loads((await mud("schema", kind))[1])
        assert json.loads(schema.read_text()) == printed
        schema.unlink()
        assert (await mud("schema", "--into", tmp_path))[0] == 0
        assert json.loads(schema.read_text()) == printed


@pytest.mark.parametrize("title", ["null", "Hell: a #1 'tour'", "霧の谷 🌫", "two\nlines"])
async def test_a_title_stays_text(tmp_path, title):
    await mud("new", tmp_path, "--title", title)
    assert load_world(tmp_path).settings.title == title


@pytest.mark.parametrize("template", TEMPLATES)
async def test_each_template_is_sound_and_can_be_given_a_title(tmp_path, template):
    assert (await mud("new", tmp_path, "--template", template, "--title", r"Mine \1"))[0] == 0
    assert (await mud("check", tmp_path))[1].endswith("0 errors, 0 warnings")
    world = load_world(tmp_path)
    assert (world.settings.title, world.rooms) == (r"Mine \1", load_world(TEMPLATES[template]).rooms)
    for path in tmp_path.rglob("*.yaml"):
        assert (path.parent / re.match(r"# yaml-language-server: \$schema=(.*)", path.read_text())[1]).is_file()


async def test_an_example_keeps_its_title_and_playtests(tmp_path):
    await mud("new", tmp_path, "--template", "Last-Plane")
    assert load_world(tmp_path).settings.title == "The Last Plane"
    assert (tmp_path / "playtests/four-passengers.txt").is_file()


async def test_nothing_is_overwritten(tmp_path):
    (tmp_path / "world.yaml").write_text("mine")
    for place in (tmp_path, tmp_path / "world.yaml"):
        assert await mud("new", place) == (1, f"mud: {place} is in use. Choose a folder that is new or empty.")
    status, said = await mud("new", tmp_path / "world.yaml/inside")
    assert (status, said.endswith("Not a directory.")) == (1, True)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


async def test_files_that_would_be_passed_over_are_warned_of(tmp_path):
    await mud("new", tmp_path)
    for name in ("cave.yaml", "area/cave.yml", "areas/cave.yaml.txt", ".github/ci.yml", "areas/garden.yaml~"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    warnings = json.loads((await mud("check", tmp_path, "--json"))[1])["warnings"]
    files = [warning["file"].removeprefix(f"{tmp_path}/") for warning in warnings]
    assert files == ["area/cave.yml", "areas/cave.yaml.txt", "cave.yaml"]
