from pathlib import Path

import pytest

pytest_plugins = ["mud.testing"]

CRAFTING = Path(__file__).parents[1] / "crafting.py"
WORKSHOP = """
rooms:
  yard: {name: Yard, exits: {north: shed}, contents: [stick, rag, {id: herb, count: 2}]}
  shed: {name: Shed, exits: {south: yard}}
items:
  stick: {name: stick}
  rag: {name: rag}
  herb: {name: herb}
  torch: {name: torch, light: true}
  salve: {name: salve}
  mortar: {name: mortar, in: shed, fixed: true}
interactions:
  study: {commands: [study herbs], do: [{learn_recipe: make_salve}, {tell: You see how it is done.}]}
recipes:
  make_torch: {makes: torch, needs: [stick, rag]}
  make_salve:
    makes: salve
    needs: [herb, herb]
    taught: true
    when: [{present: mortar}]
    otherwise: You need a mortar.
    do: [{tell: Your hands smell of mint.}]
"""


@pytest.fixture
def ada(start_game):
    return start_game(CRAFTING, area=WORKSHOP).join("Ada")


def test_crafting_uses_up_the_ingredients_and_undo_gives_them_back(ada):
    assert ada.types("craft torch") == "You lack the ingredients (torch: stick, rag)."
    ada.types("take stick and rag")
    assert ada.scene_notes == ["The player could craft: torch."]
    assert ada.types("make a torch") == "You make a torch."
    assert "torch" in ada.types("inventory") and "rag" not in ada.types("inventory")
    ada.types("/undo")
    assert "rag" in ada.types("inventory") and "torch" not in ada.types("inventory")


def test_a_taught_recipe_is_secret_until_it_is_learned(ada):
    ada.types("take all herbs")
    assert ada.types("recipes") == "torch: stick, rag"
    assert ada.scene_notes == []
    assert "mortar" not in ada.types("craft salve")
    ada.types("study herbs")
    assert ada.types("craft salve") == "You need a mortar."
    ada.types("north")
    assert ada.narrator_types("craft salve") == "You make a salve.\nYour hands smell of mint."


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("[stick, rag]}", "[stick, rug]}", "there is no item 'rug'; did you mean 'rag'"),
        ("learn_recipe: make_salve", "learn_recipe: make_slave", "did you mean 'make_salve'"),
        ("makes: torch", "makes: mortar", "'make_torch' makes 'mortar', which is fixed"),
    ],
)
def test_a_mistake_in_a_recipe_is_reported(start_game, old, new, error):
    with pytest.raises(Exception, match=error):
        start_game(CRAFTING, area=WORKSHOP.replace(old, new))
