"""What `mud check` says of counters, verbs, stats, origins and placeholders."""

import pytest

from mud.content.loader import check_world
from tests.support import station
from tests.support.small_worlds import write_world as write

BASE = "format: 1\ntitle: Test\nstart: hall\n"
COUNTER = BASE + "counters: {oxygen: {min: 0, max: 9}}\n"


def test_the_station_is_sound(tmp_path):
    report = check_world(write(tmp_path, station.AREA.replace("{Not this}", ""), settings=station.SETTINGS))
    assert (report.errors, report.warnings) == ([], [])


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("counters: {air: {start: 5, max: 3}}", "not between 'min' and 'max'"),
        ("counters: {item: {start: 1}}", "cannot be a counter's id"),
        ("without: [recal]", "did you mean 'recall'?"),
        ("without: recall, attack", "not the name of a built-in verb"),
        ("stats: [grit, Grit]", "listed twice"),
        ("stats: grit, tech", "list several as [grit, tech]"),
        ("stats: []", "needs at least one entry"),
        ("stat_roles: {might: grit}", "'might' is one of the stats"),
        ("character: {stats: {grit: 1}}", "'grit' is not one of might, agility, wits, charm"),
        ("currency: {one: credit}", "needs 'many'"),
        ("origins: {a: {name: A, do: [{goto: attic}]}}", "there is no room 'attic'"),
        ('origins: {a: {name: A, do: [{show: "{item}"}]}}', "only a verb with slots"),
    ],
)
def test_a_mistake_in_the_settings_is_named_at_its_line(errors_in, setting, message):
    ((line, said),) = errors_in("", f"{BASE}{setting}\n")
    assert (line, message in said) == (4, True), said


@pytest.mark.parametrize(
    ("area", "message"),
    [
        ("interactions: {a: {do: {counter: {id: oxygn, by: 1}}}}", "no counter 'oxygn'; did you mean 'oxygen'?"),
        ("interactions: {a: {do: {counter: {id: oxygen}}}}", "either 'by' or 'to'"),
        ("interactions: {a: {do: {counter: {id: oxygen, by: 1.5}}}}", "neither a whole number nor dice"),
        ("interactions: {a: {when: {counter: {id: oxygen}}, do: []}}", "needs 'at_least' or 'at_most'"),
        ("interactions: {a: {when: {origin: pilot}, do: []}}", "declare it under 'origins' in world.yaml"),
        ("interactions: {a: {when: {text: x}, do: []}}", "only a verb with slots"),
        ('verbs: {a: {commands: "scan {object}"}}', "{object} is not a slot"),
        ("verbs: {a: {commands: scan <item>}}", "write a slot like {item}"),
        ('verbs: {a: {commands: "tie {item} to {item}"}}', "one slot twice"),
        ('verbs: {a: {commands: "{text}"}}', "needs a word"),
        ('verbs: {a: {commands: "say {text}", do: {hide: "{npc}"}}}', "no such slot"),
        ("triggers: {a: {event: {verb: scan}, do: []}}", "there is no verb 'scan'"),
        ("triggers: {a: {event: {timer: t}, instead: true, do: []}}", "has no verb"),
    ],
)
def test_a_mistake_in_a_rule_is_named(errors_in, area, message):
    ((_line, said),) = errors_in(area, COUNTER)
    assert message in said


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{oxygn}", "did you mean '{oxygen}'?"),
        ("{{player}}", "did you mean '{player}'?"),
        ("{ oxygen }", "did you mean '{oxygen}'?"),
        ("Hi {player, sit.", "did you mean '{player}'?"),
        ("{item}", "only a verb with that slot"),
        ("{morale}", "counters of world.yaml"),
        ("{player} has {oxygen}. {Player} sees {x}, {1} and { two words }.", None),
    ],
)
def test_braces_that_look_like_a_slip_get_a_warning(write_world, text, message):
    warnings = check_world(write_world(f'items:\n  a:\n    name: a\n    text: "{text}"', COUNTER)).warnings
    assert [(each.line, message in each.message) for each in warnings] == ([(4, True)] if message else [])


def test_warnings_cover_the_settings_names_and_bounds(write_world):
    area = """
    items: {a: {name: "{player}'s hat"}}
    triggers: {b: {event: {counter: {id: oxygen, at_least: 10}}, do: []}}
    """
    warnings = check_world(write_world(area, COUNTER + 'intro: "Hi {playr}"')).warnings
    assert [(each.line, each.message.partition("; ")[2] or each.message) for each in warnings] == [
        (1, "nothing is filled in here"),
        (2, "the counter 'oxygen' never has such a value, since its 'min' or 'max' stops it"),
        (5, "did you mean '{player}'?"),
    ]
