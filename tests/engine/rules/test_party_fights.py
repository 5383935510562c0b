"""A party against a personal NPC: the starter world's Rat King."""

from pathlib import Path

import pytest

from mud.content.loader import load_world
from mud.engine.rules.character.health import health_of
from mud.engine.rules.items.belongings import coins_of, create
from tests.support.engine_harness import EngineHarness


@pytest.fixture(scope="module")
def world():
    return load_world(Path(__file__).parents[3] / "world")


@pytest.fixture(params=range(4))
def town(world, request):
    return EngineHarness(world, seed=request.param)


def in_the_vault(town, *names):
    """Players with a light. The first two are a party."""
    players = [town.join(name, "old_vault") for name in names]
    lamp = next(name for name, item in town.engine.world.items.items() if item.light and not item.personal)
    town.engine.run(players[0].id, lambda turn: create(turn, lamp, "old_vault"))
    players[0].does(f"invite {names[1]}")
    players[1].does(f"join {names[0]}")
    return players


def king_of(player):
    return next((npc for npc in player.view.npcs_in("old_vault") if npc.id.startswith("rat_king")), None)


def test_a_party_fights_one_king_and_all_of_it_wins(town):
    ada, bo = in_the_vault(town, "Ada", "Bo")
    coins = coins_of(bo.view, bo.id)
    read = ada.types("attack king") + bo.types("attack king")
    while king_of(ada):
        town.wait(3)
        round_ = bo.reads()
        assert "Rat King hits you" not in round_ and "misses you" not in round_
        read += round_
        if king_of(ada) and "You hit" in round_:
            assert health_of(ada.view, king_of(ada)) == health_of(bo.view, king_of(bo))
    for player in (ada, bo):
        assert king_of(player) is None and not town.engine.is_fighting(player.id)
        assert player.holds("napkin_ring") and player.has_flag("king_gone")
        assert "25/100 experience" in player.types("score")
    assert coins_of(bo.view, bo.id) == coins + 3
    assert "You defeat the Rat King" in read or "You share in the victory over the Rat King" in read


def test_an_onlooker_in_the_party_wins_too_and_a_stranger_sees_nothing(town):
    ada, bo, cy = in_the_vault(town, "Ada", "Bo", "Cy")
    ada.does("attack king")
    assert bo.has_flag("king_gone") and "Ada defeats the Rat King" in bo.reads()
    assert king_of(cy) and not cy.has_flag("king_gone") and "King" not in cy.reads()


def test_a_member_who_is_elsewhere_keeps_their_fight_and_nobody_wins_twice(town):
    ada, bo = in_the_vault(town, "Ada", "Bo")
    bo.appears_in("inn")
    ada.does("attack king")
    assert king_of(bo) and not bo.has_flag("king_gone")
    score = ada.types("score")
    bo.does("@old_vault, attack king")
    assert bo.holds("napkin_ring") and "King" not in ada.reads()
    assert "25/100 experience" in score and "25/100 experience" in ada.types("score")
