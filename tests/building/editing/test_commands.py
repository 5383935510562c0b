"""Building from inside the game, over telnet, and what it does to the world's files."""

import asyncio
import codecs
import shutil

import pytest
import yaml

from mud.content.loader import load_world, starter_world_folder
from tests.support.clients import PASSWORD
from tests.support.scripted_build import files_of
from tests.support.server import SALTMARSH
from tests.support.staff import admin_command, appoint

AREA = """\
# The yard, and what is off it.
rooms:
  yard:   # Where it starts.
    name: The Yard
    description: >-
      Cobbles.
    exits: {N: shed}  # Short for north.

  shed:
    name: 'The Shed'
    exits:
      south: yard
      # down: pit

items:
  spade: {name: spade, in: shed}

interactions:
  dig: {commands: [dig, dig up], when: [{holding: spade}], otherwise: You need a spade., do: [{tell: Worms.}]}
"""
EDITS = (
    "/describe Wet cobbles.",
    "/rename shed = The Lean-to",
    "/dig east The 磨坊",
    "/create tin cup;mug = Dented: badly.",
    "/npc Old Tom",
)
EDITED = (
    AREA.replace("Cobbles.", "Wet cobbles.")
    .replace("The Shed", "The Lean-to")
    .replace("{N: shed}", "{N: shed, east: 磨坊}")
    .replace("pit\n", "pit\n\n  磨坊:\n    name: The 磨坊\n    exits:\n      west: yard\n")
    .replace(
        "in: shed}\n",
        "in: shed}\n  tin_cup:\n    name: tin cup\n    aliases: [mug]\n"
        '    description: "Dented: badly."\n    in: yard\n',
    )
    + "\nnpcs:\n  old_tom:\n    name: Old Tom\n    in: yard\n"
)


@pytest.fixture
def area(tmp_path):
    path = tmp_path / "world" / "areas" / "yard.yaml"
    path.parent.mkdir(parents=True)
    path.write_text(AREA)
    (tmp_path / "world" / "world.yaml").write_text("format: 1\ntitle: The Yard\nstart: yard\n")
    return path


@pytest.fixture
def world(area):
    return area.parents[1]


@pytest.fixture
async def server(serve, world):
    return await serve(world=world)


@pytest.fixture
async def ada(server):
    return await appoint(server, "Ada", "builder")


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode(),
        lambda text: text.rstrip().encode(),
        lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: codecs.BOM_UTF16_LE + text.replace("\n", "\r\n").encode("utf-16-le"),
        lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    ],
    ids=["plain", "no last break", "BOM and CRLF", "CR", "UTF-16 LE", "UTF-16 BE"],
)
async def test_edits_change_only_their_own_lines_and_can_all_be_taken_back(serve, world, area, saved):
    area.write_bytes(saved(AREA))
    area.chmod(0o640)
    ada = await appoint(await serve(world=world), "Ada", "builder")
    for line in EDITS:
        await ada.types(line)
    assert (area.read_bytes(), area.stat().st_mode & 0o777) == (saved(EDITED), 0o640)
    for _edit in EDITS:
        assert "Taken back: " in await ada.types("/unbuild")
    assert area.read_bytes() == saved(AREA)
    assert "no edit that can be taken back" in await ada.types("/unbuild")


async def test_what_is_built_is_there_at_once_for_everyone_and_after_a_restart(server, ada):
    bo = await server.join("Bo")
    for line in ("/dig up The Loft", "up", "/desc Hay.", "/create brass lamp;light = It gleams.", "/npc Old Tom"):
        await ada.types(line)
    assert "The Loft\nHay.\nYou see a brass lamp." in await bo.types("up")
    await bo.types("take light")
    audit = (await admin_command(server, "audit", "--last", "4"))[1].splitlines()
    assert [line.split(maxsplit=2)[2] for line in audit] == [
        *("Ada dig loft: up of yard", "Ada describe loft: Hay."),
        *("Ada create brass_lamp: in loft", "Ada npc old_tom: in loft"),
    ]
    await server.restart()
    bo = await server.join("Bo", "connect")
    assert "Old Tom is here" in bo.arrival
    assert "It gleams." in await bo.types("examine lamp")


async def test_the_forms_of_other_muds_work(ada, world):
    for line in (
        "@dig Secret Den = crawlway;c, back",
        "@tunnel sw = Pond",
        "@DIG Island",
        "＠open ferry = Island, oneway",
        "/link u pond",
        "@desc here = 1 + 1 = 2",
        "@name here = The Court",
    ):
        await ada.types(line)
    rooms = load_world(world).rooms
    assert {id_: {way: each.to for way, each in room.exits.items()} for id_, room in rooms.items()} == {
        "yard": {"north": "shed", "crawlway": "secret_den", "southwest": "pond", "ferry": "island", "up": "pond"},
        "shed": {"south": "yard"},
        "secret_den": {"back": "yard"},
        "pond": {"northeast": "yard", "down": "yard"},
        "island": {},
    }
    assert (rooms["yard"].name, rooms["yard"].description) == ("The Court", "1 + 1 = 2")


async def test_evennias_switches_and_aliases_work(server, ada, world):
    assert "Made iron war-axe" in await ada.types("@create/drop iron war-axe")
    assert "You see an iron war-axe." in await ada.types("look")
    assert "The Loft\nExits: down." in await ada.types("@dig/tel The Loft;attic = up;u, down;d")
    await ada.types("@open hatch;h, ladder;l = shed")
    await ada.types("/dig/oneway/TELEPORT east Roof; the edge")
    await ada.types("@name loft = Hayloft;hay")
    rooms = load_world(world).rooms
    assert {room.name: list(room.exits) for room in rooms.values()} == {
        "The Yard": ["north", "up"],
        "The Shed": ["south", "ladder"],
        "Hayloft": ["down", "hatch", "east"],
        "Roof; the edge": [],
    }
    assert "Roof; the edge" in await ada.types("look")
    assert await ada.types("@dig/deep down Pit") == "/dig has only these switches: /teleport, /oneway."
    assert await ada.types("@tel/quiet yard") == "/teleport has no switches."
    assert await ada.types("/save/now") == "There is no such command. Did you mean /save?"
    assert "Only a builder" in await (await server.join("Bo")).types("/dig/tel down Pit")


async def test_a_worlds_verb_and_a_players_at_sign_are_left_alone(server, ada, area):
    bo = await server.join("Bo")
    assert await bo.types("@dig up") == "You need a spade."
    assert "Only a builder can do that." in await bo.types("/dig up Loft")
    assert "You need a spade." in await ada.types("dig up")
    assert "The Yard" in await ada.types("@look")
    assert area.read_text() == AREA


async def test_a_plug_in_keeps_its_command_and_the_at_sign_still_builds(serve, world, tmp_path):
    plugin = tmp_path / "mining.py"
    plugin.write_text(
        "from mud.api import Plugin\nplugin = Plugin('mining')\n"
        "@plugin.command('dig')\ndef dig(caller, argument):\n    'Mine.'\n    caller.tell('You strike ore.')\n"
    )
    ada = await appoint(await serve(world=world, plugins=str(plugin)), "Ada", "builder")
    assert await ada.types("/dig down Mine") == "You strike ore."
    assert "Dug Mine" in await ada.types("@dig down Mine")
    assert "Dug Loft" in await ada.types("/mud:dig up Loft")


async def test_typed_text_stays_text(ada, area, world):
    for text in (
        *("null", "~", "no", "007", "1e3", "<<", "- a", "a: b # c", "*yard", "&a b", "!!python/object x", "| x", "---"),
        *("{name: x, in: shed}", "[a", '"quoted"', "it's", "back\\slash\\n", "%YAML", "雪：落。"),
        "long: and # folded " * 20 + "end",
    ):
        for id_ in ("yard", "shed", "spade"):
            assert "Described" in await ada.types(f"/describe {id_} = {text}"), text
        loaded, read = load_world(world), yaml.safe_load(area.read_bytes())
        written = [each.description for each in (*loaded.rooms.values(), loaded.items["spade"])]
        written += [each["description"] for each in (*read["rooms"].values(), read["items"]["spade"])]
        assert [each.split() for each in written] == [text.split()] * 6
    assert "Dug null (null)" in await ada.types("/dig up null")
    assert "Made ../../etc (etc)" in await ada.types("/create ../../etc")
    assert sorted(files_of(world)) == ["areas/yard.yaml", "world.yaml"]


async def test_a_refused_edit_names_its_cause_and_leaves_the_files_untouched(ada, area):
    before = area.stat()
    for line, why in {
        "/destroy spade": "would leave the world with errors",
        "/destroy here": "would leave the world with errors",
        "/destroy spa": "type its id: spade",
        "/describe spa = x": "type its id: spade",
        "/describe me = tall": "/persona",
        "/describe north = x": "That is an exit",
        "/describe Cobbles.": "like that already",
        "/describe": "Type: /describe",
        "/dig north Barn": "leads to The Shed",
        "/dig north": "Type: /dig",
        "/dig =": "Type: /dig",
        f"/dig up {'x' * 121}": "1 to 120 characters",
        "/link up shde": "did you mean 'shed'?",
        "/link up here, north": "has an exit north already",
        "/link up": "Type: /link",
        "/unlink west": "no exit west",
        "/create ???": "needs a letter or a digit",
        "/create = x": "needs a letter or a digit",
    }.items():
        assert why in await ada.types(line), line
    assert (area.stat().st_ino, area.stat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)


async def test_unlink_and_destroy_take_the_way_back_too(ada, area, world):
    assert "Removed the exit north, and the way back south." in await ada.types("/unlink n")
    assert not any(room.exits for room in load_world(world).rooms.values())
    for line in ("/unbuild", "/dig up Loft", "up"):
        await ada.types(line)
    assert "The Yard" in await ada.types("/destroy here")
    assert load_world(world).rooms["yard"].exits.keys() == {"north"}
    assert "Dug Loft (loft" in await ada.types("/dig up Loft")


async def test_a_name_is_not_taken_for_a_login_and_a_password_is_not_written(server, ada, area):
    await server.join("Bo")
    assert "Made iron war-axe" in await ada.types("@create iron war-axe")
    for line in (f"/create Adda {PASSWORD}", "@create Bo rope-and-resin-4"):
        assert "looked like a password" in await ada.types(line)
    assert "-and-" not in area.read_text()


async def test_a_new_thing_does_not_inherit_the_state_of_a_destroyed_one(ada):
    for line in ("/create cup", "take cup", "/destroy cup", "/create cup"):
        await ada.types(line)
    assert "You see a cup." in await ada.types("look")


async def test_an_authors_own_edits_are_kept_and_their_errors_come_first(ada, area):
    await ada.types("/dig up Loft")
    area.write_text(area.read_text().replace("Worms.", "Grubs."))
    assert "Described" in await ada.types("/describe Mud.")
    area.write_text(area.read_text().replace("Mud.", "Slush."))
    assert "has since been changed in the same place" in await ada.types("/unbuild")
    assert all(words in area.read_text() for words in ("Grubs.", "Slush.", "Loft"))
    area.write_text(broken := area.read_text().replace("south: yard", "south: yrad"))
    assert "must be mended first:\nareas/yard.yaml:" in await ada.types("/describe Ice.")
    assert area.read_text() == broken


async def test_builders_who_type_at_once_lose_nothing_and_take_back_only_their_own(server, ada, world):
    bo = await appoint(server, "Bo", "builder")

    async def make(builder, name):
        for number in range(4):
            await builder.types(f"/create {name} {number}")

    await asyncio.gather(make(ada, "cup"), make(bo, "jug"))
    await ada.types("/dig up Loft")
    assert "Taken back: Made jug 3" in await bo.types("/unbuild")
    loaded = load_world(world)
    assert loaded.items.keys() == {"spade", "cup_0", "cup_1", "cup_2", "cup_3", "jug_0", "jug_1", "jug_2"}
    assert "loft" in loaded.rooms


async def test_a_value_that_an_anchor_shares_is_refused(serve, world, area):
    area.write_text(shared := AREA.replace("name: The Yard", "name: &n The Yard").replace("'The Shed'", "*n"))
    ada = await appoint(await serve(world=world), "Ada", "builder")
    assert "can't be edited safely" in await ada.types("/rename The Court")
    assert area.read_text() == shared


@pytest.mark.parametrize("locked", ["areas/yard.yaml", "areas"])
async def test_a_read_only_world_is_refused(ada, world, area, locked):
    (world / locked).chmod(0o555)
    assert f"{world / locked} is read-only, so nothing was changed." in await ada.types("/dig up Loft")
    (world / locked).chmod(0o755)
    assert area.read_text() == AREA


async def test_a_symbolic_link_is_not_replaced(serve, world, area, tmp_path):
    area.symlink_to(area.rename(tmp_path / "shared.yaml"))
    ada = await appoint(await serve(world=world), "Ada", "builder")
    assert "behind a link" in await ada.types("/dig up Loft")
    assert (area.is_symlink(), area.read_text()) == (True, AREA)


async def test_a_link_across_two_files_is_written_whole_or_not_at_all(serve, tmp_path):
    world = shutil.copytree(SALTMARSH, tmp_path / "marsh")
    (cave := world / "areas" / "cave.yaml").write_text("rooms:\n  cave: {name: Cave}\n")
    ada = await appoint(await serve(world=world), "Ada", "builder")
    before = files_of(world)
    cave.chmod(0o444)
    assert "read-only" in await ada.types("/link down cave")
    assert files_of(world) == before
    cave.chmod(0o644)
    await ada.types("/link down cave")
    assert cave.read_text() == "rooms:\n  cave: {name: Cave, exits: {up: quay}}\n"


async def test_the_starter_world_is_not_written_and_a_copy_keeps_the_characters(serve, tmp_path):
    starter = starter_world_folder()
    before, server = files_of(starter), await serve(world=starter)
    ada = await appoint(server, "Ada", "builder")
    await ada.types("take bar")
    assert f"copy the folder {starter}" in await ada.types("/dig up Loft")
    assert files_of(starter) == before
    await server.restart(world=shutil.copytree(starter, tmp_path / "mine"))
    ada = await server.join("Ada", "connect")
    assert "Dug Loft" in await ada.types("/dig up Loft")
    assert "iron bar" in await ada.types("inventory")
