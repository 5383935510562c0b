"""deploy/mud.toml says what the code does."""

import argparse
import re
from pathlib import Path

from mud.cli.settings import Settings, read_settings
from mud.engine.core.context import MARKS_PER_ROOM
from mud.saves.saves import SAVES_PER_PLAYER
from mud.session.limits import LimitSettings

ROOT = Path(__file__).parents[2]
EXAMPLE = (ROOT / "deploy" / "mud.toml").read_text()
LINES = {found[2]: found[1] for found in re.finditer(r"^#((\w+) = .*)", EXAMPLE, re.MULTILINE)}


def settings_from(text, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mud.toml").write_text(text)
    return read_settings(argparse.Namespace(config=None), {})


def test_the_example_has_every_setting_and_changes_none(tmp_path, monkeypatch):
    assert sorted(LINES) == sorted(Settings.model_fields)
    assert settings_from(EXAMPLE, tmp_path, monkeypatch).model_fields_set == set()


def test_what_it_shows_as_defaults_are_the_defaults(tmp_path, monkeypatch):
    defaults = [line for line in LINES.values() if not line.endswith("# example")]
    assert settings_from("\n".join(defaults), tmp_path, monkeypatch).model_dump() == Settings().model_dump()


def test_its_examples_are_accepted(tmp_path, monkeypatch):
    lines = LINES | {"embedder": 'embedder = "nomic-embed-text"'}
    assert settings_from("\n".join(lines.values()), tmp_path, monkeypatch).model_fields_set == set(LINES)


def test_the_pages_that_it_names_exist():
    assert [page for page in re.findall(r"docs/[\w/-]+\.md", EXAMPLE) if not (ROOT / page).exists()] == []


def test_an_engine_with_no_settings_has_a_servers_limits():
    assert (LimitSettings().marks_per_room, LimitSettings().saves_per_player) == (MARKS_PER_ROOM, SAVES_PER_PLAYER)
