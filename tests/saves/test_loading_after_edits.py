"""A save that is older than an edit to the world brings back no second copy, and no death without a respawn."""

import pytest

from mud.engine.core.keys import definition_of

AREA = "areas/extra.yaml"
EXTRA = """
items:
  medal: {name: medal, in: START, personal: PERSONAL}
  tart: {name: tart, in: START, edible: true}
"""


async def open_fair(game, tmp_path, personal):
    area = EXTRA.replace("START", game.engine.world.settings.start).replace("PERSONAL", str(personal))
    (tmp_path / "world" / AREA).write_text(area)
    await game.restart()
    return await game.join("Ada")


def lying_near(player, name):
    return sum(definition_of(thing.id) == name for thing in player.view.contents(player.room))


@pytest.mark.parametrize("since_the_save", [(), ("drop medal",), ("drop medal", "take medal")])
@pytest.mark.parametrize("in_company", [False, True])
@pytest.mark.parametrize("personal", [False, True])
async def test_a_load_across_a_switch_of_personal_leaves_one(game, tmp_path, personal, in_company, since_the_save):
    ada = await open_fair(game, tmp_path, personal)
    if in_company:
        (await game.join("Bo")).types("take medal" if personal else "look")
    ada.types("take medal")
    await ada.save()
    ada.types(*since_the_save)
    game.edit(AREA, f"personal: {personal}", f"personal: {not personal}")
    await game.restart()
    has_gone_to_bo = personal and in_company and since_the_save == ("drop medal",)
    for _again in range(3):
        await ada.load()
        assert (ada.holds.count("medal"), lying_near(ada, "medal")) == (0 if has_gone_to_bo else 1, 0)


async def test_a_respawn_applies_to_a_save_from_before_it(game, tmp_path):
    ada = await open_fair(game, tmp_path, False)
    ada.types("take tart", "eat tart")
    await ada.save()
    game.edit(AREA, "edible: true", "edible: true, respawn: 1m")
    await game.restart()
    game.wait(61)
    await ada.load()
    game.wait(61)
    assert lying_near(ada, "tart") == 1
