"""YAML that does not say what its author meant gets a warning, or an error that shows the fix."""

import codecs

import pytest

from mud.content.cache import WorldFileCache
from mud.content.loader import check_world, load_world
from tests.support.engine_harness import EngineHarness

PIN = "items:\n  pin:\n    name: pin\n    "
IMP = "npcs:\n  imp:\n    name: imp\n    "
WAVE = "interactions:\n  wave:\n    do: {set: waved}\n    "
TELL = "interactions:\n  wave:\n    do:\n      - "

MISREADS = [
    (PIN + "description: The door of bay #3 is ajar.", 4, 'write "The door of bay #3 is ajar."'),
    (PIN + "description: 灯笼 é # 3 is ajar.", 4, "'# 3 is ajar.' is read as a comment"),
    (PIN + "description: #1 fan", 4, 'write "#1 fan"'),
    (PIN + "description: The door\n      of bay #3.", 5, 'write "The door of bay #3."'),
    (PIN + "description: The door of bay\n      #3 is ajar.", 5, "as a >- block"),
    (PIN + "also:\n      - It is tagged #urgent", 5, "'#urgent' is read as a comment"),
    (TELL + "tell: Go to bay #3.", 4, 'write "Go to bay #3."'),
    (PIN + "description: &c and so on", 4, 'write "&c and so on"'),
    (PIN + "value: 2.000", 4, "is read as 2; for thousands, write 2000"),
    (WAVE + "commands: wave, wave hand", 4, "write commands: [wave, wave hand]"),
    (WAVE + "commands: 挥手，招手", 4, "write commands: [挥手, 招手]"),
    (PIN + "aliases: tack; nail", 4, "write aliases: [tack, nail]"),
    (WAVE + "commands:\n      wave\n      salute", 5, "'wave salute' is read as one entry"),
    (WAVE + "commands:\n      - wave\n        - salute", 5, "line the dashes up"),
    (IMP + "topics: {rope, knot: It is frayed.}", 4, "'rope' has no value"),
    (IMP + "topics: {rope: Frayed, and wet.}", 4, "'and wet.' has no value"),
    (PIN + "also: [It is dark, and damp.]", 4, "'and damp.' is read as an entry of its own"),
    (WAVE + "commands:\n      - wave\n      - scan {item}", 6, "define it under 'verbs:'"),
    (WAVE + "commands: scan <thing>", 4, "define it under 'verbs:'"),
]


@pytest.mark.parametrize(
    "resave",
    [
        str.encode,
        lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-16"),
    ],
)
@pytest.mark.parametrize(("area", "line", "words"), MISREADS)
def test_a_misread_gets_one_warning_on_its_line(write_world, area, line, words, resave):
    report = check_world(write_world(resave(area)))
    (warning,) = report.warnings
    assert words in warning.message
    assert (warning.line, report.errors) == (line, [])


@pytest.mark.parametrize(
    "area",
    [
        PIN + 'description: "Bay #3." #4 next',
        PIN + "description: >-\n      Bay #3,\n      #4.",
        PIN + "description: Sharp. # Say more.\n    #3 to do",
        PIN + "description: C# and no#3, too",
        PIN + "value: 3 #cheap",
        PIN + "text: 2.000",
        PIN + "description: &sharp Sharp.\n    text: *sharp",
        PIN + "aliases: [tack, nail]\n    also: [It is dark., It is damp.]\n    text:",
        WAVE + 'commands: "say hello, sailor"',
        WAVE + "commands:\n      - say hello, sailor",
        IMP + "topics: {rope: , knot: Tight.}",
    ],
)
def test_what_is_read_as_meant_gets_none(write_world, area):
    report = check_world(write_world(area))
    assert report.errors + report.warnings == []


def test_world_yaml_is_watched_too_even_beside_errors_and_a_cache(write_world, tmp_path_factory):
    folder = write_world(PIN + "text: No #3", "format: 1\ntitle: Bay #9\nstart: hal\n")
    path = tmp_path_factory.mktemp("data") / "world.cache"
    for _start in range(2):
        cache = WorldFileCache(path)
        assert [warning.line for warning in check_world(folder, cache).warnings] == [2, 4]
        cache.write_cache()


def test_ids_with_commas_between_are_a_list(write_world):
    area = """
        items: {pin: {name: pin, value: 1}, cup: {name: cup, value: 1}}
        npcs:
          imp:
            name: imp
            shop:
              sells: pin, cup
        rooms:
          den:
            name: Den
            contents: pin,imp
    """
    world = load_world(write_world(area))
    assert world.npcs["imp"].shop.sells == ("pin", "cup")
    assert [placement.id for placement in world.rooms["den"].contents] == ["pin", "imp"]


@pytest.mark.parametrize(
    ("area", "fix"),
    [
        (IMP + "schedule: {8:00: hall}", "so write 8"),
        (IMP + "schedule:\n      20:30: hall", "so write 20"),
        (IMP + "schedule:\n      8 PM: hall", "so write 20"),
        (IMP + "schedule:\n      12am: hall", "so write 0"),
        (IMP + "respawn: 8:00", "write 8m if it is minutes, or 8h if hours"),
        (IMP + "respawn: 1:30", "write 1m30s if it is minutes, or 1h30m if hours"),
        (PIN + "text: It reads: keep out.", 'text: "It reads: keep out."'),
        (PIN + "text: It reads:", 'text: "It reads:"'),
        (PIN + 'text: "Stop," it says.', r'text: "\"Stop,\" it says."'),
        (PIN + "also:\n      - A sign reads: keep out.", '"A sign reads: keep out."'),
        (PIN + "aliases:\n      - log: day 3", '"log: day 3"'),
        (PIN + "container: {state:open}", "state: open"),
        (TELL + "tell: Warning: hot", '- tell: "Warning: hot"'),
        (TELL + "{tell: Warning: hot}", '- {tell: "Warning: hot"}'),
        (TELL + "announce: {text: Bell: ding, dong, in: hall}", '{text: "Bell: ding, dong", in: hall}'),
        (TELL + "tell: {player} waves.", '- tell: "{player} waves."'),
        (TELL + "tell: {player}", '"{player}"'),
        (WAVE + "commands: [wave, scan {item}]", 'commands: [wave, "scan {item}"]'),
    ],
)
def test_an_error_shows_the_fix(errors_in, area, fix):
    ((line, message),) = errors_in(area)
    assert message.endswith(fix)
    assert line == area.count("\n") + 1


def test_pasted_spaces_and_accents_answer_to_what_players_type(write_world):
    area = """
        items:
          cup: {name: cafe\u0301\xa0cup, in: hall}
        interactions:
          sip: {commands: sip\xa0cafe\u0301, do: {tell: Bitter.}}
    """
    ada = EngineHarness(load_world(write_world(area))).join("Ada")
    assert ada.does("take caf\xe9 cup, sip caf\xe9") == "Bitter."
    assert ada.holds("cup")
