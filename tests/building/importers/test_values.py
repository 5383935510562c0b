"""Numbers, flags and text are read as the old servers' loaders read them."""

import pytest

from mud.building.importers.importer import import_world
from mud.building.importers.readers.circle import read_circle
from mud.building.importers.readers.rom import read_rom
from mud.building.importers.readers.scanner import circle_flags, leading_numbers, rom_flags
from mud.building.importers.report import ImportReport, WorldImportError
from mud.content.loader import load_world
from tests.support.engine_harness import EngineHarness

YARD = "#ROOMS\n#100\nThe Yard~\nBare earth.\n~\n0 0 0\nS\n#0\n"
RAT = "#MOBILES\n#100\nrat~\na rat~\nA rat sniffs.\n~\nIt is thin.\n~\n"
BRICK = "#OBJECTS\n#101\nbrick~\n{name}~\nA brick lies here.~\n"
ROM_STATS = "7 0 2d6+10 1d1+99 1d4+0 bite\n9 9 9 9\n0 0 0 0\nstand stand female 30\n0 0 small 0\n"


@pytest.fixture
def read(tmp_path):
    """The one zone in a file, which must have nothing unreadable or skipped."""

    def read(text, name="a.are"):
        (tmp_path / name).write_text(text)
        report = ImportReport()
        (zone,) = (read_rom if name.endswith(".are") else read_circle)(tmp_path, "utf-8", report).zones
        assert (report.unreadable, report.warnings) == ([], {})
        return zone

    return read


@pytest.mark.parametrize(
    ("word", "bits"),
    [("AC", 5), ("a", 2**26), ("A|64|B", 67), ("AA", 2), ("-B", -2), ("-1|2", -3), ("B5", 25), ("4294967295", -1)],
)
def test_roms_flags(word, bits):
    assert rom_flags(word) == bits


@pytest.mark.parametrize(("word", "bits"), [("ac", 5), ("A", 2**26), ("aa", 1), ("12", 12), ("0b", 2), ("-1", -1)])
def test_circles_flags(word, bits):
    assert circle_flags(word) == bits


def test_a_number_ends_at_its_last_digit():
    assert leading_numbers(" 0-1 1|64+3the 5 guards") == [0, -1, 65, 3]


@pytest.mark.parametrize(
    "room",
    [
        "#ROOMS\n#100\nThe Yard~\n~\n0 1|8 0\nD0\n~\n~\n1-1 101\nE\nwell~\nDeep.~\nS\n#0\n",
        "#\nRooms\n#100 The Yard~ ~ 0 AD 0 D 0 ~ ~ 1 -1 101 Ewell~ Deep.~ H100 S #0\n",
        "#AREA\nThe Farm~\nK farm~\nL {1 5}~\nN 47\n"
        "#ROOMS\n#100\nThe @@RYard@@N~\n~\n9 0\nD0\n~\n~\n1 -1 101\nE\nwell~\nDeep.~\nS\n#0",
    ],
)
def test_a_room_however_it_is_laid_out(read, room):
    (yard,) = read(room).rooms
    north = yard.exits["north"]
    assert (yard.name.strip(), north.to, north.key, len(yard.extras)) == ("The Yard", 101, -1, 1)
    assert {"dark", "indoors"} <= yard.traits


@pytest.mark.parametrize(
    ("stats", "coins"),
    [
        (f"rodent~\nAF 0 -200 0\n{ROM_STATS}", 30),
        (f"rodent\n~\nAF 0-200 0\n{ROM_STATS.replace('9 9 9 9', '-9-9-9-9')}", 30),
        (f"rodent~\nAF 0 BH -200 0\n{ROM_STATS}", 30),
        ("rodent~\nAF 0 -200 S\n7 0 2d6+10 100 1d4+0 5\n9 9 9 9\n0 0 0 0\n8 8 2 30\n0 0 1 0\n", 30),
        ("1|32 0 -200 S\n7 0 0 2d6+10 1d4+0\n30 0\n8 8 2\n", 30),
        ("33 0 -200 S\n7 2\n-10 5 5\n! 0 0 0 7 0 0 0\n", 0),
    ],
    ids=["ROM 2.4", "cramped", "ROT", "ROM 2.3", "Merc", "ACK"],
)
def test_each_servers_mobile(read, stats, coins):
    (rat,) = read(f"{RAT}{stats}#0\n").mobiles
    assert (rat.level, rat.alignment, rat.sex, rat.coins, "aggressive" in rat.traits) == (
        7,
        -200,
        "female",
        coins,
        True,
    )


@pytest.mark.parametrize(
    ("fields", "values", "cost"),
    [
        ("stone~\ncontainer 0 A\n10 AC-1 5 100\n1 10 5P\n", (10, 5, -1, 5), 5),
        ("stone~\nmoney 0 A\nABCDEFGHIJKLMNOPQRSTUVWXYZabcdef B 0 0 0\n1 10 5 P\n", (200, 2, 0, 0), 5),
        ("~\n15 0 1\n10 1|4-1 0\n10 5 0\n", (10, 5, -1, 0), 5),
        ("15 0 1 1\n10 5 -1 0\n10\nL\n60\n", (10, 5, -1, 0), 0),
    ],
)
def test_an_objects_values(read, fields, values, cost):
    (brick,) = read(f"{BRICK.format(name='a brick')}{fields}#0\n").objects
    assert (brick.values, brick.cost) == (values, cost)


def test_a_reset_may_run_over_lines_and_rooms_may_have_specials(read):
    zone = read(f"{YARD}#RESETS\nM0 100\n1 100 1 a rat\nG 0 101-1\nS\n#SPECIALS\nM100 spec_fido\nR 100 specr_fire\nS\n")
    assert [(reset.subject, reset.target) for reset in zone.resets[:1]] == [(100, 100)]
    assert zone.resets[1].subject == 101


@pytest.mark.parametrize(
    ("name", "flags", "expected"),
    [
        ("The Yard~ the way in", "1 0 0", "The Yard"),
        ("The Yard~ or ~", "1 0 0", "The Yard"),
        ("The Yard~ the way in", "1 0 0 0 0 0", "The Yard"),
        ("The ~ Yard~", "1 0 0 0 0 0", "The ~ Yard"),
    ],
)
def test_circle_ends_text_at_the_first_tilde_and_tbamud_at_the_last(read, name, flags, expected):
    text = f"#100\n{name}\nBare earth.\n~\n{flags}\nD0 north\n~\n~\n0-1 101;the shed\nS end\n$~\n"
    (yard,) = read(text, "1.wld").rooms
    assert (yard.name.strip(), yard.description.strip(), yard.exits["north"].to) == (expected, "Bare earth.", 101)


@pytest.mark.parametrize(
    ("name", "taken", "carried"),
    [
        ("um tijolo", "um tijolo", "um tijolo"),
        ("two bricks", "two bricks", "two bricks"),
        ("A brick", "the brick", "a brick"),
    ],
)
def test_a_name_gets_no_second_article(tmp_path, name, taken, carried):
    brick = f"{BRICK.format(name=name)}stone~\ntrash 0 A\n0 0 0 0 0\n1 10 5 P\n#0\n"
    (area := tmp_path / "a.are").write_text(f"{brick}{YARD}#RESETS\nO 0 101 1 100\nS\n")
    import_world("rom", area, tmp_path / "world")
    ada = EngineHarness(load_world(tmp_path / "world")).join("Ada")
    assert ada.types("take brick") == f"You take {taken}."
    assert f"You carry {carried}." in ada.types("inventory")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (YARD.replace("ROOMS", "ROOMDATA"), "#ROOMDATA sections"),
        (YARD.replace("0 0 0", "? ? ?"), r"a\.are:6: in #100: expected a number"),
        (f"{RAT}rodent~\nA 0 0 0\n{ROM_STATS}#0\n", "Read 0 rooms, 1 mobile, 0 objects"),
        ("", "empty files"),
    ],
)
def test_an_import_that_finds_nothing_says_what_it_skipped(tmp_path, text, said):
    (area := tmp_path / "a.are").write_text(text)
    with pytest.raises(WorldImportError, match=f"(?s)there are no rooms.*{said}"):
        import_world("rom", area, tmp_path / "world", skip_broken=True)
    assert not (tmp_path / "world").exists()
