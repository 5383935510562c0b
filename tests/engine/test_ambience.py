from mud.engine.core.outcomes import Refusal
from tests.support.engine_harness import EngineHarness

SECONDS_AN_HOUR = 120


def test_a_quest_from_start_to_end(ada):
    assert "New quest: Ring In the Fair." in ada.types("up")
    assert ada.types("hint") == "Ring In the Fair: It is up the tower."
    assert ada.types("ring bell") == "You have no bell."
    ada.does("take bell, ring bell")
    assert ada.types("quests").startswith("Done: Ring In the Fair.")


def test_timers_and_pulses(fair, ada):
    ada.does("up, take bell, ring bell, @shed")
    fair.wait(9)
    assert ada.reads() == ""
    fair.wait(32)
    assert ada.reads() == "The echo comes back.\nThe roof drips.\nThe roof drips."


def test_night_falls_out_of_doors(fair, ada, bo):
    bo.does("east")
    fair.wait(12 * SECONDS_AN_HOUR + 1)
    assert "Night has fallen." in ada.reads()
    assert "Night" not in bo.reads()
    assert ada.types("time") == "It is night, about 21:00 on day 1."


def test_npcs_wander_in_plain_view(fair, ada):
    fair.wait(40)
    assert ada.reads() == "The goose arrives."


def test_npcs_keep_their_schedules(fair, ada):
    fair.wait(3 * SECONDS_AN_HOUR + 30)
    assert "The crier leaves, going up." in ada.reads()


def test_a_world_with_nobody_in_it_sleeps_and_then_catches_up(fair, ada):
    fair.engine.leave(ada.id)
    fair.wait(2 * SECONDS_AN_HOUR)
    assert fair.engine.seconds_until_due() is None
    fair.wait(2 * SECONDS_AN_HOUR)
    bo = fair.join("Bo", "tower")
    fair.wait(20)
    assert "crier" in bo.types("look")


def test_go_to_walks_known_rooms_only(ada):
    ada.does("east")
    assert ada.handoff_reason("go to the tower")
    ada.does("west, up, go to stall")
    assert ada.room == "stall"
    assert "The Stall" in ada.types("map")


def test_a_friend_charges_less_and_tells_more(ada):
    ada.does("east")
    assert ada.types("ask wren about the boar") == '"I hardly know you."'
    while "friendly" not in ada.types("x wren"):
        ada.does("persuade wren!")
    assert ada.types("ask wren about the boar") == '"It fears the bell."'
    assert "9 coins" in ada.types("list")


def test_speech_to_an_npc_is_the_narrators(ada):
    ada.does("east")
    assert ada.handoff_reason("say nice day") == "speech"
    assert ada.handoff_reason("ask wren about her mother") == "speech"
    assert ada.handoff_reason("ask wren about weather") is None


def test_a_roll_that_is_taken_back_falls_the_same_way(worlds):
    def roll_and_take_back(turn):
        turn.dice("hide").random()
        raise Refusal(None)

    first, second = (EngineHarness(worlds["fairground"]).join("Ada") for _ in range(2))
    first.engine.run(first.id, roll_and_take_back)
    assert first.types("hide") == second.types("hide")


def test_a_fault_in_a_turn_changes_nothing(fair, ada, caplog):
    def faulty(turn):
        turn.dice("anything")
        raise ZeroDivisionError

    before = dict(fair.engine.state.items())
    assert "nothing has changed" in ada.heard_in(fair.engine.run(ada.id, faulty))
    assert dict(fair.engine.state.items()) == before
    assert "ZeroDivisionError" in caplog.text
