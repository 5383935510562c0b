from itertools import zip_longest

from mud.content.loader import starter_world_folder

# No step rolls dice, and every one is spelled out by a description, a topic or a hint.
WALKTHROUGH = """
    take bar, pry crate, north, north, west, buy cheese, buy pie, east, north, north,
    give firepot to warden, search ashes, ask warden about match, south,
    east, down, east, throw cheese down drain, west, up, west,
    northeast, read slab, up, down, southwest,
    west, north, ask miller about bell, up, take hook, down, south, west, fish in pool, east, east,
    northeast, up, give clapper to sexton, down, southwest,
    ask nib about island,
    northwest, north, east, east, read poem, west, west, south, southeast,
    west, west, west, west, follow withies, north, give poem to sedge, south, east, east, east, east, east,
    northwest, north, east, east, give knot to corm, west, west,
    north, look at men, call his bluff, north,
    east, take salt, east, feed wolf, up, give salt to duchess, down, west, west,
    north, unlock gate, north, east, west, north, free winch, down, north, north, sing lullaby,
    north, tell truth, take ember, west, up, put ember in hearth, keep the secret
"""
LINES = [line.strip() for line in WALKTHROUGH.split(",")]


async def test_two_characters_win_every_quest_in_turn_on_one_server(serve, world):
    server = await serve(world=starter_world_folder())
    for name in ("Ada", "Bo"):
        player = await server.join(name)
        story = " ".join([" ".join((await player.types(line)).split()) for line in LINES])
        assert [quest.name for quest in world.quests.values() if f"Quest complete: {quest.name}" not in story] == []


def test_characters_a_few_steps_apart_all_win(town, world):
    visitors = [town.join(name) for name in ("Ada", "Bo", "Cy")]
    for lines in zip_longest(LINES, ["", *LINES], [""] * 9 + LINES, fillvalue=""):
        for visitor, line in zip(visitors, lines, strict=True):
            visitor.does(line)
    assert {visitor.stage_of(quest) for visitor in visitors for quest in world.quests} == {"done"}


def test_someone_who_leaves_at_any_point_blocks_nobody(town, world):
    for stop in range(5, len(LINES), 12):
        quitter = town.join(f"Quitter{stop}")
        quitter.does(",".join(LINES[:stop]))
        quitter.tries("take all")
        town.engine.leave(quitter.id)
    ada = town.join("Ada")
    ada.does(WALKTHROUGH)
    assert {ada.stage_of(quest) for quest in world.quests} == {"done"}


def test_there_is_a_hint_at_every_step(town, world):
    ada = town.join("Ada")
    for line in LINES:
        hints = ada.does("hint") if any(ada.stage_of(quest) == "active" for quest in world.quests) else ""
        for name, quest in world.quests.items():
            assert ada.stage_of(name) != "active" or any(hint.text in hints for hint in quest.hints), (line, name)
        ada.does(line)


def test_the_first_minutes_teach_moving_typing_freely_and_saving(town):
    ada = town.join("Ada")
    assert "in your own words" in ada.arrival
    assert '"north"' in ada.arrival
    assert '"pry crate"' in ada.tries("wedge the bar under the lid and heave")[0]
    assert "/save" in ada.does("north")
