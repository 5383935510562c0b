import pytest


def held_in(world, room):
    def tree(placement):
        inside = [entry for inner in placement.contents for entry in tree(inner)]
        return [(placement.id, inside) if inside else placement.id] * placement.count

    return [entry for placement in world.rooms[room].contents for entry in tree(placement)]


RAT, HERON, STRONGBOX = ("npc_3001", ["item_3010"]), "npc_3002", ("item_3013", ["item_3014"])


@pytest.mark.parametrize("if_flag", [0, 1])
@pytest.mark.parametrize("skipped", ["M 0 3001 1 3003", "M 0 3999 1 3003", "M 0 3001 9 3999"])
def test_what_was_meant_for_a_skipped_mobile_goes_to_no_other(circle, skipped, if_flag):
    world = circle.edit("zon/30.zon", "R 0", f"{skipped}\nG {if_flag} 3015 9\nE {if_flag} 3016 9 5\nR 0").imported()
    assert held_in(world, "room_3003") == [RAT, HERON]
    assert len(circle.warnings("depend on a skipped one")) == 2


def test_a_chain_stops_at_the_reset_that_is_over_its_limit(circle):
    world = circle.edit("zon/30.zon", "R 0", "G 1 3015 9\nG 1 3010 1\nG 1 3016 9\nG 0 3012 9\nR 0").imported()
    assert held_in(world, "room_3003") == [RAT, (HERON, ["item_3015", "item_3012"])]


@pytest.mark.parametrize("if_flag", [0, 1])
def test_what_was_meant_for_a_skipped_container_goes_in_no_other(circle, if_flag):
    world = circle.edit("zon/30.zon", "D 0", f"O 0 3013 1 3004\nP {if_flag} 3015 9 3013\nD 0").imported()
    assert (held_in(world, "room_3002"), held_in(world, "room_3004")) == ([STRONGBOX], [])


def test_an_object_goes_in_the_latest_of_its_container(circle):
    world = circle.edit("zon/30.zon", "D 0", "O 0 3013 2 3004\nP 1 3015 9 3013\nD 0").imported()
    assert held_in(world, "room_3002") == [STRONGBOX]
    assert held_in(world, "room_3004") == [("item_3013", ["item_3015"])]


def test_limits_count_the_whole_world_and_a_removal_makes_room(circle):
    circle.edit("zon/40.zon", "\nS", "\nO 0 3013 1 4001\nR 0 3002 3013\nO 0 3013 1 4002\nS")
    world = circle.imported()
    assert [held_in(world, f"room_{vnum}") for vnum in (3002, 4001, 4002)] == [[], [], ["item_3013"]]


def test_a_comment_may_touch_the_last_number(circle):
    world = circle.edit("zon/30.zon", "3002 1 3003 \t(the heron)", "3002 1 3003(the heron) 2").imported()
    assert held_in(world, "room_3003") == [RAT, HERON]


def test_a_zone_that_never_resets(circle):
    world = circle.edit("zon/30.zon", "3099 10 2", "3099 10 0").imported()
    assert world.npcs["npc_3001"].respawn is world.items["item_3010"].reset is None


def test_a_crowd_is_cut_to_what_a_room_holds(circle):
    world = circle.edit("zon/30.zon", "D 0", "O 0 3015 9999 3004\n" * 1005 + "D 0").imported()
    assert held_in(world, "room_3004") == ["item_3015"] * 1000
    assert len(circle.warnings("overfill")) == 5


def test_rom_limits_a_mobile_in_its_room_and_skips_its_things(rom):
    world = rom.edit("mill.are", "O 0 3002", "M 0 3001 9 3002 2\nG 1 3003 -1\nO 0 3002").imported()
    assert held_in(world, "room_3002") == ["npc_3001"] * 2


def test_rom_heeds_the_limits_of_objects_and_merc_does_not(rom):
    rom.edit("mill.are", "O 0 3002", "G 1 3001 1\nG 1 3001 1\nO 0 3002")
    world = rom.edit("weir.are", "\nS\n\n#$", "\nG 1 3100 1\nS\n\n#$").imported()
    assert held_in(world, "room_3002") == ["npc_3001", ("npc_3001", ["item_3001"])]
    assert held_in(world, "room_3100") == [("npc_3100", ["item_3100", "item_3100"])]
    assert (world.items["item_3001"].limit, world.items["item_3100"].limit) == (1, None)


def test_rom_puts_nothing_in_a_container_whose_carrier_was_skipped(rom):
    world = rom.edit("mill.are", "D 0", "M 0 3001 2 3002 9\nG 1 3002 -1\nP 1 3000 -1 3002 1\nD 0").imported()
    assert ("item_3002", ["item_3003"] * 2) in held_in(world, "room_3001")
