from mud.engine.rules.scripting.dialogue import open_topics
from tests.support.engine_harness import EngineHarness
from tests.support.small_worlds import world_of

BUTLER = """
rooms:
  hall: {name: Hall}
npcs:
  butler:
    name: butler
    in: hall
    topics:
      vase, truth: {text: I broke it., when: {flag: caught}}
      vase: It was the cat.
interactions:
  catch: {commands: catch, do: {set: caught}}
"""


def test_the_narrator_is_told_the_answer_that_asking_would_give(tmp_path):
    ada = EngineHarness(world_of(tmp_path, BUTLER)).join("Ada")
    for answer in ("It was the cat.", "I broke it."):
        assert ada.types("ask butler about vase") == answer
        assert open_topics(ada.view, ada.view.npcs_in("hall")[0]) == {"vase": answer}
        ada.does("catch")
