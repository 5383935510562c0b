import codecs
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from mud.content.loader import load_world

SALTMARSH = Path(__file__).parents[1] / "worlds/saltmarsh"


def test_saltmarsh_loads():
    world = load_world(SALTMARSH)
    assert (len(world.rooms), len(world.items), len(world.npcs)) == (5, 12, 2)
    assert world.rooms["quay"].exits["east"].to == "boathouse"
    assert world.interactions["pry_crate"].when[1].not_.state == "crate_open"


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: f"%YAML 1.2\n---\n{text}...\n".encode(),
        lambda text: f"\n\n# A comment.\n---\n{text}---\n".encode(),
    ],
)
def test_files_load_the_same_however_they_were_saved(tmp_path, resave):
    shutil.copytree(SALTMARSH, tmp_path, dirs_exist_ok=True)
    for path in tmp_path.rglob("*.yaml"):
        path.write_bytes(resave(path.read_text()))
    assert load_world(tmp_path) == replace(load_world(SALTMARSH), folder=tmp_path)


def test_either_suffix_loads_and_editors_leavings_do_not(tmp_path):
    shutil.copytree(SALTMARSH, tmp_path, dirs_exist_ok=True)
    areas = tmp_path / "areas"
    (areas / ".git").mkdir()
    for name in (".harbour.yaml.swp", "harbour.yaml~", "#harbour.yaml#", "._harbour.yaml", "a.yaml.bak", ".git/a.yaml"):
        shutil.copy(areas / "harbour.yaml", areas / name)
    (areas / ".#harbour.yaml").symlink_to("someone@somewhere.1234")
    (areas / "harbour.yaml").rename(areas / "Harbour.YML")
    (tmp_path / "world.yaml").rename(tmp_path / "world.yml")
    assert load_world(tmp_path) == replace(load_world(SALTMARSH), folder=tmp_path)


def test_words_and_numbers_stay_as_written(write_world):
    area = """
        rooms:
          007: {name: 1.50, dark: Yes, details: {no: on, 12:30: 2024-01-01}, exits: {N: 007, South-West: hall}}
        items:
          off: {name: 灯笼, in: 007, aliases: [no, 1e3, "null"]}
    """
    world = load_world(write_world(area))
    room = world.rooms["007"]
    assert (room.name, room.dark, room.details) == ("1.50", True, {"no": "on", "12:30": "2024-01-01"})
    assert list(room.exits) == ["north", "southwest"]
    assert (world.items["off"].name, world.items["off"].aliases) == ("灯笼", ("no", "1e3", "null"))


def test_an_empty_value_is_absent(write_world):
    area = """
        doors:
        items:
          box:
            name: box
            in: ~
            container: null
            aliases:
              -
            count:
    """
    box = load_world(write_world(area)).items["box"]
    assert (box.place, box.container, box.aliases, box.count) == (None, None, (), 1)


def test_fixed_words_take_any_letter_case(write_world):
    area = """
        items:
          box: {name: box, container: {state: Locked}, bonus: {MIGHT: +2}, damage: 2D6 + 1, respawn: 1H 30m}
        interactions:
          fetch: {do: [{move: {item: box, to: Player}}]}
    """
    world = load_world(write_world(area))
    box = world.items["box"]
    assert (box.container.state, box.bonus, box.damage, box.respawn) == ("locked", {"might": 2}, "2d6+1", 5400)
    assert world.interactions["fetch"].do[0].move.to == "player"


def test_one_entry_needs_no_list(write_world):
    area = "interactions:\n  wave: {commands: wave, when: {in: hall}, do: {tell: Hello.}}"
    wave = load_world(write_world(area)).interactions["wave"]
    assert (wave.commands, wave.when[0].in_, wave.do[0].tell) == (("wave",), "hall", "Hello.")


def test_anchors_repeat_and_merge(write_world):
    area = """
        npcs:
          rat: &rat {name: rat, hp: 3}
          twin: *rat
          king: &king {hp: 9, <<: *rat}
          heir: {<<: [*king, *rat], name: heir}
    """
    npcs = load_world(write_world(area)).npcs
    assert npcs["twin"] == npcs["rat"]
    assert (npcs["king"].name, npcs["king"].hp) == ("rat", 9)
    assert (npcs["heir"].name, npcs["heir"].hp) == ("heir", 9)
