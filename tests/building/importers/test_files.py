"""Files as thirty years of editors and accidents have left them."""

import codecs
import contextlib
import random

import pytest

from mud.building.importers.report import WorldImportError
from mud.building.importers.text import paragraphs, without_circle_colours, without_rom_colours
from tests.support.command import mud

SAVINGS = {
    "CR LF": lambda data: data.replace(b"\n", b"\r\n"),
    "LF CR": lambda data: data.replace(b"\n", b"\n\r"),
    "CR": lambda data: data.replace(b"\n", b"\r"),
    "BOM": lambda data: codecs.BOM_UTF8 + data,
    "trailing spaces": lambda data: data.replace(b"\n", b"  \n"),
    "no last line break": bytes.rstrip,
    "DOS end of file": lambda data: data + b"\x1a",
}


@pytest.mark.parametrize("saving", SAVINGS)
def test_however_it_was_saved_it_is_the_same_world(either, saving):
    plain = either.imported(), either.report
    either.rewrite(SAVINGS[saving])
    assert (either.imported(), either.report) == plain


async def test_text_that_is_not_utf8_needs_its_encoding_named(rom):
    rom.edit("mill.are", "The Yard", "La Cour Pavée", encoding="latin-1")
    status, said = await mud("import", "rom", rom.source, rom.destination)
    assert status == 1 and "--encoding latin-1" in said
    assert f"{rom.where('mill.are', 'La Cour')}: this is not UTF-8" in said
    assert not rom.destination.exists()
    assert (await mud("import", "rom", rom.source, rom.destination, encoding="latin-1"))[0] == 0
    assert "name: La Cour Pavée" in (rom.destination / "areas/mill.yaml").read_text(encoding="utf-8")


def test_a_big5_character_whose_second_byte_is_a_tilde(rom):
    assert "才".encode("big5").endswith(b"~")
    world = rom.edit("mill.are", "The Yard", "天才的院子", encoding="big5").imported(encoding="big5")
    assert world.rooms["room_3002"].name == "天才的院子"


def test_colours_and_escapes_do_not_reach_the_world(circle, rom):
    circle.edit("wld/30.wld", "The Reed Bed", "@GThe \x1b[1;32mReed\x07 &yBed@n")
    rom.edit("mill.are", "The Yard", "{GThe \x1b[1;32mYard{x")
    assert circle.imported().rooms["room_3003"].name == "The Reed Bed"
    assert rom.imported().rooms["room_3002"].name == "The Yard"


@pytest.mark.parametrize("clean", [without_circle_colours, without_rom_colours])
@pytest.mark.parametrize("text", ["ada@reed.example", "rock&roll", "D&D", "bread & ale", "{5 10} `bread'", "2 @ 5"])
def test_what_only_looks_like_a_colour_stays(clean, text):
    assert clean(text) == text


def test_a_doubled_mark_stands_for_itself():
    assert (without_circle_colours("@[f123]a@@b"), without_rom_colours("{{r")) == ("a@b", "{r")


def test_a_map_keeps_its_lines():
    drawing = "+---+---+\n| A   B |\n+---+---+"
    assert paragraphs(f"Somebody has scratched a plan of the\nmill here:\n\n{drawing}\n") == (
        f"Somebody has scratched a plan of the mill here:\n{drawing}"
    )


@pytest.mark.parametrize("name", ["null", "no", "007", "a: b #c", "[x]", "*", "'"])
def test_a_name_that_means_something_in_yaml(circle, name):
    assert circle.edit("wld/30.wld", "The Reed Bed", name).imported().rooms["room_3003"].name == name


async def test_broken_records_are_all_named_and_can_be_skipped(circle):
    circle.edit("wld/30.wld", "30 9 0 0 0 0", "30 nine").edit("obj/30.obj", "4 0 0 0", "four 0 0 0")
    status, said = await mud("import", "circle", circle.source, circle.destination)
    assert status == 1 and not circle.destination.exists()
    assert f"{circle.where('wld/30.wld', 'nine')}: in #3004: expected 3 values, not '30 nine'" in said
    assert f"{circle.where('obj/30.obj', 'four')}: in #3012: expected a number, not 'four'" in said
    status, said = await mud("import", "circle", circle.source, circle.destination, "--skip-broken")
    assert status == 0 and "7 rooms" in said and "records that cannot be read, skipped: 2" in said


def test_an_empty_file_is_warned_of(rom):
    (rom.source / "weir.are").write_text("")
    rom.imported()
    assert rom.warnings("empty") == ["weir.are: was it cut short?"]


def test_a_flourish_does_not_break_a_paragraph():
    assert paragraphs("It creaks --- and creaks, as it has done for years and\nyears.") == (
        "It creaks --- and creaks, as it has done for years and years."
    )


def test_a_file_that_is_cut_short(rom):
    path = rom.source / "mill.are"
    path.write_text(path.read_text().partition("slow weight")[0])
    with pytest.raises(WorldImportError, match=r"mill\.are:\d+: in #3001: .*cut short"):
        rom.imported()


async def test_the_wrong_folders_are_refused_and_left_alone(circle, rom):
    for words, reason in [
        (("circle", rom.source, rom.destination), "has no wld folder"),
        (("rom", circle.source, rom.destination), "has no area.lst"),
        (("rom", rom.source / "absent", rom.destination), "there is no"),
        (("rom", rom.source, circle.source), "is in use"),
        (("rom", rom.source, rom.source / "area.lst" / "new"), "Not a directory"),
    ]:
        status, said = await mud("import", *words)
        assert status == 1 and reason in said
    assert not rom.destination.exists() and not (circle.source / "world.yaml").exists()


def test_whatever_is_damaged_the_result_is_a_sound_world_or_a_refusal(either):
    dice = random.Random(1)
    files = {path: path.read_text() for path in sorted(either.source.rglob("*.*"))}
    oddities = ["", "~", "-1", "0", "9" * 19, "#3001", "$", "S", "3001", "3013", "x" * 300, "\n", "é", "'", "|"]
    sound = 0
    for _attempt in range(60):
        path = dice.choice(list(files))
        words = files[path].replace("\n", " \n ").split(" ")
        for _damage in range(3):
            words[dice.randrange(len(words))] = dice.choice(oddities)
        path.write_text(" ".join(words).replace(" \n ", "\n"))
        with contextlib.suppress(WorldImportError):
            sound += bool(either.imported(skip_broken=True).rooms)
        path.write_text(files[path])
    assert sound > 40
