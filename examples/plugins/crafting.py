"""Crafting, from recipes in world files.

recipes:
  make_torch: {makes: torch, needs: [stick, rag]}
  make_salve: {makes: salve, needs: [herb, herb], taught: true, when: [{present: mortar}]}
"""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated

from mud import api
from mud.api import Condition, Definition, Effect, Item, ItemId, Noun, Plugin, Prose, Refers, Refusal, Turn, View, World

plugin = Plugin("crafting")


class Recipe(Definition):
    """A way to make one item out of others."""

    makes: ItemId
    needs: tuple[ItemId, ...]  # These are used up. List an item twice to need two.
    taught: bool = False  # It is unknown until a `learn_recipe` effect.
    when: tuple[Condition, ...] = ()
    otherwise: Prose = "You cannot make that here."
    do: tuple[Effect, ...] = ()


RECIPES = plugin.section("recipes", Recipe)
RecipeId = Annotated[str, Refers(("recipes",))]
LEARNED = plugin.state("learned", default=False)


@plugin.effect
def learn_recipe(turn: Turn, recipe: RecipeId) -> None:
    LEARNED.set(turn, True, key=recipe)


@plugin.condition
def knows_recipe(view: View, recipe: RecipeId) -> bool:
    return not RECIPES.all(view)[recipe].taught or LEARNED.get(view, key=recipe)


@plugin.check
def products_can_be_carried(world: World) -> Iterator[tuple[str, str]]:
    for name, recipe in RECIPES.all(world).items():
        if world.items[recipe.makes].fixed:
            yield name, f"{name!r} makes {recipe.makes!r}, which is fixed and cannot be carried"


def known(view: View) -> list[Recipe]:
    return [recipe for name, recipe in RECIPES.all(view).items() if knows_recipe(view, name)]


def products(view: View, _slots: object) -> list[Item]:
    return [api.sample(view, item) for item in dict.fromkeys(recipe.makes for recipe in known(view))]


def described(view: View, recipe: Recipe) -> str:
    return f"{view.world.items[recipe.makes].name}: {', '.join(view.world.items[item].name for item in recipe.needs)}"


def has_ingredients(view: View, recipe: Recipe) -> bool:
    return all(len(api.carried(view, item)) >= count for item, count in Counter(recipe.needs).items())


@plugin.verb("recipes", nature="look")
def recipes(turn: Turn) -> None:
    """List what you know how to make."""
    turn.tell("\n".join(described(turn, recipe) for recipe in known(turn)) or "You know no recipes.")


@plugin.verb("craft|make {product}", product=Noun((Item,), among=products), risky=True)
def craft(turn: Turn, product: Item) -> None:
    """Make something from a recipe that you know, out of what you carry."""
    ways = [recipe for recipe in known(turn) if recipe.makes == api.definition_of(product.id)]
    if not (stocked := [recipe for recipe in ways if has_ingredients(turn, recipe)]):
        raise Refusal(f"You lack the ingredients ({described(turn, ways[0])}).")
    recipe = next((recipe for recipe in stocked if api.all_hold(turn, recipe.when)), None)
    if recipe is None:
        raise Refusal(stocked[0].otherwise)
    for ingredient in recipe.needs:
        api.destroy(turn, api.carried(turn, ingredient)[0])
    item, name = api.create(turn, recipe.makes), api.indefinite(product.name)
    turn.report("craft", f"You make {name}.", f"{turn.actor.name} makes {name}.", thing=item)
    api.apply(turn, recipe.do)


@plugin.scene
def craftable(view: View) -> str | None:
    names = [view.world.items[recipe.makes].name for recipe in known(view) if has_ingredients(view, recipe)]
    return f"The player could craft: {', '.join(names)}." if names else None
