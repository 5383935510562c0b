from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mud.building.map_layout import COMPASS, lay_out
from mud.building.map_svg import render_svg
from mud.content.definitions import RoomDefinition
from mud.content.loader import load_world, starter_world_folder
from mud.content.world import World, WorldSettings
from tests.support.command import mud
from tests.support.server import SALTMARSH


def world_of(rooms, title="Test"):
    definitions = {id_: RoomDefinition.model_validate(room) for id_, room in rooms.items()}
    return World(WorldSettings(format=1, title=title, start=next(iter(rooms))), Path(), definitions)


def rooms_on(svg):
    return [title.text.splitlines()[0] for title in ElementTree.fromstring(svg).iterfind(".//{*}title")]


def test_rooms_lie_the_way_that_their_exits_point():
    cells = lay_out(load_world(SALTMARSH).rooms)
    x, y = cells["quay"]
    assert [cells[room] for room in ("inn", "boathouse", "beacon")] == [(x, y - 1), (x + 1, y), (x - 1, y)]


def test_the_grid_stretches_to_fit_a_room_between_others():
    ways = {"a": {"north": "b", "east": "c"}, "b": {"east": "d"}, "c": {"north": "e"}, "d": {}, "e": {}}
    rooms = {id_: {"name": id_, "exits": {word: {"to": to} for word, to in out.items()}} for id_, out in ways.items()}
    assert lay_out(world_of(rooms).rooms) == {"b": (0, 0), "d": (1, 0), "e": (2, 0), "a": (0, 1), "c": (2, 1)}


@pytest.mark.parametrize(
    ("flags", "count"),
    [((), 48), (("--steps", 1), 2), (("--around", "mill", "--steps", 0), 1), (("--area", "mere"), 11)],
)
async def test_all_or_part_of_a_world_is_drawn(flags, count):
    status, svg = await mud("map", starter_world_folder(), *flags)
    assert (status, len(set(rooms_on(svg)))) == (0, count)


async def test_a_file_is_written_or_the_mistake_is_named(tmp_path):
    assert await mud("map", SALTMARSH, "-o", tmp_path / "map.svg") == (0, "")
    assert "The Quay (quay)" in rooms_on((tmp_path / "map.svg").read_text())
    assert await mud("map", SALTMARSH, "--around", "qauy") == (1, "mud: There is no room 'qauy'; did you mean 'quay'?")
    assert await mud("map", SALTMARSH, "--area", "moon") == (1, "mud: No room is defined in moon.")
    assert await mud("map", SALTMARSH, "-o", tmp_path) == (1, f"mud: Can't write {tmp_path}: Is a directory.")


def test_names_stay_text():
    name = '<script>&"港\x07'
    svg = render_svg(world_of({"den": {"name": name, "exits": {name: {"to": "den"}}}}, title=name), ["den"])
    assert rooms_on(svg) == ['<script>&"港  (den)']
    assert ElementTree.fromstring(svg).find(".//{*}script") is None


IDS = st.sampled_from("abcdefghij")
EXITS = st.dictionaries(st.sampled_from([*COMPASS, "up", "down", "in"]), st.fixed_dictionaries({"to": IDS}), max_size=3)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(EXITS, min_size=10, max_size=10))
def test_in_any_maze_each_room_has_its_own_place_and_each_exit_is_shown_once(exits):
    world = world_of({id_: {"name": id_, "exits": out} for id_, out in zip("abcdefghij", exits, strict=True)})
    assert len(set(lay_out(world.rooms).values())) == 10
    page = ElementTree.fromstring(render_svg(world, world.rooms))
    lines = page.findall("{*}line")[2:]  # The first two are the legend's.
    notes = page.findall(".//{*}text[@class='note']")
    assert sum(1 if "one-way" in line.get("class") else 2 for line in lines) + len(notes) == sum(map(len, exits))
