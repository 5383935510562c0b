"""An author edits the world while people play. Nothing is doubled, taken from a player, or gone for good."""

from collections import Counter
from copy import deepcopy
from random import Random

import pytest
import yaml

from mud.content.loader import check_world
from mud.content.values import NOWHERE
from mud.engine.core.keys import DISTRACTED, PLACE, definition_of, is_character, owner_of
from mud.engine.engine import GameEngine
from mud.engine.lifecycle.hot_reload import plan_reload
from mud.engine.rules.attitudes import distract
from tests.support.engine_harness import EngineHarness
from tests.support.small_worlds import write_world

AREA = yaml.safe_load("""
rooms:
  hall: {name: Hall, exits: {north: {to: yard, door: gate}}}
  yard: {name: Yard, exits: {south: {to: hall, door: gate}}}
doors:
  gate: {name: gate}
items:
  key: {name: key, in: hall}
  pie: {name: pie, in: hall, edible: true}
  bag: {name: bag, in: hall, container: {}}
  bead: {name: bead, in: bag}
  nail: {name: nail, in: yard, count: 2}
npcs:
  rat: {name: rat, in: hall, hp: 1}
interactions:
  zap: {commands: zap, when: {present: rat}, do: {send: {npc: rat, to: nowhere}}}
""")
SECTION = {name: section for section in ("doors", "items", "npcs") for name in AREA[section]}
NAMES = ("Ada", "Bo", "Cy")


class EditedGame(EngineHarness):
    """A game whose edits go live by a hot reload or, if `is_stopped`, at a restart."""

    def __init__(self, folder, is_stopped=False):
        self.folder, self.is_stopped = folder, is_stopped
        self.area, self.removed = deepcopy(AREA), set()
        super().__init__(self._load())
        self.players = [self.join(name) for name in NAMES]

    def definition(self, name):
        return self.area[SECTION[name]][name]

    def edit(self, name, **keys):
        """Returns whether the edit was valid. `removed=True` takes the definition out of the world."""
        before = deepcopy((self.area, self.removed))
        if "removed" in keys:
            (self.removed.add if keys.pop("removed") else self.removed.discard)(name)
        self.definition(name).update(keys)
        if (world := self._load()) is None:
            self.area, self.removed = before
            return False
        self.assert_nothing_is_stale()  # It also fills the caches that the edit must empty.
        outcome, _notes = self._restart(world) if self.is_stopped else self._reload(world)
        assert not outcome.refused
        self.assert_nothing_is_stale()
        return True

    def _reload(self, world):
        return self.engine.reload(plan_reload(self.engine.context.layout, world))

    def _restart(self, world):
        old = self.engine
        self.engine = GameEngine(world, list(old.state.items()), seed=7, clock=old.clock, last_turn=old.last_turn)
        repaired = self.engine.repair()
        for player in self.players:
            player.engine = self.engine
            player.logs_in()
        return repaired

    def _load(self):
        absent = self.removed | ({"zap"} if "rat" in self.removed else set())
        area = {kind: {id_: each[id_] for id_ in each if id_ not in absent} for kind, each in self.area.items()}
        return check_world(write_world(self.folder, yaml.safe_dump(area))).world


def things_in(player, *places):
    """How many of each definition exist for this player in those places, at any depth."""
    return Counter(definition_of(thing.id) for place in places for thing in player.view.everything_in(place))


def carried(player):
    return things_in(player, player.id)


def lying(player):
    return things_in(player, "hall", "yard")


@pytest.fixture(params=["hot reload", "restart"])
def game(request, tmp_path):
    return EditedGame(tmp_path, is_stopped=request.param == "restart")


COMEBACKS = [
    ("rat", "respawn", "zap"),
    ("pie", "respawn", "take pie, eat pie"),
    ("pie", "reset", "take pie, eat pie"),
    ("key", "reset", "take key"),
    ("key", "reset", "take key, north, drop key"),
]


@pytest.mark.parametrize("personal", [False, True])
@pytest.mark.parametrize("history", ["added later", "shortened", "away when it rang"])
@pytest.mark.parametrize(("name", "key", "script"), COMEBACKS)
def test_what_is_gone_comes_back_once(game, name, key, script, history, personal):
    ada = game.players[0]
    game.edit(name, personal=personal, **{key: {"added later": None, "shortened": "9d"}.get(history, "1m")})
    ada.does(script)
    if history == "away when it rang":
        assert game.edit(name, removed=True)
    game.wait(100)
    assert game.edit(name, removed=False, **{key: "1m"})
    game.wait(59)
    assert things_in(ada, "hall")[name] == 0
    game.wait(2)
    assert things_in(ada, "hall")[name] == lying(ada)[name] == 1
    game.edit(name, description="Edited again.")
    game.wait(1000)
    assert lying(ada)[name] == 1


def test_a_respawn_that_is_taken_out_no_longer_applies(game):
    game.edit("rat", respawn="1m")
    game.players[0].does("zap")
    game.edit("rat", respawn=None)
    game.wait(100)
    assert lying(game.players[0])["rat"] == 0


def test_a_reset_that_is_added_shuts_an_open_door(game):
    ada = game.players[0]
    ada.does("open gate")
    game.edit("gate", reset="1m")
    game.wait(61)
    assert ada.view.opening(ada.view.door("gate")) == "closed"


def test_a_distraction_ends_while_the_definition_is_away(game):
    game.engine.run(game.players[0].id, lambda turn: distract(turn, turn.thing("rat")))
    game.edit("rat", removed=True)
    game.wait(1000)
    game.edit("rat", removed=False)
    assert not game.engine.state.get(DISTRACTED, "rat")


def test_a_held_item_that_becomes_personal_is_its_holders_own(game):
    ada, bo, _cy = game.players
    ada.does("take key")
    game.edit("key", personal=True)
    assert (carried(ada)["key"], lying(ada)["key"], lying(bo)["key"]) == (1, 0, 1)
    ada.does("drop key")
    assert lying(ada)["key"] == lying(bo)["key"] == 1


def test_held_items_that_become_shared_stay_held_and_no_more_appear(game):
    ada, bo, cy = game.players
    game.edit("key", personal=True)
    ada.does("take key")
    bo.does("take key")
    game.edit("key", personal=False)
    assert (carried(ada)["key"], carried(bo)["key"], lying(cy)["key"]) == (1, 1, 0)
    ada.does("give key to Cy")
    assert carried(cy)["key"] == 1


def test_a_bag_keeps_its_contents_through_both_switches(game):
    ada = game.players[0]
    ada.does("take bag, take key, put key in bag")
    for name, personal in (("bead", True), ("bag", True), ("bag", False), ("bead", False)):
        assert game.edit(name, personal=personal)
        assert carried(ada) == {"bag": 1, "bead": 1, "key": 1}
        assert lying(ada)["bag"] + lying(ada)["bead"] == 0


def random_edit(dice, game):
    name = dice.choice([name for name in SECTION if name != "gate"])
    edits = [
        {"personal": not game.definition(name).get("personal")},
        {"removed": name not in game.removed},
        {"in": dice.choice(("hall", "yard") if name in ("bag", "rat") else ("hall", "yard", "bag"))},
        {"respawn" if name == "rat" else "reset": dice.choice((None, "20s", "2m"))},
        {"description": f"Draft {dice.random()}."},
    ]
    return name, dice.choices(edits, weights=(4, 4 if name in game.removed else 1, 2, 3, 1))[0]


def random_line(dice):
    item = dice.choice(list(AREA["items"]))
    with_item = ("take {}", "take {}", "drop {}", "put {} in bag", "take {} from bag", "give {} to Bo")
    return dice.choice((*with_item, "north", "south", "eat pie", "zap")).format(item)


def assert_all_is_reachable(game):
    """Each thing that has a definition and a place is found exactly once, by those for whom it exists."""
    placed = {subject for (kind, subject, _), place in game.engine.state.items() if kind == PLACE.name}
    places = ("hall", "yard", *(player.id for player in game.players))
    for player in game.players:
        view = player.view
        found = Counter(thing.id for place in places for thing in view.everything_in(place))
        assert set(found.values()) <= {1}
        for subject in (placed | view.layout.homes.keys()) - set(filter(is_character, placed)):
            around = [subject, *view.around(subject)]
            if view.thing(subject) and {owner_of(each) for each in around} <= {None, player.id}:
                assert subject in found or around[-1] == NOWHERE, subject


@pytest.mark.parametrize("seed", range(6))
def test_edits_between_turns_conserve_things(game, caplog, seed):
    dice = Random(seed)
    for _step in range(50):
        for _line in range(dice.randrange(12)):
            dice.choice(game.players).types(random_line(dice))
        game.wait(dice.choice((0, 0, 5, 30, 200)))
        name, keys = random_edit(dice, game)
        held = [carried(player) for player in game.players]
        had = [carried(player) + lying(player) for player in game.players]
        game.edit(name, **keys)
        assert_all_is_reachable(game)
        if "removed" in keys:
            continue
        for player, was_held, was_had in zip(game.players, held, had, strict=True):
            assert not was_held - carried(player), f"{keys} of {name} took something from {player.id}"
            # An edit gives nobody more than they had, or than the author placed.
            now = (carried(player) + lying(player))[name]
            assert now <= max(game.definition(name).get("count", 1), was_had[name]), (name, keys)

    for name in (name for name in SECTION if name != "gate"):
        key = "respawn" if name == "rat" else "reset"
        game.edit("bag", removed=False)
        assert game.edit(name, removed=False, **{"in": "hall", key: "1m"})
    game.wait(1000)
    for player in game.players:
        in_hall = Counter(definition_of(thing.id) for thing in player.view.contents("hall"))
        assert not Counter(key=1, pie=1, bag=1, bead=1, nail=2, rat=1) - in_hall
    assert not caplog.records
