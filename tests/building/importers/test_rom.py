from mud.building.importers.importer import import_world


def test_a_rom_area_is_walked_shopped_and_fought_in(rom):
    ada = rom.visitor()
    assert rom.report.counts == {"areas": 2, "rooms": 3, "doors": 1, "items": 7, "NPCs": 3, "shops": 1}
    assert "a rye loaf: 12 coins" in ada.types("list")
    assert "You gain 205 coins." in ada.types("take purse")
    assert "two tonics" in ada.does("open bin")
    assert "A goose glares at you. (x2)" in ada.does("buy flail, wield flail, open wicket, east")
    ada.does("kill goose")
    assert "goose" not in ada.types("look")
    assert "You have 357 coins." in ada.types("inventory")


def test_what_has_no_counterpart_is_counted(rom):
    rom.imported()
    counts = rom.report.left_out
    assert (counts["scripts"], counts["help entries"], counts["mobiles' special procedures"]) == (2, 1, 1)
    assert sum(count for what, count in counts.items() if "maze" in what) == 1


def test_potions_portals_and_exits_to_nowhere(rom):
    ada = rom.visitor()
    assert ada.view.world.items["item_3003"].heals == "1d8+1"
    assert ada.types("look up") == "The ladder has no rungs."
    assert rom.warnings("lead nowhere") == [f"{rom.where('mill.are', '0 -1 -1')}: up from room 3001 leads nowhere"]
    assert ada.types("enter chute").startswith("The Weir")


def test_mobiles_have_voices(rom):
    miller, goose, pike = rom.imported().npcs.values()
    assert miller.greeting == '"Mind the stones, friend."'
    assert miller.persona.startswith("Race: dwarf. Found in Cinder Mill.") and "Keeps the peace." in miller.persona
    assert "An animal" in goose.persona
    assert pike.topics["weir"].text == '"Mine."'


def test_a_merc_area_takes_its_numbers_from_levels(rom):
    world = rom.imported()
    pike, weir = world.npcs["npc_3100"], world.rooms["room_3100"]
    assert (pike.hp, pike.hostile, pike.respawn) == (67, True, 900)
    assert "The Old Weir" in pike.persona
    assert world.items["item_3100"].damage == "3d6"
    assert (weir.safe, weir.region, weir.contents[0].contents[0].equipped) == (True, None, True)


def test_the_header_of_the_online_editor_and_an_unknown_section(rom):
    header = "#AREADATA\nName Sluice Gate~\nBuilders None~\nVNUMs 3100 3199\nSecurity 9\nEnd\n\n#ECONOMY 0 5\n"
    world = rom.edit("weir.are", "#AREA\t{ 5 15} Millers The Old Weir~", header).imported()
    assert "Found in Sluice Gate." in world.npcs["npc_3100"].persona
    assert rom.report.left_out["#ECONOMY sections"] == 1


def test_a_field_that_a_local_server_added_is_skipped_with_a_warning(rom):
    assert "room_3001" in rom.edit("mill.are", "H 110 M 110", "Q 7").imported().rooms
    assert rom.warnings("format does not have") == [f"{rom.where('mill.are', 'Q 7')}: 'Q 7'"]


def test_one_file_alone(rom):
    assert import_world("rom", rom.source / "weir.are", rom.destination).counts["rooms"] == 1
