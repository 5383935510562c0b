"""The commands, flags, paths and examples in the guides and internals are real."""

import argparse
import re
import shlex
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from mud.cli.main import build_parser, main
from mud.cli.settings import read_settings
from mud.content.loader import load_world
from mud.saves.export.savegame import Savegame

ROOT = Path(__file__).parents[2]
FRONT_PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md"]
PAGES = [*FRONT_PAGES, *sorted(ROOT.glob("docs/guides/*.md")), *sorted(ROOT.glob("docs/internals/*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
NAME = re.compile(r"(?<![\w/-])(?:--[a-z][a-z-]*|MUD_[A-Z_]+|/[a-z][a-z-]*(?![\w/.:-]))")
NOT_IN_THE_REFERENCE = {
    *("--no-local", "MUD_TEST_MYSQL"),  # The checkout's scripts.
    "/wait",  # Playtests.
    *("--enable-auto-tool-choice", "--tool-call-parser", "--reasoning-parser"),  # vLLM.
}


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(encoding="utf-8"), re.M | re.S)


def spans(page):
    prose = re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)
    return re.findall(r"`([^`]+)`", prose)


@each_page
def test_mud_accepts_each_command_that_is_shown(page):
    for line in "".join(blocks(page, "(?:sh|console)")).splitlines():
        if found := re.match(r"(?:\$ )?(?:\w+=\S+ )*mud ([a-z][^|&>]*)", line):
            arguments, unknown = build_parser().parse_known_args(shlex.split(found[1], comments=True))
            assert (unknown, "run" in arguments) == ([], True), line


@each_page
def test_the_flags_variables_and_slash_commands_that_are_named_exist(page):
    reference = "".join(each.read_text(encoding="utf-8") for each in ROOT.glob("docs/reference/*.md"))
    known = {*NAME.findall(reference), *NOT_IN_THE_REFERENCE}
    named = (found[0] for span in spans(page) if (found := NAME.match(span)))
    assert [name for name in named if name not in known] == []


@each_page
def test_the_scripts_that_are_named_exist(page):
    modules = re.findall(r"python -m (scripts[.a-z_]*[a-z])\b(?!\.NAME)", page.read_text(encoding="utf-8"))
    assert [module for module in modules if not find_spec(module)] == []


@each_page
def test_the_source_files_that_are_named_exist(page):
    paths = [span for span in spans(page) if re.fullmatch(r"(mud|scripts|deploy|tests|examples)/[\w/.-]+", span)]
    assert [path for path in paths if not (ROOT / path).exists()] == []


@pytest.mark.parametrize("page", FRONT_PAGES, ids=lambda page: page.name)
def test_links_from_outside_the_site_lead_somewhere(page):
    links = re.findall(r"]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert links
    assert [link for link in links if not (ROOT / link).exists()] == []


@pytest.mark.parametrize("page", ["run-a-server", "going-public"])
def test_the_settings_that_are_shown_are_accepted(page, tmp_path):
    (tmp_path / "mud.toml").write_text(blocks(f"docs/guides/{page}.md", "toml")[0])
    assert read_settings(argparse.Namespace(config=str(tmp_path / "mud.toml")), {}).host == "0.0.0.0"


def test_the_example_playtest_passes_on_a_new_world(tmp_path):
    assert main(["new", str(tmp_path / "world")]) == 0
    (tmp_path / "example.txt").write_text(blocks("docs/guides/test-a-world.md", "text")[0])
    assert main(["playtest", str(tmp_path / "world"), str(tmp_path / "example.txt")]) == 0


def test_the_example_lore_and_companions_load(tmp_path):
    (tmp_path / "areas").mkdir()
    (tmp_path / "world.yaml").write_text("format: 1\ntitle: Ferry\nstart: quay\n")
    quay = "rooms: {quay: {name: Quay, description: Wet.}}\nnpcs: {purser: {name: purser, in: quay}}\n"
    for number, text in enumerate([quay, *blocks("docs/guides/characters.md", "yaml")]):
        (tmp_path / f"areas/{number}.yaml").write_text(text)
    world = load_world(tmp_path)
    assert world.lore["rumour"].known_to == ("purser",)
    assert world.npcs["pup"].companion


def test_the_least_savegame_is_read():
    (example,) = blocks("docs/internals/saves.md", "json")
    assert b"Hello" in Savegame.from_bytes(example.encode()).to_bytes()


def test_the_memory_example_finds_the_promise(tmp_path):
    (example,) = blocks("docs/internals/memory.md", "python")
    done = subprocess.run([sys.executable, "-c", example], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert "Ada: I promised Marta a thimble." in done.stdout
