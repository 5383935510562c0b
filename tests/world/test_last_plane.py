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
    "line", ["type 9418", "enter 9418", "enter code 9418", "type 9418 on the keypad", "type 9 4 1 8"]
)
def test_the_code_can_be_typed_in_several_ways(ada, line):
    assert "a bolt slides back" in ada.does(f"@vault, {line}")
