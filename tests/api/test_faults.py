"""A plug-in that raises in play loses that turn alone, and the log names it."""

import logging
import sys

import pytest

from mud.api import Caller, Event, Item, Noun, Plugin, Turn, View, _, create, move

pytest_plugins = ["mud.testing"]

ROOMS = """
rooms:
  hall: {name: Hall, exits: {north: loft}}
  loft: {name: Loft, exits: {south: hall}}
items:
  mug: {name: mug, in: hall}
"""
WENT_WRONG = "Something went wrong in the game, and nothing has changed. The fault has been logged."


@pytest.fixture
def plugin():
    return Plugin("shaky")


@pytest.fixture
def start(start_game, plugin, caplog):
    yield lambda more="": start_game(plugin, area=ROOMS + more, raise_faults=False)
    assert "The plug-in shaky failed" in "".join(map(logging.Formatter().format, caplog.get_records("call")))


SLIPS = {
    "exception": lambda turn, state: 1 / 0,
    "exit": lambda turn, state: sys.exit(),
    "template": lambda turn, state: turn.tell(_("{missing}")),
    "onlookers' template": lambda turn, state: turn.report("slip", "Fine.", _("{missing}")),
    "type": lambda turn, state: state.set(turn, "one"),
    "unstorable": lambda turn, state: state.set(turn, {"a": 1}),
    "long key": lambda turn, state: state.set(turn, 1, key="k" * 201),
    "no such item": lambda turn, state: create(turn, "unicorn"),
    "no such place": lambda turn, state: move(turn, turn.thing("mug"), "attic"),
}


@pytest.mark.parametrize("slip", SLIPS)
def test_a_faulty_verb_loses_its_turn(start, plugin, slip):
    count = plugin.state("count", default=0)

    @plugin.verb("trip")
    def trip(turn: Turn) -> None:
        """Fall over."""
        count.set(turn, 5)
        SLIPS[slip](turn, count)

    ada = start().join("Ada")
    assert ada.types("take mug, then trip").splitlines() == ["You take the mug.", WENT_WRONG]
    assert count.get(ada.view) == 0
    assert "mug" in ada.types("inventory")


def test_a_faulty_condition_never_opens_a_way_or_blocks_logging_in(start, plugin):
    @plugin.condition
    def lucky(view: View, wanted: bool) -> bool:
        raise KeyError(wanted)

    gate = """
interactions: {leap: {commands: [leap], when: [{not: {lucky: true}}], do: [{goto: loft}]}}
triggers: {greet: {event: {enter: hall}, when: [{lucky: true}], do: [{tell: Hello.}]}}
"""
    ada = start(gate).join("Ada")
    assert ada.types("leap") == WENT_WRONG
    assert ada.view.room == "hall"


def test_a_faulty_listener_does_not_block_logging_in_or_out(start, plugin):
    @plugin.on("enter", "quit")
    def watch(turn: Turn, event: Event) -> None:
        turn.tell("Half done.")
        raise RuntimeError

    game = start()
    ada, bo = game.join("Ada"), game.join("Bo")
    assert ada.types("north") == WENT_WRONG
    assert ada.types("/quit") == "Goodbye. Your place is kept."
    assert "Ada" not in bo.types("look")


def test_a_faulty_repeating_timer_goes_on_ringing(start, plugin):
    @plugin.every("1m")
    def tick(turn: Turn) -> None:
        raise RuntimeError

    game = start()
    game.join("Ada")
    game.wait(200)
    assert len(game.faults) == 3


def test_faulty_slots_scenes_and_displays_are_left_out(start, plugin):
    def broken(*_arguments):
        raise RuntimeError

    @plugin.verb("poke {item}", item=Noun((Item,), among=broken))
    def poke(turn: Turn, item: Item) -> None:
        """Poke it."""

    plugin.scene(broken)
    plugin.display(broken)
    ada = start().join("Ada")
    assert 'You see no "mug" here.' in ada.types("poke mug")
    assert ada.scene_notes == []
    assert "mug" in ada.types("examine mug")


def test_a_faulty_command_or_saveable_leaves_the_player_playing(start, plugin):
    @plugin.saveable
    class Cracked:
        save_id = "shaky.Cracked"
        capture_state = restore_state = print

        def __init__(self):
            raise RuntimeError

    @plugin.command("crack")
    def crack(caller: Caller, argument: str) -> None:
        """Fail."""
        caller.tell(_("{missing}"))

    ada = start().join("Ada")
    assert ada.types("/crack") == "Something went wrong with that, and the fault has been logged."
    assert "Saved" in ada.types("/save")


def test_the_fixture_raises_a_plugins_exception_in_the_test(start_game, plugin):
    @plugin.verb("trip")
    def trip(turn: Turn) -> None:
        """Fall over."""
        raise ZeroDivisionError

    with pytest.raises(Exception, match="shaky") as raised:
        start_game(plugin).join("Ada").types("trip")
    assert isinstance(raised.value.__cause__, ZeroDivisionError)
