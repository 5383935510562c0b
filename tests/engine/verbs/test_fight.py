from dataclasses import replace

from tests.support.engine_harness import EngineHarness


def test_a_fight_runs_in_rounds_and_pays(fair, ada):
    ada.does("up, take long sword, @pit, k boar")
    assert "level 2" in ada.types("score")
    assert "You have 23 coins." in ada.types("i")
    ada.does("take tooth, train might")
    assert "boar." not in ada.types("look").replace("boar tooth", "")
    fair.wait(301)
    assert "boar" in ada.types("look")


def test_typing_faster_lands_no_more_blows(ada):
    ada.does("north")
    ada.types("attack boar")
    assert ada.types("attack boar") == "You are fighting the boar already. The next round is coming."


def test_the_way_out_of_a_fight_is_to_flee(ada):
    ada.does("north")
    ada.types("attack boar")
    assert "flee" in ada.types("south")
    assert '"flee"' in ada.types("make it stop")
    ada.does("flee!")
    assert ada.room == "green"


def test_the_fallen_wake_somewhere_safe_with_their_things(fair, ada):
    ada.does("take apple, west, north")
    assert ada.room == "tent"
    assert "Health: 10/20" in ada.types("score") and "18 coins" in ada.types("i")
    assert "You recover 5 health" in ada.types("eat apple")
    ada.does("rest")
    fair.wait(20)
    assert "Health: 20/20" in ada.types("score")


def test_a_fight_waits_for_the_narrator(fair, ada):
    ada.does("north")
    ada.types("attack boar")
    fair.engine.hold_fight(ada.id, True)
    fair.wait(12)
    assert "boar" not in ada.reads()
    fair.engine.hold_fight(ada.id, False)
    fair.wait(3)
    assert "boar" in ada.reads()


def test_a_foe_who_dies_ends_everyones_fight_and_says_no_more(fair, ada, bo):
    ada.does("north")
    bo.does("north")
    ada.types("attack boar")
    bo.does("attack boar")
    assert not fair.engine.is_fighting(ada.id)
    assert "60/100 experience" in ada.types("score")
    assert not ada.tries("talk to boar")[1]


def test_players_fight_only_where_the_world_allows(worlds, ada, bo):
    assert ada.types("kill bo") == "Players cannot attack each other in this world."
    assert ada.types("throw napkin at bo") == "Players cannot attack each other in this world."
    world = worlds["fairground"]
    arena = EngineHarness(replace(world, settings=world.settings.model_copy(update={"pvp": True})))
    cy, _di = arena.join("Cy"), arena.join("Di")
    assert cy.types("kill di").startswith("You attack Di!")


def test_consider(ada):
    ada.does("up, take long sword, @pit")
    assert ada.types("consider boar") == "The boar would be no trouble."
