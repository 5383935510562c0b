"""A plug-in's verbs, state, timers and listeners in a running game."""

from functools import partial
from pathlib import Path

import pytest

from mud.api import Event, Item, ItemId, Npc, Plugin, Refusal, Turn, instance_of
from mud.engine.options import options
from mud.engine.scene import scene_of
from mud.session.input.completion import completions
from tests.api.fishing import CAUGHT, WEAR
from tests.api.fishing import plugin as fishing

pytest_plugins = ["mud.testing"]

PIER = """
rooms:
  pier: {name: Pier, exits: {north: shed}}
  shed: {name: Shed, exits: {south: pier}}
items:
  rod: {name: rod, aliases: [鱼竿], in: pier}
  net: {name: net, in: pier}
"""
RULES = """
interactions:
  boast: {commands: [boast], when: [{has_caught: 2}], otherwise: Of what?, do: [{restock: 9}, {tell: They listen.}]}
"""


@pytest.fixture
def game(start_game):
    return start_game(fishing, area=PIER)


def test_a_verb_resolves_nouns_and_reports_like_any_other(game):
    ada, bo = game.join("Ada"), game.join("Bo")
    assert ada.types("FISH with the rod") == "You land fish 1."
    assert bo.reads() == "Ada lands a fish."
    assert ada.types("fish with it") == "You land fish 2."
    assert ada.types("fish with Bo") == "You cannot do that to Bo."
    assert ada.types("用鱼竿钓鱼") == "You land fish 3."
    assert ada.types("fish with net") == "The water is fished out."
    assert (CAUGHT.get(ada.view), CAUGHT.get(bo.view), WEAR.get(ada.view, of="rod")) == (3, 0, 3)


def test_help_completion_and_the_scene_know_the_verb(game):
    ada = game.join("Ada")
    assert "Fishing: fish with, tally, bait hook with" in ada.types("help")
    assert ada.types("help fish") == "fish with ROD / 用 ROD 钓鱼: Cast a line."
    assert "/diary [WORDS]" in ada.types("/help") and "Read or write your {diary}." in ada.types("/help diary")
    complete = partial(completions, game.server.engine, game.server.commands, game.server.players[ada.id])
    assert "fish" in complete("fi") and complete("/dia") == ["/diary"]
    assert scene_of(ada.view).custom_verbs["tally"] == "Count the fish."


def test_effects_and_conditions_run_from_world_files(start_game):
    ada = start_game(fishing, area=PIER + RULES).join("Ada")
    assert ada.types("boast") == "Of what?"
    ada.types("fish with rod, then fish with rod")
    assert ada.types("boast") == "They listen."
    assert ada.types("tally") == "2 caught, 9 left."


def test_undo_and_load_take_back_state_timers_and_saveables(game):
    ada = game.join("Ada")
    ada.types("fish with rod")
    ada.types("/diary calm")
    ada.types("/save")
    ada.types("fish with rod")
    assert ada.types("/undo") == "Undone: You land fish 2."
    assert ada.types("tally") == "1 caught, 2 left."
    ada.types("fish with rod")
    ada.types("bait hook with Worm for two minutes")
    ada.types("/log windy")
    ada.types("/load")
    assert (ada.types("tally"), ada.types("/diary")) == ("1 caught, 2 left.", "Diary: calm")
    game.wait("5m")
    assert ada.reads() == ""


def test_shared_state_that_another_has_built_on_stays(game):
    ada, bo = game.join("Ada"), game.join("Bo")
    ada.types("fish with rod")
    bo.types("fish with net")
    assert "That can't be undone. Bo has since used it" in ada.types("/undo")
    assert bo.types("/undo") == "Undone: You land fish 1."


def test_state_and_saveables_wait_while_their_plugin_is_off(game):
    ada = game.join("Ada")
    ada.types("fish with rod")
    ada.types("/diary calm")
    game.restart([])
    ada = game.join("Ada")
    assert "caught" not in ada.types("tally")
    for line in ("north", "/save", "south", "/load", "/undo"):
        ada.types(line)
    game.restart([fishing])
    ada = game.join("Ada")
    assert (ada.types("tally"), ada.types("/diary")) == ("1 caught, 2 left.", "Diary: calm")


def test_a_timer_waits_while_its_plugin_is_off(start_game):
    plugin = Plugin("eggs")
    hatched = plugin.state("hatched", default=0, shared=True)
    hatch = plugin.timer(shared=True)(named("hatch", lambda turn: hatched.set(turn, hatched.get(turn) + 1)))
    plugin.command("lay")(named("lay", lambda caller, _: caller.run(lambda turn: hatch.start(turn, "2m"))))
    game = start_game(plugin, area=PIER)
    game.join("Ada").types("/lay")
    game.restart([])
    game.wait("10m")
    game.restart([plugin])
    game.wait(1)
    assert hatched.get(game.join("Ada").view) == 1


def named(name, function):
    function.__name__, function.__doc__ = name, "Help."
    return function


def test_a_repeating_timer_outlives_a_load_of_a_save_from_before_its_plugin(start_game):
    plugin = Plugin("tides")
    turned = plugin.state("turned", default=0, shared=True)
    plugin.every("1m")(named("tide", lambda turn: turned.set(turn, turned.get(turn) + 1)))
    game = start_game(area=PIER)
    game.join("Ada").types("/save")
    game.restart([plugin])
    ada = game.join("Ada")
    game.wait(150)
    assert turned.get(ada.view) == 2
    ada.types("/load")
    assert turned.get(ada.view) == 0
    game.wait(70)
    assert turned.get(ada.view) == 1


def test_games_in_one_process_have_their_own_plugins_and_state(start_game):
    first, second, plain = (start_game(*plugins, area=PIER).join("Ada") for plugins in ([fishing], [fishing], []))
    first.types("fish with rod")
    assert second.types("tally") == "0 caught, 3 left."
    assert "Fishing" not in plain.types("help") and "no such command" in plain.types("/diary")


def test_a_listener_hears_events_and_can_refuse_them(start_game):
    plugin = Plugin("guard")

    @plugin.on("take")
    def watch(turn: Turn, event: Event) -> None:
        if event.thing == "net":
            raise Refusal("Leave that.")
        turn.tell("A gull watches.")

    ada = start_game(plugin, area=PIER).join("Ada")
    assert ada.types("take rod") == "You take the rod.\nA gull watches."
    assert ada.types("take net") == "Leave that."
    assert ada.view.place_of("net") == "pier"


def test_a_verb_replaces_a_gesture_and_comes_ahead_of_a_built_in_phrasing(start_game):
    plugin = Plugin("digging")

    @plugin.verb("dig with {spade}")
    def dig(turn: Turn, spade: Item) -> None:
        """Dig a hole."""
        turn.tell(f"You dig with {spade.the}.")

    @plugin.verb("drop {item}")
    def drop_anchor(turn: Turn, item: Item) -> None:
        """Drop anchor."""
        turn.tell("Splash.")

    ada = start_game(plugin, area=PIER).join("Ada")
    assert (ada.types("dig with rod"), ada.types("drop net")) == ("You dig with the rod.", "Splash.")
    assert "You dig" not in ada.types("挖")


def test_a_reload_reads_the_plugins_keys(start_game):
    game = start_game(fishing, area=PIER)
    ada = game.join("Ada", role="admin")
    pool = "  eel: {name: eel}\npools: {deep: {room: pier, holds: eel, do: [{tell: It writhes.}]}}"
    Path(game.world_folder, "areas", "under-test.yaml").write_text(PIER + pool, encoding="utf-8")
    ada.types("/reload")
    assert "It writhes." in ada.types("fish with rod")
    assert "eel" in ada.types("inventory")


@pytest.mark.parametrize(
    ("contents", "placing"), [("", "in: pier"), ("", "in: pier, personal: true"), ("hive", ""), ("", "in: shed")]
)
def test_an_effect_finds_the_instance_that_a_world_files_id_means(start_game, contents, placing):
    plugin = Plugin("bees")
    combs = plugin.state("combs", default=0)

    @plugin.effect
    def refill(turn: Turn, hive: ItemId) -> None:
        combs.set(turn, 5, of=instance_of(turn, hive))

    area = f"""
    rooms: {{pier: {{name: Pier, contents: [{contents}]}}, shed: {{name: Shed}}}}
    items: {{hive: {{name: hive, {placing}}}}}
    interactions: {{sow: {{commands: [sow], do: [{{refill: hive}}]}}}}
    """
    ada = start_game(plugin, area=area).join("Ada")
    ada.types("sow")
    [hive] = ada.view.items_in("pier") + ada.view.items_in("shed")
    assert combs.get(ada.view, of=hive) == 5


def test_custom_verbs_are_options_wherever_things_fill_their_slots(start_game):
    plugin = Plugin("knots")

    def add(name, *phrasings, **options):
        def run(turn: Turn, one: Item | None = None, two: Item | None = None, npc: Npc | None = None, text: str = ""):
            """Help."""
            turn.tell(name)

        run.__name__ = name
        plugin.verb(*phrasings, **options)(run)

    add("coil", "coil|wind up?", "loop")
    add("splice", "splice {one} to|onto {two}", "marry {one} with {two}")
    add("lasso", "lasso {npc}")
    add("label", "label {one} {text}")
    add("sever", "sever {one}", risky=True)
    add("knots", "knots", nature="aside")
    ada = start_game(plugin, area=PIER).join("Ada")
    found = [option for option in options(ada.view) if option.custom]
    assert {option.command: ada.narrator_types(option.command) for option in found} == {
        "coil": "coil",
        "splice rod to net": "splice",
        "splice net to rod": "splice",
        "label net {text}": "label",
        "label rod {text}": "label",
        "sever net": "sever",
        "sever rod": "sever",
    }
