import pytest

from mud.building.playtest import playtest
from mud.building.scaffold import TEMPLATES
from mud.content.checks.consistency import rules_in
from mud.content.loader import load_world
from mud.content.rules import Effect
from mud.engine.words import spellings
from tests.support.engine_harness import EngineHarness
from tests.support.scenery import missing_scenery

FOLDER = TEMPLATES["last-plane"]


@pytest.fixture(scope="module")
def world():
    return load_world(FOLDER)


@pytest.fixture
def ada(town):
    ada = town.join("Ada")
    ada.does("medic, take camera")
    return ada


def test_each_ending_has_a_playtest_that_reaches_it(world):
    rules = (rule for _trail, rule in rules_in(world, "interactions"))
    endings = {rule.end.title for rule in rules if isinstance(rule, Effect) and rule.end}
    results = [playtest(world, path.read_text(encoding="utf-8")) for path in FOLDER.glob("playtests/*.txt")]
    assert [str(result) for result in results if result.failure] == []
    assert {title for title in endings for result in results if title in result.last_answer} == endings
    assert len(endings) == 3


def test_one_player_finishing_spoils_nothing_for_the_next(world):
    town = EngineHarness(world)
    lines = (FOLDER / "playtests/unbroken-record.txt").read_text(encoding="utf-8").splitlines()
    for name in ("Ada", "Bo"):
        player = town.join(name)
        answers = [player.types(line[2:]) for line in lines if line.startswith("> ")]
        assert "The Unbroken Record" in answers[-1]


def test_whatever_a_room_mentions_can_be_examined(ada, world):
    assert missing_scenery(ada, world) == []


def test_the_camera_works_on_all_scenery(ada, world):
    for name, room in world.rooms.items():
        ada.appears_in(name)
        for word in (word for key in room.details for word in spellings(key)):
            assert ada.handoff_reason(f"scan {word}") is None, (name, word)


def test_freezing_is_a_setback_and_not_the_end(ada):
    ada.does("north, east, west")
    assert "shivering hard" in ada.types("east")
    assert "You wake on the mess table" in ada.types("west")
    assert ada.room == "mess"
    assert "100" in ada.types("score")


def test_an_accusation_needs_its_evidence(ada):
    assert "nothing to put to Rooke" in ada.does("@office, accuse rooke")
    assert "nothing to put to Mabel" in ada.does("@mess, accuse mabel")
    assert "steel crank" in ada.does("@porch, scan boots, @office, accuse rooke of hiding her")


@pytest.mark.parametrize(
    "line", ["9418", "type 9418", "enter 9418", "enter code 9418", "type 9418 on the keypad", "type 9 4 1 8"]
)
def test_the_code_can_be_typed_in_several_ways(ada, line):
    assert "a bolt slides back" in ada.does(f"@vault, {line}")


@pytest.mark.parametrize(
    ("script", "answer"),
    [
        ("scan me", "You scan yourself."),
        ("board plane", "SIGN FOR THREE"),
        ("@yard, go inside", "The Cold Porch"),
        ("@porch, go outside", "Warmth: 88"),
        ("@field, shout down the pipe", "careful silence"),
        ("@office, open the blind", "glimpse of a mast"),
        ("@office, open drawer", "That is private"),
        ("@cabin, search bunk", "no sleeping bag"),
        ("@mess, ask mabel about her fingernails", "Gravy browning"),
        ("@vault, 9417", "nobody has said that there will not be that day"),
        ("@vault, 1234", "the cold bites your finger"),
    ],
)
def test_what_a_newcomer_tries_is_answered(ada, script, answer):
    assert answer in ada.does(script)


@pytest.mark.parametrize(("clue", "blunders"), [("look", 1), ("scan ceiling", 0)])
def test_suspecting_mabel_early_is_a_blunder_only_without_a_reason(ada, clue, blunders):
    assert "terrified" in ada.does(f"@porch, scan boots, @mess, {clue}, accuse mabel")
    assert ada.view.counter("blunders") == blunders


@pytest.mark.parametrize(("number", "ending"), [("two", "The Unbroken Record"), ("4", "Four Passengers")])
def test_a_bare_number_signs_only_once_noor_has_asked_how_many(ada, number, ending):
    ada.does("@reserve, scan tank, @mess, accuse mabel, up, take catalogue, @old_station, give catalogue to varga")
    assert "DEPOT" in ada.does("west, talk to teo")
    ada.does("ask teo about depot, @office, ask rooke about winter, @skiway")
    assert not ada.tries(number)[1]
    assert ending in ada.does(f"sign manifest, {number}")
