import shutil

import pytest

from mud.content.loader import load_world
from tests.support.engine_harness import EngineHarness
from tests.support.server import SALTMARSH

AREA = """
npcs:
  ilse: {name: Ilse, proper: true, in: quay, companion: true, persona: Dry., wanders: {every: 5s, rooms: [quay]}}
  pup: {name: pup, in: quay, personal: true, companion: {when: [{flag: fed}], otherwise: It only whines.}}
  clerk: {name: clerk, in: quay, companion: false}
interactions:
  feed: {commands: [offer scraps], do: [{set: fed}]}
  scold: {commands: [be stern], do: [{unset: fed}]}
  hire: {commands: [sign papers], do: [{recruit: clerk}]}
  fire: {commands: [tear papers], do: [{dismiss: clerk}]}
  vanish: {commands: [xyzzy], do: [{goto: inn}]}
"""


@pytest.fixture
def town(tmp_path):
    folder = shutil.copytree(SALTMARSH, tmp_path / "world")
    (folder / "areas/more.yaml").write_text(AREA)
    return EngineHarness(load_world(folder))


@pytest.fixture
def ada(town):
    return town.join("Ada")


@pytest.fixture
def bo(town):
    return town.join("Bo")


def where(player, npc):
    view = player.engine.view(player.id)
    return view.place_of(view.authored(npc))


@pytest.mark.parametrize(
    "line", ["recruit ilse", "Ilse, come with me", "ilse follow me", "ask Ilse to come along", "让Ilse跟我走"]
)
def test_a_companion_comes_along(ada, line):
    assert ada.types(line) == "Ilse will travel with you."
    assert "Ilse comes with you." in ada.types("north")
    assert where(ada, "ilse") == "inn"


def test_she_stays_by_her_player_and_goes_home_when_dismissed(town, ada):
    for line in ("recruit ilse", "xyzzy"):
        ada.types(line)
    town.wait(120)
    assert where(ada, "ilse") == "inn"
    assert "Ilse no longer travels with you." in ada.types("ilse, go home")
    assert where(ada, "ilse") == "quay"
    assert ada.types("south; dismiss ilse").endswith("Ilse is not following you.")


def test_others_see_her_go_and_cannot_take_her(ada, bo):
    ada.types("recruit ilse")
    assert bo.types("recruit ilse").endswith("Ilse is travelling with Ada.")
    ada.types("north")
    assert bo.reads() == "Ada leaves, going north.\nIlse leaves with Ada."


@pytest.mark.parametrize("is_taken", [False, True])
def test_she_is_free_while_her_player_is_away(town, ada, bo, is_taken):
    ada.types("recruit ilse; north")
    town.engine.leave(ada.id)
    assert where(bo, "ilse") == "quay"
    if is_taken:
        bo.types("recruit ilse")
    town.engine.enter(ada.id, "Ada")
    assert where(bo, "ilse") == ("quay" if is_taken else "inn")
    assert ("Ilse comes with you" in ada.types("south; north")) != is_taken


def test_a_personal_companion_is_each_players_own_and_keeps_its_terms(ada, bo):
    assert ada.types("recruit pup").endswith("It only whines.")
    bo.reads()
    ada.types("offer scraps; recruit pup; north")
    assert (where(ada, "pup"), where(bo, "pup")) == ("inn", "quay")
    assert "pup" not in bo.reads()
    ada.types("be stern; south")
    assert where(ada, "pup") == "inn"


def test_effects_recruit_one_who_cannot_be_asked(ada):
    assert ada.types("recruit clerk") == "The clerk will not come with you."
    assert ada.types("clerk, come with me").startswith("You say to the clerk")
    ada.types("sign papers; north")
    assert where(ada, "clerk") == "inn"
    ada.types("tear papers")
    assert where(ada, "clerk") == "quay"


def test_a_restart_sends_her_home(ada, bo):
    ada.types("recruit ilse; north")
    ada.engine.restart(ada.id)
    assert "Ilse" not in ada.types("north")
    assert where(bo, "ilse") == "quay"
