import os

import pytest
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from mud.content.loader import MOST_AREA_FILES, check_world, load_world
from mud.content.problems import WorldError
from mud.content.yaml_source import LARGEST_FILE

PLACING = """
items: {box: {name: box, container: {}}, pin: {name: pin}, own: {name: own, personal: true}}
npcs: {imp: {name: imp}}
rooms:
  den:
    name: Den
    dark: true
    contents: """

MISTAKES = [
    ("rooms:\n  den:\n    nmae: Den", 3, "unknown key 'nmae'; did you mean 'name'?"),
    ("room:\n  den: {name: Den}", 1, "did you mean 'rooms'?"),
    ("rooms:\n  den:\n    dark: true", 2, "'den' needs 'name'"),
    ("rooms:\n  den:\n    name: Den\n    exits:\n      n: hlal", 5, "there is no room 'hlal'; did you mean 'hall'?"),
    ("rooms:\n  den:\n    name: Den\n    name: Lair", 4, "duplicate key 'name'; the first is on line 3"),
    ("rooms:\n  den:\n    name: Den\n    exits:\n      n: hall\n      North: den", 6, "the same as 'n'"),
    ("rooms:\n  den:\n\tname: Den", 3, "a tab is used for indentation"),
    ("rooms:\n  den:\n    name:\xa0Den\n    dark: true", 3, "a no-break or wide space"),
    ("rooms:\n  den:\n    name: Den: a lair", 3, "quote text that has ': '"),
    ("rooms:\n  den: {name: Den, description: Dark, and damp}", 2, "quote text that has a comma"),
    ("rooms:\n  den: [unclosed\n", 2, "not valid YAML"),
    ("rooms:\n  den: Den", 2, "'den' needs keys and values"),
    ("rooms:\n  den:\n    name: Den\n    dark: very", 4, "'dark' should be true or false, not 'very'"),
    ("rooms:\n  my den: {name: Den}", 2, "'my den' is not an id"),
    ("rooms:\n  player: {name: Den}", 2, "cannot be an id"),
    ("rooms: {}\n---\nitems: {}", 2, "one document"),
    ("```yaml\nrooms:", 1, "not valid YAML at '```yaml'"),
    ("items:\n  pin: {name: pin, in: ｈａｌｌ}", 2, "did you mean 'hall'?"),
    ("- rooms", 1, "the file needs keys and values"),
    ("rooms: !!python/object/apply:os.getcwd []", 1, "means nothing here"),
    ("rooms:\n  den:\n    name: *Den", 3, "repeats no &Den"),
    ("items:\n  hall: {name: hall}", 2, "duplicate id 'hall'; it is already the room at"),
    ("doors:\n  gate: {name: gate, key: hall}", 2, "there is no item 'hall' (that is the id of the room)"),
    ("doors:\n  gate:\n    name: gate\n    state: lokced", 4, "did you mean 'locked'?"),
    ("items:\n  axe:\n    name: axe\n    damage: lots", 4, "'lots' is not dice"),
    ("items:\n  axe:\n    name: axe\n    respawn: 10", 4, "'10' is not a duration"),
    ("items:\n  axe:\n    name: axe\n    count: 101", 4, "'count' should be less than or equal to 100"),
    ("items:\n  axe: {name: axe}\n  pin:\n    name: pin\n    in: axe", 5, "which is no container"),
    ("items:\n  a: {name: a, in: b, container: {}}\n  b: {name: b, in: a, container: {}}", 2, "a in b in a"),
    ("npcs:\n  imp: {name: imp, personal: true}\nitems:\n  pin: {name: pin, in: imp}", 4, "which is personal"),
    ("npcs:\n  imp:\n    name: imp\n    personal: true\n    wanders: {}", 5, "cannot have 'wanders'"),
    ("npcs:\n  imp:\n    name: imp\n    personal: true\n    schedule: {6: hall}", 5, "cannot have 'schedule'"),
    ("items:\n  pin: {name: pin}\nnpcs:\n  imp: {name: imp, shop: {sells: [pin]}}", 4, "has no 'value'"),
    ("interactions:\n  go:\n    do:\n      - tell: Hi.\n        set: met", 4, "exactly one key"),
    ("interactions:\n  go:\n    do:\n      - set: met\n      - tell:", 5, "needs a key with a value"),
    ("interactions:\n  go:\n    do:\n      - if:\n          when: [{not: {holding: x}}]", 5, "there is no item 'x'"),
    ("items:\n  a: {name: a}\ninteractions:\n  go:\n    do:\n      - move: {item: a, to: a}", 6, "no container"),
    ("rooms:\n  den:\n    name: Den\n    contents:\n      - hall", 5, "there is no item or NPC 'hall'"),
    (PLACING + "[{id: box, contents: [imp]}]", 7, "can only be in a room"),
    (PLACING + "[{id: pin, contents: [box]}]", 7, "which is no container"),
    (PLACING + "[own]", 7, "is personal"),
    (PLACING + "[{id: pin, equipped: true}]", 7, "no NPC has it"),
    (PLACING + "[{id: box, count: 40, contents: [{id: pin, count: 40}]}]", 7, "over 1,000 things"),
    (PLACING + "{id: box, contents: " * 7 + "pin" + "}" * 7, 7, "over 7 things inside one another"),
    (b"rooms:\n  den:\n    name: Caf\xe9 Noir\n", 3, "save the file as UTF-8"),
]


@pytest.mark.parametrize(("area", "line", "words"), MISTAKES)
def test_a_mistake_gives_one_error_on_its_line(errors_in, area, line, words):
    ((found_line, message),) = errors_in(area)
    assert words in message
    assert found_line == line


def test_every_problem_is_listed_at_once(write_world):
    area = """
        items:
          axe: {name: axe, fixd: true}
          pin: {name: pin, in: axe, count: many}
          cup: {name: cup, in: hal}
    """
    folder = write_world(area, "format: 1\ntitle: Test\nstart: hell\n")
    with pytest.raises(WorldError) as raised:
        load_world(folder)
    places = [line.split(": ")[0].removeprefix(f"{folder}/") for line in str(raised.value).splitlines()]
    assert places == ["areas/more.yaml:2", "areas/more.yaml:3", "areas/more.yaml:4", "world.yaml:3"]


def test_an_unreadable_file_does_not_break_every_reference_to_it(errors_in):
    assert len(errors_in("rooms:\n  den: {name: Den", "format: 1\ntitle: Test\nstart: den\n")) == 1


def test_an_unreadable_file_does_not_hide_other_files_mistakes(errors_in):
    errors = errors_in("rooms:\n  den: {name: Den", "format: 1\ntitle: Test\nstart: hlal\n")
    assert errors[1:] == [(3, "there is no room 'hlal'; did you mean 'hall'?")]


def test_a_later_format_asks_for_a_later_release(errors_in):
    ((line, message),) = errors_in("", "format: 2\ntitle: Test\nstart: hall\n")
    assert line == 1
    assert "needs a newer Hearthwick" in message


def test_what_is_not_a_world_says_so(tmp_path):
    assert "this file is missing" in check_world(tmp_path).errors[0].message
    assert "is not a folder" in check_world(tmp_path / "absent").errors[0].message


def test_a_pipe_is_not_waited_on(write_world):
    folder = write_world()
    os.mkfifo(folder / "areas/pipe.yaml")
    assert [error.message for error in check_world(folder).errors] == ["this is not an ordinary file"]


def _aliases(levels, each):
    return "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * each}]\n" for n in range(levels))


@pytest.mark.parametrize(
    ("area", "words"),
    [
        pytest.param("rooms: " + "[" * 70 + "]" * 70, "nested more than 64 deep", id="brackets"),
        pytest.param("rooms: " + "[" * 200_000, "nest", id="endless brackets"),
        pytest.param(_aliases(levels=100, each=1), "nested more than 64 deep", id="chained aliases"),
        pytest.param(_aliases(levels=12, each=9), "aliases repeat more than", id="multiplying aliases"),
        pytest.param(f"a: &a {'x' * 100_000}\nb: [{'*a, ' * 200}]", "aliases repeat more than", id="long text"),
        pytest.param("rooms: &self {den: *self}", "repeats no &self", id="alias of itself"),
        pytest.param(b"#" * (LARGEST_FILE + 1), "over 8 MiB", id="size"),
    ],
)
def test_limits_are_refused_by_name(errors_in, area, words):
    ((_line, message),) = errors_in(area)
    assert words in message


def test_too_many_files_are_refused(write_world):
    folder = write_world()
    for number in range(MOST_AREA_FILES):
        (folder / f"areas/{number}.yaml").touch()
    assert [error.message for error in check_world(folder).errors] == ["there are over 5000 area files"]


KINDS = st.sampled_from(["rooms", "items", "npcs", "interactions", "triggers", "facts"])
WORDS = st.sampled_from(
    [
        "name",
        "in",
        "exits",
        "do",
        "when",
        "not",
        "if",
        "to",
        "item",
        "move",
        "hall",
        "state",
        "container",
        "topics",
        "event",
        "3",
        "open",
    ]
)
VALUES = st.recursive(
    st.none() | WORDS, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(WORDS, inner, max_size=3)
)


@settings(derandomize=True, max_examples=200, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.dictionaries(KINDS, st.dictionaries(WORDS, VALUES, max_size=2) | VALUES, max_size=3))
def test_any_shape_gives_a_world_or_errors_on_real_lines(write_world, area):
    text = yaml.safe_dump(area)
    report = check_world(write_world(text))
    assert (report.world is None) == bool(report.errors)
    assert all(1 <= problem.line <= text.count("\n") for problem in report.errors + report.warnings)
