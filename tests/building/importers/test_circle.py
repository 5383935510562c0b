import shutil

from tests.support.command import mud


async def test_an_imported_world_is_walked_and_shopped_in_over_telnet(circle, serve):
    status, said = await mud("import", "circle", circle.source, circle.destination)
    assert status == 0
    assert "Read 2 areas, 8 rooms, 2 doors, 7 items, 3 NPCs, 1 shop." in said
    assert "4  scripts" in said
    assert "| scripts | 4 |" in (circle.destination / "import-report.md").read_text()
    ada = await (await serve(world=circle.destination)).join("Ada")
    assert "an oat cake: 15 coins" in await ada.types("list")
    assert "You buy a boathook for 60 coins." in await ada.types("buy hook")
    assert "The Reed Bed" in await ada.types("east")
    assert "You attack the river rat!" in await ada.types("kill vermin")


def test_the_key_is_won_and_opens_the_door_and_the_strongbox(circle):
    ada = circle.visitor()
    assert "locked" in ada.types("north")
    ada.does("buy boathook, wield boathook, buy jerkin, wear jerkin, east, kill rat, take key, west, north")
    assert "You gain 35 coins." in ada.does("open strongbox, take tolls")
    assert not ada.holds("item_3014")
    assert "Might +1" in ada.types("score") and "Defence 12, damage 1d8" in ada.types("score")


def test_a_zone_resets_after_its_lifespan(circle):
    ada = circle.visitor()
    ada.does("buy boathook, wield boathook, east, kill rat, take key, west, north")
    ada.town.wait(590)
    assert ada.view.opening(ada.view.door("door_3001_north")) == "open"
    ada.town.wait(20)
    assert ada.view.opening(ada.view.door("door_3001_north")) == "locked"
    assert "A river rat noses about." in ada.does("south, east")
    assert [thing.name for thing in ada.view.everything_in("room_3003")] == ["a river rat", "the heron"]


def test_descriptions_are_reflowed_and_extras_can_be_examined(circle):
    ada = circle.visitor()
    assert "as thick as a wrist runs on from them into the mist.\nA tollhouse" in ada.types("look")
    assert ada.types("examine hawser") == "It hums in the current."
    assert ada.types("look north").startswith("A lamp burns over the door.")
    assert ada.types("examine notch") == "Ash, shod with iron.\nThere is a notch for every crossing."


def test_an_exit_to_nowhere_keeps_its_description_and_is_warned_of(circle):
    ada = circle.visitor()
    assert ada.types("look south") == "The river is too wide to swim."
    assert ada.types("look west") == "The towpath has fallen in."
    assert list(ada.view.here.exits) == ["north", "east"]
    assert circle.warnings("lead nowhere") == [
        "wld/30.wld:21: south from room 3001 leads nowhere",
        "wld/30.wld:26: west from room 3001 leads to room 9999, which is not there",
    ]


def test_flags_of_rooms_and_mobiles(circle):
    world = circle.edit("mob/30.mob", "2 0 -400 S", "96 0 -400 S").imported()
    landing, cellar = world.rooms["room_3001"], world.rooms["room_3004"]
    assert (landing.safe, landing.outdoors, landing.dark) == (True, True, False)
    assert (cellar.safe, cellar.outdoors, cellar.dark) == (False, False, True)
    keeper, rat, heron = world.npcs.values()
    assert (rat.hostile, rat.wanders.region) == (True, landing.region)
    assert (heron.hostile, heron.wanders) == (False, None)  # It is timid, so it attacks only sleepers.
    assert keeper.hp is None


def test_a_door_is_named_by_its_likeliest_keyword(circle):
    landing, cellar = circle.edit("wld/30.wld", "hatch~", "secret~").imported().doors.values()
    assert (landing.name, landing.aliases, cellar.name) == ("door", ("oak",), "secret door")


def test_a_death_trap_fells_whoever_enters(circle):
    ada = circle.visitor("room_3003")
    assert "Everything goes black." in ada.types("northeast")
    assert ada.room == "room_3001"


def test_a_door_with_no_key_can_be_picked_and_recall_leads_out(circle):
    ada = circle.visitor("room_3002")
    ada.does("pick lock!, down")
    assert ada.room == "room_3004"
    assert "The Ferry Landing" in ada.types("recall")


def test_travel_leads_to_a_zone_that_no_walk_does_unless_it_is_closed(circle):
    ada = circle.visitor()
    assert "Heron Island (4001)" in ada.types("travel")
    assert ada.types("travel to heron island").startswith("The Island")
    closed = circle.edit("zon/40.zon", "4099 10 0", "4000 4099 10 0 a 0 0 0 -1 -1").imported()
    assert "travel" not in closed.interactions


def test_a_mobile_says_what_its_scripts_say_to_everyone(circle):
    ada = circle.visitor()
    keeper = ada.view.world.npcs["npc_3000"]
    assert keeper.pronoun == "she"
    assert keeper.persona == (
        "Found in Reedmouth. Keeps a shop, which sells an oat cake, a boathook, a tarred jerkin. Good-hearted. "
        'Says things like: "No crossings today, friend."'
    )
    assert ada.types("talk to woman") == '"No crossings today, friend."\nYou could ask the ferrywoman about mist.'
    assert ada.types("ask woman about fog") == '"It came down on market day and never lifted."'


def test_a_shop_keeps_its_hours(circle):
    ada = circle.visitor()
    ada.town.wait(14 * 120)
    assert ada.types("list") == "The shop is closed. Come back by day."


def test_the_old_shop_format(circle):
    lines = ["#1~", 3012, -1, -1, -1, -1, 2.0, 0.5, 0, 0, 0, 0, 0, *["%s No.~"] * 7, 0, 0, 3000, 0, 3001, 0, 28, 0, 0]
    (circle.source / "shp/30.shp").write_text("\n".join(map(str, [*lines, "$~"])))
    shop = circle.imported().npcs["npc_3000"].shop
    assert (shop.sells[0], shop.markup, shop.buys, shop.when) == ("item_3012", 200, False, ())


def test_a_tilde_within_a_line_and_a_comment_after_one(circle):
    circle.edit("wld/30.wld", "The Reed Bed~", "The ~~ Reed ~~ Bed~ ")
    world = circle.edit("zon/30.zon", "Reedmouth~", "Reedmouth~ * its name").imported()
    assert (world.rooms["room_3003"].name, world.settings.title) == ("The ~~ Reed ~~ Bed", "Reedmouth")


def test_loose_files_with_no_index(circle):
    tidy = circle.imported()
    for folder in list(circle.source.iterdir()):
        for path in folder.glob("*.*"):
            path.rename(circle.source / path.name.upper())
        shutil.rmtree(folder)
    assert circle.imported() == tidy


def test_the_index_says_what_is_read(circle):
    world = circle.edit("wld/index", "40.wld", "41.wld\n../../../elsewhere.wld").imported()
    assert "room_4001" not in world.rooms
    assert circle.warnings("does not list") == ["wld/40.wld: not read"]
    assert len(circle.warnings("not in the folder")) == 2


def test_a_world_with_no_temple_starts_where_there_is_a_way_on(circle):
    assert circle.edit("wld/index", "30.wld\n", "").imported().settings.start == "room_4001"


def test_a_vnum_that_is_used_twice(circle):
    world = circle.edit("wld/40.wld", "#4000", "#3004").imported()
    assert world.rooms["room_3004"].name == "The Cellar"
    assert circle.warnings("twice") == [f"wld/40.wld:1: 3004 is also at {circle.where('wld/30.wld', '#3004')}"]
