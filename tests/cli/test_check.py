import json
import shutil
from pathlib import Path

import pytest

from mud.cli.main import main

SALTMARSH = Path(__file__).parents[1] / "worlds/saltmarsh"


@pytest.fixture
def world(tmp_path):
    return shutil.copytree(SALTMARSH, tmp_path / "world")


def test_a_sound_world_is_counted(capsys):
    assert main(["check", str(SALTMARSH), "--json"]) == 0
    counts = {"rooms": 5, "exits": 8, "items": 12, "npcs": 2}
    assert json.loads(capsys.readouterr().out) == {**counts, "errors": [], "warnings": []}


def test_an_error_names_its_file_and_line(world, capsys):
    area = world / "areas/harbour.yaml"
    area.write_text(area.read_text().replace("east: boathouse", "east: boathuose"))
    message = "there is no room 'boathuose'; did you mean 'boathouse'?"

    assert main(["check", str(world), "--json"]) == 1
    assert json.loads(capsys.readouterr().out)["errors"] == [{"file": str(area), "line": 7, "message": message}]

    assert main(["check", str(world)]) == 1
    assert capsys.readouterr().out.splitlines() == [
        f"{area}:7: error: {message}",
        "5 rooms, 8 exits, 12 items, 2 NPCs, 1 error, 0 warnings",
    ]


def test_a_warning_does_not_fail_the_check(world, capsys):
    (world / "areas/attic.yaml").write_text("rooms:\n  attic: {name: Attic}\n")
    assert main(["check", str(world)]) == 0
    assert "attic.yaml:2: warning: no way leads" in capsys.readouterr().out


def test_a_broken_skill_is_an_error(world, capsys):
    (world / "skills/tides").mkdir(parents=True)
    (world / "skills/tides/SKILL.md").write_text("There is no front matter here.\n")
    assert main(["check", str(world)]) == 1
    assert "SKILL.md:1: error:" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("name", "advice"),
    [("skills/tides.md", "tides"), ("skills/SKILL.md", "NAME"), ("skill/tides/SKILL.md", "NAME")],
)
def test_a_skill_in_the_wrong_place_gets_a_warning(world, capsys, name, advice):
    for path in (world / name, world / "skills/README.md"):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("The tide turns at dawn.\n")
    assert main(["check", str(world), "--json"]) == 0
    message = f"this file is not loaded; a skill goes in skills/{advice}/SKILL.md"
    assert json.loads(capsys.readouterr().out)["warnings"] == [
        {"file": str(world / name), "line": 1, "message": message}
    ]
