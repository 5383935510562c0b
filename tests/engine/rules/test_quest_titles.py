import pytest

from mud.languages import catalogue_for
from mud.text import _
from tests.support.engine_harness import EngineHarness
from tests.support.small_worlds import world_of

CASE = """
rooms:
  hall: {name: Hall}
quests:
  case:
    name: >-
      TITLE
    description: Ask around.
interactions:
  begin: {commands: begin, do: {quest: {id: case, is: active}}}
  solve: {commands: solve, do: {quest: {id: case, is: done}}}
"""


@pytest.mark.parametrize(
    ("title", "stop", "colon"),
    [("Who Did It?", "", ""), ("Run!", "", ""), ("And Then...", "", ""), ('"Help!"', "", ""), ("The Case", ".", ":")],
)
def test_a_title_is_followed_by_one_mark(tmp_path, title, stop, colon):
    town = EngineHarness(world_of(tmp_path, CASE.replace("TITLE", title)))
    ada, bo = town.join("Ada"), town.join("Bo")
    assert ada.types("begin") == f"New quest: {title}{stop}"
    assert ada.types("quests") == ada.types("hint") == f"{title}{colon} Ask around."
    assert ada.types("solve") == f"Quest complete: {title}{stop}"
    assert bo.reads().splitlines()[-1] == f"Ada has completed the quest {title}{stop}"
    assert ada.types("quests").splitlines()[0] == f"Done: {title}{stop}"


def test_a_translation_doubles_no_mark_either():
    line = _("New quest: {words}.", words="谁干的？").render(catalogue_for("zh"))
    assert "谁干的？" in line and "？。" not in line
