"""Counters, a world's own verbs, events for built-in verbs, origins, endings and secrets."""

import pytest

from mud.content.verb_syntax import BUILT_IN_VERBS
from mud.engine.lifecycle.hot_reload import plan_reload
from mud.engine.options import options
from mud.engine.scene import scene_of
from mud.engine.verbs import FORMS_OF, all_verbs
from tests.support.engine_harness import EngineHarness
from tests.support.small_worlds import world_of
from tests.support.station import AREA, SETTINGS


@pytest.fixture
def station(tmp_path):
    return lambda more="", settings=SETTINGS: EngineHarness(world_of(tmp_path, AREA + more, settings))


@pytest.fixture
def game(station):
    return station()


@pytest.fixture
def ada(game):
    return game.join("Ada")


def test_a_counter_is_each_characters_own_unless_it_is_shared(game, ada):
    bo = game.join("Bo")
    ada.does("open valve, crank dynamo")
    assert "The gauge reads 4, Ada. {Not this}." in ada.types("look")
    assert "The gauge reads 10, Bo." in bo.types("look")
    assert bo.types("examine poster") == "Power: 5."


def test_a_counter_stays_within_its_bounds_and_takes_dice(ada):
    ada.does("kick pipe")
    assert 6 <= ada.view.counter("oxygen") <= 9
    ada.does("refill tank, open valve, open valve")
    assert ada.view.counter("oxygen") == 0


def test_a_counters_event_fires_each_time_that_it_becomes_true(ada):
    assert ada.types("open valve") == "You feel faint."
    assert ada.types("breathe") == ""
    assert ada.does("refill tank, open valve") == "You feel faint."


def test_score_has_the_worlds_stats_money_and_shown_counters(ada):
    score = ada.types("credits")
    assert "Grit +0, tech +2, nerve +0.\nOxygen: 10/10.\nYou have 2 credits." in score
    assert "77" not in score
    assert ada.types("how many credits do I have") == score


def test_built_in_rules_roll_the_stat_in_that_role(ada):
    assert ada.types("hide").startswith("[Tech: rolled")
    assert ada.types("persuade robot").startswith("[Tech: rolled")
    assert ada.types("search").startswith("[Nerve: rolled")
    assert ada.types("hack door").endswith("+2 against 1, success]\nYou gain 1 credit.")


def test_money_is_named_in_the_worlds_currency(game, ada):
    game.join("Bo")
    assert ada.types("give a credit to Bo") == "You give Bo 1 credit."
    assert ada.types("give 5 credits to Bo") == "That takes 5 credits, and you have 1."


def test_text_is_filled_in_wherever_it_is_shown(ada):
    assert ada.types("read logbook") == "Day nine, Ada.\nYour neck prickles."
    assert "Hello, Ada." in ada.types("talk to robot")
    assert ada.does("engineer, east").startswith("Ada's Duct\n")


@pytest.mark.parametrize(
    "line", ["scan mug", "SCAN the Mug", "point the meter at mug", "x mug then scan it", "扫描mug", "scan mug and suit"]
)
def test_a_verbs_nouns_resolve_as_usual(ada, line):
    assert ada.types("scan mug") == "You have nothing to scan with."
    ada.does("take meter")
    assert "The meter finds nothing odd in the mug.\nBeep." in ada.types(line)


def test_the_parser_asks_about_a_verbs_nouns(ada):
    ada.does("take meter")
    assert ada.types("scan wire") == "Which do you mean, the red wire or the blue wire?"
    assert "nothing odd in the blue wire" in ada.types("blue")
    assert ada.types("scan") == "Scan what?"


def test_instead_replaces_only_a_verbs_own_effects(ada):
    assert ada.types("scan locker") == "You have nothing to scan with."
    assert ada.does("take meter, scan locker") == "The meter shrieks at the locker.\nBeep."


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("type 4471", "Click."),
        ("enter 44-71", "Click."),
        ("type ４４７１", "Click."),
        ("type 121.5", "Click."),
        ('type "Wind"', "Click."),
        ("type 1215", "Not 1215."),
        ("type 44710", "Not 44710."),
        ("type a {oxygen} b", "Not a {oxygen} b."),
    ],
)
def test_the_text_slot_makes_a_keypad(ada, typed, answer):
    assert ada.types(typed) == answer


def test_a_verb_whose_conditions_fail_silently_is_not_there(ada):
    assert "type" in ada.types("help")
    ada.does("north")
    assert ada.handoff_reason("type 4471") == "free"
    assert "type" not in ada.types("help")


def test_effects_and_conditions_can_name_a_slot(ada):
    assert ada.types("vaporise locker") == "The locker is fixed in place."
    assert ada.types("vaporise robot") == "You cannot do that to the robot."
    assert ada.types("vaporise poster") == "You cannot do that to the poster."
    assert ada.types("vaporise logbook") == "The logbook is gone."
    assert not ada.tries("ply robot with mug")[1]
    ada.does("take mug, ply robot with mug")
    assert (ada.view.place_of("mug"), ada.view.place_of("log")) == ("robot", "nowhere")
    assert "friendly" in ada.types("examine robot")


EVENTS = [
    ("examine: mug", "x mug", "nothing special"),
    ("read: log", "read logbook", "Day nine"),
    ("read: mug", "read mug", ""),
    ("wear: suit", "put on suit", "You put on"),
    ("remove: suit", "wear suit, take off suit", "You take off"),
    ("open: locker", "look in locker", "You open"),
    ("close: locker", "open locker, shut locker", "You close"),
    ("leave: hall", "north", "Airlock"),
    ("enter: lock", "north", "Airlock"),
    ("take: mug", "get mug", "You take"),
    ("drop: mug", "get mug, drop mug", "You drop"),
    ("give: {item: mug, to: robot}", "get mug, give mug to robot", "You give"),
    ("show: {item: mug, to: robot}", "get mug, show mug to robot", "You show"),
    ("put: {item: mug, in: locker}", "put mug in locker", "You put"),
    ("say: abracadabra", "say abracadabra", "You say"),
]


@pytest.mark.parametrize(("event", "script", "usual"), EVENTS)
def test_a_trigger_follows_a_built_in_verb_or_replaces_it(station, event, script, usual):
    after = station(f"  t: {{event: {{{event}}}, do: [{{tell: Zap.}}]}}\n").join("Ada").does(script)
    assert usual in after
    assert after.endswith("Zap.")
    assert (
        station(f"  t: {{event: {{{event}}}, instead: true, do: [{{tell: Zap.}}]}}\n").join("Ada").does(script)
        == "Zap."
    )


def test_a_refusal_cannot_be_got_round(ada):
    assert "something to read" in ada.types("examine logbook")
    ada.does("take suit, north")
    assert (ada.types("north"), ada.room) == ("Not without a suit.", "lock")
    ada.does("wear suit, north")
    for line in ("remove suit", "drop suit", "throw suit"):
        assert (ada.types(line), ada.holds("suit")) == ("Not out here.", True)


def test_a_loop_of_triggers_stops_at_its_depth_and_changes_nothing(station):
    loop = """\
  up: {event: {counter: {id: suspicion, at_least: 100}}, do: [{counter: {id: suspicion, to: 0}}]}
  down: {event: {counter: {id: suspicion, at_most: 0}}, do: [{counter: {id: suspicion, to: 100}}]}
  start: {event: {take: mug}, do: [{counter: {id: suspicion, to: 0}}]}
"""
    ada = station(loop).join("Ada")
    assert ada.types("take mug").endswith("so nothing happens. The trigger up was stopped 100 deep.")
    assert (ada.holds("mug"), ada.view.counter("suspicion")) == (False, 77)


def test_verbs_that_are_left_out_are_nowhere(ada):
    ada.does("north")
    for line in ("recall", "kill robot"):
        assert ada.handoff_reason(line) == "free"
    assert not {"recall", "attack"} & set(ada.types("help").replace(",", " ").split())
    assert ada.engine.act(ada.id, "recall")[0].refused


def test_a_verb_that_is_left_out_is_not_implied_or_offered(station):
    ada = station(settings=SETTINGS.replace("recall, attack", "Take, buy")).join("Ada")
    assert not ada.tries("put mug in locker")[1]
    assert "take" not in {option.verb for option in options(ada.view)}


@pytest.mark.parametrize("line", ["attack robot", "kill robot", "hit the robot", "Recall"])
def test_a_verb_that_is_left_out_is_no_typo_for_another(ada, line):
    assert ada.types(line).startswith("That is not something that can be done here.")
    assert ada.handoff_reason(line) == "free"


def test_a_verb_that_is_left_out_is_no_abbreviation_of_another(station):
    ada = station(settings=SETTINGS.replace("recall, attack", "score")).join("Ada")
    ada.does("take meter")
    assert ada.types("sc mug").startswith("That is not something that can be done here.")


@pytest.fixture
def keypad(tmp_path):
    area = AREA.replace('["type|enter {text}"]', '["{text}", "type|enter {text}"]')
    return EngineHarness(world_of(tmp_path, area, SETTINGS)).join("Ada")


@pytest.mark.parametrize(
    ("line", "answer"),
    [("4471", "Click."), ("4 4 7 1", "Click."), ("121.5", "Click."), ("４４７１", "Click."), ("4470.", "Not 4470.")],
)
def test_a_phrasing_of_text_alone_takes_a_bare_number(keypad, line, answer):
    assert keypad.types(line) == answer


def test_a_phrasing_of_text_alone_takes_nothing_else(keypad):
    assert [keypad.handoff_reason(line) for line in ("the wind", "3 cheers for the robot")] == ["free", "free"]
    assert "type {text}" in {option.command for option in options(keypad.view)}
    assert [keypad.types("1"), keypad.types("1")] == ["Origin: Engineer.", "Not 1."]
    keypad.does("north")
    assert keypad.handoff_reason("4471") == "free"


def test_a_slot_that_holds_the_actor_is_yourself_to_them_and_their_name_to_others(tmp_path):
    weigh = """\
verbs:
  weigh:
    commands: ["weigh {thing}"]
    do: [{tell: "You weigh {thing}. {Thing} is light."}, {tell_room: "The scales creak under {thing}."}]
"""
    game = EngineHarness(world_of(tmp_path, AREA.replace("verbs:\n", weigh), SETTINGS))
    ada, bo = game.join("Ada"), game.join("Bo")
    assert ada.types("weigh me") == "You weigh yourself. Ada is light."
    assert bo.reads() == "The scales creak under Ada."
    assert ada.types("weigh bo") == "You weigh Bo. Bo is light."


def test_a_search_shows_what_examining_would(ada):
    found = ada.types("search poster")
    assert found.startswith("Power: 3.\n[Nerve: rolled")
    assert found.endswith("Your search turns up nothing more.")


def test_without_can_name_every_built_in_verb():
    assert {FORMS_OF.get(verb.name, verb.name) for verb in all_verbs()} - {"slash", "origin"} == set(BUILT_IN_VERBS)


@pytest.mark.parametrize("line", ["1", "Engineer", "choose the engineer", "origin engineer"])
def test_an_origin_is_picked_once(ada, line):
    assert ada.arrival.endswith("  1. Engineer: You built half of this place.\n  2. The Ship's Medic")
    assert not ada.tries("east")[1]
    assert ada.types(line) == "Origin: Engineer."
    assert not ada.tries("origin medic")[1]
    assert ada.tries("east")[1]


def test_after_an_ending_one_can_only_look_and_talk(ada):
    ending = ada.does("open valve, open valve")
    assert ending == "*** Out of Air ***\nSleep, Ada.\nThe end. You can /restart, /undo or /load."
    for line in ("north", "refill tank", "I claw my way back to life"):
        assert ada.types(line).startswith("Your story has ended: Out of Air.")
    assert ada.tries("look")[1]
    assert ada.tries("say farewell")[0].startswith("You say")
    ada.logs_out()
    assert "Your story has ended" in ada.logs_in()


def test_a_restart_leaves_other_players_and_the_shared_world_alone(game, ada):
    bo = game.join("Bo")
    bo.does("take mug, breathe")
    ada.does("engineer, take meter, wear suit, crank dynamo, north, open valve, open valve")
    assert "Who are you?" in ada.heard_in(game.engine.restart(ada.id))
    assert (ada.room, ada.view.counter("oxygen"), ada.has_flag("knows_ducts")) == ("hall", 10, False)
    assert (ada.holds("suit"), ada.view.place_of("meter"), ada.view.counter("power")) == (False, "hall", 5)
    assert (bo.holds("mug"), bo.view.counter("oxygen")) == (True, 9)
    assert "Endings reached: Out of Air." in ada.types("score")


def test_a_restart_of_the_only_character_restarts_the_world(game, ada):
    ada.does("vaporise mug, crank dynamo")
    game.engine.restart(ada.id)
    assert (ada.view.place_of("mug"), ada.view.counter("power")) == ("hall", 3)


def test_a_restart_does_not_lose_a_timer_that_others_wait_for(station):
    game = station("""\
  shut: {event: {take: mug}, do: [{set_state: shut}, {start_timer: {name: reopen, after: 1h}}]}
  reopen: {event: {timer: reopen}, do: [{unset_state: shut}, {counter: {id: power, to: 9}}]}
""")
    ada, bo = game.join("Ada"), game.join("Bo")
    ada.does("take mug")
    game.engine.restart(ada.id)
    assert bo.view.counter("power") == 9


@pytest.mark.parametrize(
    ("guess", "answer"),
    [
        ("dial 1234", "9051"),
        ("dial 9015", "9051"),
        ("dial the number", "9051"),
        ("snip blue wire", "snip red"),
        ("snip wire", "snip red"),
        ("plugh", "zork"),
        ("plguh zork", "plugh"),
        ("the override", "zork"),
        ("murmur", "swordfish"),
        ("murmur to robot", "swordfish"),
        ("murmru swordfish to robot", "murmur"),
        ("mur swordfish to robot", "murmur"),
        ("help", "murmur"),
        ("help murmur", "swordfish"),
    ],
)
def test_a_wrong_guess_never_gets_the_answer(ada, guess, answer):
    heard = ada.types(guess)
    assert answer not in heard.lower()
    assert "lets you in" not in heard


def test_a_player_who_lacks_only_the_verb_is_helped(ada):
    assert '"snip red wire"' in ada.types("sever the red wire")
    assert '"vaporise mug"' in ada.types("try to vaporise that mug over there")
    assert "vaporise" not in ada.types("admire mug")


def test_a_secret_runs_only_from_its_words(game, ada):
    assert game.engine.context.grammar.completions("mur") == []
    assert game.engine.act(ada.id, "override")[0].refused
    assert ada.types("plugh zork") == "Overridden."
    assert ada.types("murmur swordfish to robot") == "It lets you in."


def test_options_fill_a_verbs_slots_from_what_is_in_reach(ada):
    def offered():
        return {option.command: option for option in options(ada.view) if option.ready}

    assert "scan mug" not in offered()
    ada.does("take meter")
    found = offered()
    scan = found["scan mug"]
    assert (scan.custom, scan.about, scan.means) == (True, "scan something with the meter", "scan the mug")
    assert found["type {text}"].about == "type a code"
    assert [command for command in found if command.startswith("ply")] == ["ply robot with meter"]
    assert not [command for command in found if "swordfish" in command or command == "override"]
    assert "nothing odd" in ada.heard_in(ada.engine.act(ada.id, scan.command))


def test_the_scene_has_no_hidden_counter_or_secret(ada):
    scene = scene_of(ada.view)
    assert [(gauge.name, gauge.reading) for gauge in scene.counters] == [("Oxygen", "10/10")]
    assert (scene.currency, list(scene.stats)) == ("credits", ["grit", "tech", "nerve"])
    assert list(scene.custom_verbs) == ["type TEXT", "vaporise THING"]
    assert not [word for word in ("77", "swordfish", "4471") if word in repr(scene)]


def test_a_reload_brings_new_verbs_bounds_and_origins(tmp_path, game, ada):
    ada.does("medic, breathe")
    edited = world_of(
        tmp_path,
        AREA.replace('"vaporise {thing}"', '"zap {thing}"'),
        SETTINGS.replace("start: 10, min: 0, max: 10", "start: 8, max: 8")
        .replace("recall, ", "")
        .replace("medic:", "m:"),
    )
    game.engine.reload(plan_reload(game.engine.context.layout, edited))
    assert ada.types("zap mug") == "The mug is gone."
    assert "Oxygen: 8/8." in ada.types("score")
    assert ada.does("north, recall").startswith("Hall")


@pytest.mark.parametrize(("without", "has_fights"), [("[recall]", True), ("[attack]", False)])
def test_help_has_a_page_on_fighting_only_where_one_can_attack(tmp_path, without, has_fights):
    settings = f"without: {without}\n"
    ada = EngineHarness(world_of(tmp_path, "rooms:\n  hall: {name: Hall}\n", settings)).join("Ada")
    pages = dict(line.split(": ") for line in ada.types("help").splitlines()[1:-1])
    assert ("Fighting" in pages) == has_fights
    assert "rest" in pages["Fighting" if has_fights else "Moving"]
    assert "consider" in pages["Fighting" if has_fights else "Looking"]
