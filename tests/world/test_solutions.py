import pytest

ROPE = "@chandlery, buy rope"
ARMED = "@chandlery, buy cudgel, buy jerkin, wield cudgel, wear jerkin"
LAMP = "@lamp_room"
ERRAND = "pry crate, @hearth_hall, give firepot to warden"

# What the walkthrough leaves out: the flag that each puzzle sets, and its other solutions.
SOLUTIONS = [
    ("king_gone", "take bar, wield bar, @old_vault, attack king"),
    ("clapper_found", "take bar, @weir, lever the wheel with the crowbar, down, take clapper"),
    ("clapper_found", "@weir, dive!"),
    ("mere_crossed", f"{ARMED}, @towpath, south, take oar, north, west, row the punt"),
    ("mere_crossed", "@jetty, swim!"),
    ("bridge_passed", "@toll_bridge, pay toll, north"),
    ("bridge_passed", "@toll_bridge, give 5 coins to captain rudge, north"),
    ("ford_crossed", f"{ROPE}, @ford, throw a rope over the branch, southeast, northwest"),
    ("ford_crossed", "@ford, jump across!"),
    ("wolf_passed", "@eel_hut, buy eel, @wolf_gully, give eel to wolf, up"),
    ("wolf_passed", f"{LAMP}, @wolf_gully, wave lamp at wolf, up"),
    ("wolf_passed", "@chandlery, buy lantern, @wolf_gully, wave lantern, up"),
    ("wolf_passed", f"{ARMED}, @wolf_gully, kill wolf, up"),
    ("ewe_rescued", f"{ROPE}, @ewe_ledge, lower the ewe with the rope"),
    ("ewe_rescued", "@chandlery, buy salt, @ewe_ledge, give salt lick to sheep"),
    ("ewe_rescued", "@ewe_ledge, push duchess!"),
    ("met_flint", "take bar, @mine_head, pry gate, north, east"),
    ("shaft_rigged", f"{ROPE}, {LAMP}, @shaft_head, tie rope to beam, up, down"),
    ("shaft_rigged", f"{LAMP}, @shaft_head, climb down the ladder, up, down"),
    ("clinker_passed", f"{LAMP}, @sump, fill bucket, @slag_hall, throw water on clinker, north"),
    ("clinker_passed", f"{LAMP}, ask flint about lullaby, @slag_hall, sing, north"),
    ("clinker_passed", f"{ARMED}, {LAMP}, @shaft_foot, take pickaxe, wield pickaxe, @slag_hall, attack clinker, north"),
    ("knows_truth", "@chandlery, examine ledger, ask pask about match, @hearth_hall, ask warden about the match"),
    ("ember_granted", "@hearth_hall, search ashes, @old_fire, give match to grandam"),
    ("ember_granted", "@old_fire, say the hearth went out"),
    ("ember_granted", "@old_fire, say she lit it with a match"),
    ("ember_granted", f"{ARMED}, {LAMP}, @long_gallery, east, take coal, @old_fire, give coal to grandam"),
    (
        "ember_granted",
        "@charcoal_camp, @eel_hut, give poem to sedge, @charcoal_camp, give knot to corm,"
        "@old_fire, give charcoal to grandam",
    ),
    (
        "secret_settled",
        f"{ERRAND}, search ashes, @old_fire, tell truth, take ember, drop ember, take ember,"
        "west, up, give ember to warden, tell the town",
    ),
]


@pytest.mark.parametrize(("flag", "script"), SOLUTIONS)
def test_another_solution(town, flag, script):
    ada = town.join("Ada", coins=30)
    ada.does(script)
    assert ada.has_flag(flag)


@pytest.mark.parametrize(
    ("room", "way"),
    [
        ("weir", "down"),
        ("jetty", "west"),
        ("toll_bridge", "north"),
        ("ford", "northwest"),
        ("wolf_gully", "up"),
        ("mine_head", "north"),
        ("shaft_head", "down"),
        ("slag_hall", "north"),
        ("hearth_hall", "down"),
    ],
)
def test_an_unsolved_puzzle_bars_the_way(town, room, way):
    ada = town.join("Ada", room)
    assert not ada.tries(way)[1]
    assert ada.room == room


def test_two_players_drain_the_pool_and_each_finds_what_one_cannot(town):
    ada = town.join("Ada")
    ada.does("take bar, @weir")
    assert "will not turn for one" in ada.tries("turn wheel")[0]
    ada.does("lever wheel, down")
    assert not ada.tries("search niche")[1]
    town.wait(61)
    assert ada.room == "weir"

    bo = town.join("Bo", "weir")
    bo.does("turn the wheel")
    for visitor in (ada, bo):
        visitor.does("down, take clapper, search niche")
        assert visitor.holds("weirkeepers_gloves")
    ada.does("up")
    town.wait(181)
    assert not ada.tries("down")[1]
    bo.does("up")


@pytest.mark.parametrize(
    ("item", "getting", "asking"),
    [
        ("iron_bar", "take bar", "@carriers_yard, ask dob about bar"),
        ("firepot", ERRAND, "@hearth_hall, ask warden about firepot"),
        ("mine_key", ERRAND, "@hearth_hall, ask warden about key"),
        ("miners_lamp", LAMP, "@lamp_room, ask flint about lamp"),
        ("poem", "@charcoal_camp", "@charcoal_camp, ask corm about poem"),
        ("eelskin_knot", "@charcoal_camp, @eel_hut, give poem to sedge", "@eel_hut, ask sedge about knot"),
    ],
)
def test_a_lost_thing_can_be_asked_for(town, item, getting, asking):
    ada = town.join("Ada")
    ada.does(f"{getting}, @summit_cairn, drop all")
    assert not ada.holds(item)
    ada.does(asking)
    assert ada.holds(item)
