import pytest

from mud.content.loader import load_world
from tests.support.engine_harness import EngineHarness

KEEP = """
rooms:
  yard:
    name: The Yard
    region: keep
    exits:
      north: {to: hall, description: Torches burn in there.}
      south: {to: moor, door: gate, description: Mist hides the heather.}
    details: {west: Only a wall.}
    contents: [apple, crown, {id: bag, contents: [{id: apple, count: 2}]}, pedlar, cat]
  hall:
    name: The Hall
    region: keep
    exits: {south: yard}
    contents: [apple, {id: guard, count: 2, contents: [{id: sword, equipped: true}, letter]}]
  moor: {name: The Moor, exits: {north: {to: yard, door: gate}}}
  hut: {name: The Hut}
doors:
  gate: {name: gate, state: open}
items:
  bread: {name: a bread, in: hut}
  waybread: {name: a waybread, aliases: [bread], in: hut}
  spring: {name: spring, in: hut, fixed: true, drinkable: true}
  apple: {name: apple, edible: true, reset: 10m, value: 10}
  bag: {name: bag, container: {state: open}, reset: 10m}
  crown: {name: crown, reset: 10m, limit: 1, presence: A crown glitters in the mud.}
  sword: {name: sword, description: It is notched., reset: 10m}
  letter: {name: letter, reset: 5m}
npcs:
  guard: {name: guard, hp: 1, respawn: 10m, presence: A guard leans on the wall.}
  pedlar: {name: pedlar, shop: {sells: [apple], markup: 150}}
  cat: {name: cat, wanders: {every: 5s, region: keep}}
interactions:
  shout: {commands: [bellow], do: [{send: {npc: guard, to: here}}]}
"""
RESET = 601


@pytest.fixture
def keep(tmp_path):
    (tmp_path / "areas").mkdir()
    (tmp_path / "areas" / "keep.yaml").write_text(KEEP)
    (tmp_path / "world.yaml").write_text("{format: 1, title: Keep, start: yard, character: {hp: 500}}")
    return EngineHarness(load_world(tmp_path))


@pytest.fixture
def ada(keep):
    return keep.join("Ada", coins=100)


def everything_in(visitor, room):
    return sorted(thing.name for thing in visitor.view.everything_in(room) if thing.name not in ("cat", "pedlar"))


def test_a_presence_stands_for_the_name_in_the_room_alone(ada):
    assert "A crown glitters in the mud.\nYou see an apple and a bag." in ada.types("look")
    assert "A guard leans on the wall. (x2)" in ada.types("north")
    ada.does("south, take crown")
    assert "mud" not in ada.types("examine crown")


def test_what_an_npc_is_equipped_with_shows_but_cannot_be_taken(ada):
    ada.does("north")
    assert ada.types("examine guard") == "A guard leans on the wall.\nThe guard has a sword."
    assert ada.types("examine sword") == "It is notched."
    ada.types("take sword")
    assert not ada.holds("sword")


def test_looking_in_a_direction(ada):
    assert ada.types("look south").startswith("Mist hides the heather.")
    assert ada.types("look north") == "Torches burn in there.\nNorth: somewhere you have not been."
    assert ada.types("look w") == "Only a wall."
    assert ada.types("look east") == "There is no way to go there."


def test_each_placement_is_restocked_in_its_own_place_again_and_again(keep, ada):
    yard, hall = everything_in(ada, "yard"), everything_in(ada, "hall")
    for _round in range(3):
        ada.does("@hall, take apple, @moor")
        keep.wait(RESET)
        assert (everything_in(ada, "yard"), everything_in(ada, "hall")) == (yard, hall)
    ada.does("drop all")
    keep.wait(RESET)
    assert (everything_in(ada, "moor"), everything_in(ada, "hall")) == ([], hall)


def test_a_bag_that_is_carried_off_comes_back_full_and_the_old_one_does_not_refill(keep, ada):
    yard = everything_in(ada, "yard")
    for _round in range(2):
        ada.does("@yard, take bag, @moor, eat apple")
        keep.wait(RESET)
        assert everything_in(ada, "yard") == yard
    assert everything_in(ada, ada.id) == ["apple", "apple", "bag", "bag"]
    keep.join("Bo").does("take apple from bag, @moor")
    keep.wait(RESET)
    assert everything_in(ada, "yard") == yard


@pytest.mark.parametrize("looting", ["look", "take sword and letter"])
def test_a_foe_comes_back_with_its_things(keep, ada, looting):
    hall = everything_in(ada, "hall")
    for _round in range(2):
        ada.does(f"@hall, attack guard, {looting}, @moor")
        assert "guard" not in everything_in(ada, "hall")
        keep.wait(RESET)
        assert everything_in(ada, "hall") == hall
        assert keep.engine.repair()[1] == []
    assert ada.holds("sword") == (looting != "look")


def test_a_limited_item_is_not_replaced_while_its_holder_is_online(keep, ada):
    bo = keep.join("Bo")
    ada.does("take crown")
    keep.wait(3 * RESET)
    assert "crown" not in bo.types("look")
    keep.engine.leave(ada.id)
    keep.wait(RESET)
    assert "A crown glitters" in bo.types("look")


def test_a_markup_raises_the_price_but_not_the_offer(ada):
    assert ada.types("buy apple") == "You buy an apple for 15 coins."
    assert ada.types("sell apple") == "You sell the apple for 5 coins."


def test_a_wanderer_keeps_to_its_region(keep, ada):
    visited = set()
    for _step in range(40):
        keep.wait(5)
        visited.add(ada.view.place_of(ada.view.authored("cat")))
    assert visited == {"yard", "hall"}


def test_an_effect_takes_a_placed_instance_rather_than_making_one(ada):
    ada.does("@moor, bellow")
    assert [everything_in(ada, room).count("guard") for room in ("moor", "hall")] == [1, 1]


def test_a_things_own_name_beats_anothers_alias(ada):
    assert ada.does("@hut, take bread") == "You take the bread."


def test_what_is_fixed_is_drunk_from(ada):
    assert ada.does("@hut, drink spring") == "You drink from the spring."


@pytest.mark.parametrize("joint", [";", ".", " then"])
def test_a_direction_after_a_door_is_the_next_command(ada, joint):
    ada.does("close gate")
    ada.types(f"open gate{joint} south")
    assert ada.room == "moor"
