"""Naming plug-ins, the mistakes that stop a start, and what the authoring commands know of them."""

import ast
import json
import re
import shutil
from pathlib import Path

import jsonschema
import pytest
import yaml

import mud.api
from mud.api.loader import load_plugins
from mud.cli.failure import Failure
from mud.cli.main import main
from mud.cli.plugins import load_checked_plugins
from mud.content.cache import WorldFileCache
from mud.content.extensions import PluginError
from mud.content.loader import check_world
from mud.session.reserved_names import RESERVED_COMMANDS
from tests.support.scripted_model import ScriptedModel

pytest_plugins = ["mud.testing"]

ROOT = Path(__file__).parents[2]
FISHING = Path(__file__).with_name("fishing.py")
HEADER = "from mud.api import *\nplugin = Plugin('cracked')\n"
AREA = """\
rooms:
  pier: {name: Pier, outdoors: true, exits: {north: {to: club, when: [{holding: eel}, {flag: angler}]}}}
  club: {name: Club, exits: {south: pier}}
items:
  rod: {name: rod, in: pier}
  eel: {name: eel}
pools:
  deep: {room: pier, holds: eel, do: [{set: angler}]}
interactions:
  boast: {commands: [boast], when: [{not: {has_caught: 2}}], do: [{restock: 9}]}
"""


@pytest.fixture
def world(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("MUD_PLUGINS", "MUD_CONFIG"):
        monkeypatch.delenv(name, raising=False)
    (tmp_path / "world" / "areas").mkdir(parents=True)
    (tmp_path / "world" / "world.yaml").write_text("format: 1\ntitle: Pier\nstart: pier\n")
    (tmp_path / "world" / "areas" / "pier.yaml").write_text(AREA)
    return tmp_path / "world"


@pytest.fixture
def run(capsys):
    def run_mud(*words):
        status = main(list(map(str, words)))
        return status, "".join(capsys.readouterr())

    return run_mud


def test_check_accepts_the_keys_only_with_the_plugin_and_counts_on_what_it_makes(world, run):
    assert "0 errors, 0 warnings" in run("check", world, "--plugins", FISHING)[1]
    status, said = run("check", world)
    assert status == 1 and "pier.yaml:7: error: unknown key 'pools'" in said and "--plugins" in said


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("restock: 9", "restock: many", 10, "error: 'restock' should be a whole number, not 'many'"),
        ("restock: 9", "restok: 9", 10, "error: unknown key 'restok'; did you mean 'restock'?"),
        ("restock: 9", "restock: 9, tell: Hi.", 10, "error: 'do': needs exactly one key"),
        ("holds: eel", "holds: eal", 8, "error: there is no item 'eal'; did you mean 'eel'?"),
        ("holds: eel, ", "", 8, "error: 'deep' needs 'holds'"),
        ("{set: angler}", "{restock: x}", 8, "error: 'restock' should be a whole number"),
        ("deep:", "rod:", 8, "error: duplicate id 'rod'"),
        ("room: pier", "room: club", 8, "warning: deep is indoors"),
    ],
)
def test_check_finds_mistakes_in_a_plugins_keys_at_their_lines(world, run, old, new, line, message):
    (world / "areas" / "pier.yaml").write_text(AREA.replace(old, new))
    assert f"pier.yaml:{line}: {message}" in run("check", world, "--plugins", FISHING)[1]


def test_a_check_that_raises_is_an_error_that_names_its_plugin(world, run):
    Path("cracked.py").write_text(HEADER + "@plugin.check\ndef sums(world): return [1 / 0]")
    status, said = run("check", world, "--plugins", f"{FISHING}, cracked.py")
    assert status == 1 and "the plug-in cracked failed in sums: ZeroDivisionError" in said


def test_the_cache_does_not_remember_a_plugin(world, tmp_path):
    def errors(*plugins):
        cache = WorldFileCache(tmp_path / "cache")
        report = check_world(world, cache, world_format=load_plugins(plugins))
        cache.write_cache()
        return len(report.errors)

    assert [errors(FISHING), errors(FISHING), errors(), errors(FISHING)] == [0, 0, 3, 0]


def test_the_schema_has_a_plugins_keys(world, run):
    with_it, without = (json.loads(run("schema", *flags)[1]) for flags in (["--plugins", FISHING], []))
    jsonschema.validate(yaml.safe_load(AREA), with_it)
    for area, schema in ((AREA, without), (AREA.replace("restock: 9", "restock: many"), with_it)):
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate(yaml.safe_load(area), schema)


def test_playtest_and_map_take_plugins(world, run):
    Path("catch.txt").write_text("> fish with rod\nYou land fish 1.\n> north\nClub\n")
    assert run("playtest", world, "catch.txt", "--plugins", FISHING) == (0, "catch.txt: passed, 2 commands\n")
    assert "Club" in run("map", world, "--plugins", FISHING)[1]


def test_a_flag_beats_the_variable_which_beats_the_file(world, run, monkeypatch):
    Path("etc").mkdir()
    shutil.copy(FISHING, "etc")
    Path("etc/mud.toml").write_text('plugins = ["fishing.py"]')
    assert run("check", world, "--config", "etc/mud.toml")[0] == 0
    monkeypatch.setenv("MUD_PLUGINS", "absent")
    assert "There is no plug-in absent." in run("check", world, "--config", "etc/mud.toml")[1]
    assert run("check", world, "--plugins", "tests.api.fishing")[0] == 0


def test_an_installed_plugin_loads_only_when_it_is_named(world, run, monkeypatch, tmp_path):
    (info := tmp_path / "site" / "angling-1.0.dist-info").mkdir(parents=True)
    (info / "METADATA").write_text("Name: angling\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[hearthwick.plugins]\nangling = tests.api.fishing:plugin\n")
    monkeypatch.syspath_prepend(tmp_path / "site")
    assert run("check", world)[0] == 1
    assert run("check", world, "--plugins", "angling")[0] == 0
    assert "angling" in run("check", world, "--plugins", "angle")[1]


VERB = '@plugin.verb({})\ndef {}:\n    "Help."\n'


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("1 / 0", r"cracked.py failed to load: ZeroDivisionError: division by zero \(cracked.py, line 3\)"),
        ("def (:", r"SyntaxError: .* \(cracked.py, line 3\)"),
        ("raise SystemExit", "failed to load: SystemExit"),
        ("import absent_library", "failed to load: ModuleNotFoundError: No module named 'absent_library'"),
        ("del plugin", "cracked.py is not a plug-in"),
        ("plugin = Plugin('My Game')", "'My Game' is not a name"),
        ("plugin = Plugin('fishing')", "Two plug-ins are called fishing"),
        (VERB.format('"angle"', "fish(turn)"), "The plug-ins fishing and cracked both add the verb 'fish'"),
        (VERB.format('"tally"', "count(turn)"), "The plug-ins fishing and cracked both add the command 'tally'"),
        (VERB.format('"nab"', "take(turn)"), "cracked adds the verb 'take', but that name is built in"),
        (VERB.format('"nab"', "buy(turn)"), "The plug-ins shops and cracked both add the verb 'buy'"),
        (VERB.format('"nab {it}"', "nab(turn)"), r"the slot \{it\}, which is no parameter of nab .*line 3"),
        (VERB.format('"nab"', "nab(turn, it: Item)"), "does not fill nab's it"),
        (VERB.format('"nab {it}"', "nab(turn, it)"), "nab's it needs a type annotation"),
        (VERB.format('"nab {it}"', "nab(turn, it: dict)"), "nab's it should be Item"),
        (VERB.format('"nab <it>"', "nab(turn)"), "'<it>' in 'nab <it>' is neither a word"),
        ('@plugin.verb("nab")\ndef nab(turn): pass', "nab needs a docstring"),
        ('@plugin.verb("nab")\nasync def nab(turn): "Help."', "nab cannot be async"),
        ('@plugin.verb\ndef nab(turn): "Help."', r'write @plugin.verb\("PHRASING"\)'),
        ("@plugin.effect\ndef tell(turn, text: str): pass", "adds the effect 'tell', but that name is built in"),
        ("@plugin.effect\ndef restock(turn, count: int): pass", "both add the effect 'restock'"),
        ("@plugin.effect\ndef rain(turn): pass", "rain needs one parameter after the first"),
        ("@plugin.effect\ndef rain(turn, on: int | str): pass", "a type that world files cannot hold"),
        ("plugin.section('rooms', Definition)", "adds the section 'rooms', but that name is built in"),
        ("plugin.state('a', default=None)", "state holds only"),
        ("plugin.state('a', default=0); plugin.state('a', default=1)", "already has the state 'a'"),
        ("plugin.every(0)", "out of range"),
        ('@plugin.tool\ndef wave(turn, at: Item): "Help."', "wave's at should be str"),
        ('@plugin.command("log")\ndef log(caller, argument): "Help."', "both add the slash command 'log'"),
    ],
)
def test_a_faulty_plugin_stops_the_start_with_one_line(tmp_path, source, message):
    (tmp_path / "cracked.py").write_text(HEADER + source)
    with pytest.raises(PluginError, match=message) as raised:
        load_plugins([FISHING, tmp_path / "cracked.py"])
    assert "\n" not in str(raised.value)


CLASHES = [
    '@plugin.command("save")\ndef save(caller, argument): "Help."',
    '@plugin.saveable\nclass Chat: save_id = "ChatSystem"; capture_state = restore_state = print',
    '@plugin.tool\ndef mud_action(turn): "Help."',
]


@pytest.mark.parametrize("source", CLASHES)
def test_check_and_the_fixture_refuse_a_built_in_name(world, run, start_game, source):
    Path("cracked.py").write_text(HEADER + source)
    status, said = run("check", world, "--plugins", f"{FISHING},cracked.py")
    assert status == 1 and re.search("The plug-in cracked adds the .*, but that name is built in", said)
    with pytest.raises(PluginError, match="that name is built in"):
        start_game("cracked.py")


def test_a_reserved_slash_command_is_refused_without_a_running_game(start_game):
    commands = start_game(area="rooms: {pier: {name: Pier}}").server.commands
    assert "save" in RESERVED_COMMANDS and len(RESERVED_COMMANDS) == 55, "a new command must give way to a plug-in's"
    for name in RESERVED_COMMANDS:
        assert commands.find(name)
        plugin = mud.api.Plugin("cracked")
        plugin.command(name)(print)
        with pytest.raises(PluginError, match=f"the slash command '{name}'"):
            load_checked_plugins([plugin])


def test_a_plug_in_keeps_any_other_name_and_the_built_in_command_moves_aside(start_game):
    built_in = start_game(area="rooms: {pier: {name: Pier}}").server.commands.commands
    newer = [each for each in built_in if each.name not in {*RESERVED_COMMANDS, "quit"}]
    names = [name for each in newer for name in each.names]
    plugin = mud.api.Plugin("elder")

    def answer(caller, argument):
        """Say whose command this is."""
        caller.tell("The plug-in's.")

    for name in names:
        plugin.command(name)(answer)
    game = start_game(plugin, area="rooms: {pier: {name: Pier}}")
    ada = game.join("Ada", role="admin")
    assert [ada.types(f"/{name}") for name in names] == ["The plug-in's."] * len(names)
    assert [game.server.commands.find(f"mud:{each.name}").help for each in newer] == [each.help for each in newer]


def test_a_file_named_without_its_suffix_is_suggested(world, run):
    shutil.copy(FISHING, "angling.py")
    assert "Did you mean the file angling.py?" in run("check", world, "--plugins", "angling")[1]


@pytest.mark.parametrize("source", CLASHES)
async def test_a_server_refuses_a_built_in_name(serve, tmp_path, source):
    (tmp_path / "cracked.py").write_text(HEADER + source)
    async with ScriptedModel() as model:
        with pytest.raises(Failure, match=r"The plug-in cracked adds the .*, but that name is built in"):
            await serve(plugins=str(tmp_path / "cracked.py"), narrator="api", llm_url=model.url, llm_model="scripted")


def test_a_file_that_is_named_twice_loads_once():
    assert len(load_plugins([FISHING, str(FISHING)]).extensions) == 1


@pytest.mark.parametrize("path", [*ROOT.glob("mud/plugins/*.py"), *ROOT.glob("examples/plugins/*.py")], ids=str)
def test_built_in_and_example_plugins_import_only_the_public_api(path):
    imports = [node for node in ast.walk(ast.parse(path.read_text())) if isinstance(node, ast.ImportFrom)]
    names = {f"{node.module}.{alias.name}" for node in imports for alias in node.names}
    assert {name for name in names if name.startswith("mud.")} <= {"mud.api", *map("mud.api.".__add__, mud.api.__all__)}


def test_the_reference_covers_every_public_name():
    reference = (ROOT / "docs/reference/api.md").read_text()
    decorators = [f"Plugin.{name}" for name in vars(mud.api.Plugin) if not name.startswith("_")]
    assert [name for name in (*mud.api.__all__, *decorators) if f"# `{name}`" not in reference] == []


def test_the_guides_example_checks_its_section(tmp_path, start_game):
    (example,) = re.findall(r"(?s)```python\n(.*?)```", (ROOT / "docs/guides/plugins.md").read_text())
    (tmp_path / "pools.py").write_text(example)
    area = "{rooms: {quay: {name: Quay}}, items: {eel: {name: eel}}, pools: {deep: {room: quay, holds: [eel]}}}"
    with pytest.raises(Failure, match="the pool 'deep' is indoors"):
        start_game(tmp_path / "pools.py", area=area)
