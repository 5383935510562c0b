from pathlib import Path

import pytest

pytest_plugins = ["mud.testing"]

WEATHER = Path(__file__).parents[1] / "weather.py"
HILL = """
rooms:
  hut: {name: Hut, exits: {out: hill}}
  hill:
    name: Hill
    outdoors: true
    exits: {in: hut}
    also: [{text: Puddles fill the ruts., when: [{weather_is: rain}]}]
interactions:
  drum: {commands: [beat drum], do: [{set_weather: rain}]}
"""


@pytest.fixture
def game(start_game):
    return start_game(WEATHER, area=HILL)


def test_the_sky_changes_on_its_timer_for_those_outdoors(game):
    ada, bo = game.join("Ada"), game.join("Bo")
    ada.types("out")
    assert ada.types("look at the sky") == "The sky is clear."
    assert bo.types("weather") == "You cannot see the sky from here."
    game.wait("9m")
    assert ada.reads() == ""
    game.wait("1m")
    assert (ada.reads(), bo.reads()) == ("Grey cloud covers the sky.", "")
    game.wait("10m")
    assert ada.reads().splitlines()[-1] in ("The sky is clear.", "Rain is falling.")


def test_world_files_and_the_narrator_know_the_weather(game):
    ada = game.join("Ada")
    assert ada.scene_notes == ["Outside: The sky is clear."]
    ada.types("beat drum")
    assert "Puddles fill the ruts." in ada.types("out")
    assert ada.scene_notes == ["Rain is falling. The player is soaked."]


def test_a_soaked_player_dries_in_time_or_by_the_narrators_tool(game):
    ada = game.join("Ada")
    assert ada.narrator_calls("dry_clothes") == "The player is dry already."
    assert "The rain soaks you." in ada.types("beat drum, then out, then in")
    game.wait("5m")
    assert ada.reads() == "Your clothes have dried."
    ada.types("out")
    assert ada.narrator_calls("dry_clothes") == "You are dry again."
    ada.types("in")
    game.wait("6m")
    assert ada.reads() == ""
