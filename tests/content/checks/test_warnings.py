import pytest

from mud.content.loader import check_world, starter_world_folder

SETTINGS = "format: 1\ntitle: Test\nstart: yard\n"
VAULT = """
rooms:
  yard: {name: Yard, exits: {north: {to: vault, door: gate}, south: hall}}
  vault: {name: Vault, exits: {south: {to: yard, door: gate}}}
doors:
  gate: {name: gate, state: locked, key: key}
"""
YARD = "rooms:\n  yard: {name: Yard, exits: {south: hall}}\n"


@pytest.fixture
def warnings_in(write_world):
    def warnings(area):
        report = check_world(write_world(area, SETTINGS))
        assert report.errors == []
        return [(warning.line, warning.message) for warning in report.warnings]

    return warnings


def test_the_starter_world_has_none():
    assert check_world(starter_world_folder()).warnings == []


def test_what_nothing_sets_is_named_where_it_is_needed(warnings_in):
    area = """
        rooms:
          yard: {name: Yard, exits: {south: hall}}
        quests:
          endless: {name: Endless}
        triggers:
          late:
            event: {timer: fuze}
            when:
              - flag: lit_fuze
              - not: {state: flooded}
              - fact: rumour
            do: [{set: lit_fuse}, {start_timer: {name: fuse, after: 5s}}]
    """
    assert warnings_in(area) == [
        (4, "no effect finishes the quest 'endless'"),
        (7, "no 'start_timer' effect starts the timer 'fuze'; did you mean 'fuse'?"),
        (9, "no 'set' effect sets the flag 'lit_fuze'; did you mean 'lit_fuse'?"),
        (10, "no 'set_state' effect sets the state 'flooded'"),
        (11, "neither world.yaml nor a 'fact' effect adds the fact 'rumour'"),
    ]


def test_an_island_gets_one_warning(warnings_in):
    island = "".join(f"  r{n}: {{name: Isle, exits: {{east: r{(n + 1) % 8}, up: yard}}}}\n" for n in range(8))
    beyond = "'r1', 'r2', 'r3', 'r4', 'r5' and 2 more"
    assert warnings_in(YARD + island) == [
        (3, f"no way leads from the start to the room 'r0' (nor, beyond it, {beyond})")
    ]


@pytest.mark.parametrize(
    ("more", "reason"),
    [
        ("items: {key: {name: key}}", "'key', which is nowhere"),
        ("items: {key: {name: key, in: vault}}", "'key', which needs the room 'vault', which is out of reach"),
        ("items: {key: {name: key, in: yard, hidden: true}}", "'key', which is hidden"),
        ("items: {key: {name: key, in: yard, fixed: true}}", "'key', which is fixed in place"),
        ("items: {key: {name: key, in: imp}}\nnpcs: {imp: {name: imp, in: yard}}", "what 'imp' holds"),
        (
            "items: {key: {name: key, in: box}, box: {name: box, in: yard, container: {state: locked, key: key}}}",
            "round in a circle",
        ),
        (
            "items: {key: {name: key}}\ninteractions: {dig: {when: {holding: key}, do: {move: {item: key, to: here}}}}",
            "round in a circle",
        ),
    ],
)
def test_a_key_that_cannot_be_had_is_explained(warnings_in, more, reason):
    found = dict(warnings_in(VAULT + more))
    assert found[3].startswith("nobody can reach the room 'vault': the way in needs 'gate' to be unlocked")
    assert found[5].startswith("'gate' is locked, and its key cannot be had")
    assert reason in found[5]


@pytest.mark.parametrize(
    "more",
    [
        "items: {key: {name: key, in: hall}}",
        "items: {key: {name: key, in: box}, box: {name: box, in: hall, fixed: true, container: {state: closed}}}",
        "items: {key: {name: key, in: imp}}\nnpcs: {imp: {name: imp, in: yard, hp: 3}}",
        "items: {key: {name: key, value: 1}}\nnpcs: {imp: {name: imp, in: yard, shop: {sells: key}}}",
        "items: {key: {name: key, in: imp}}\nnpcs: {imp: {name: imp, in: yard}}\n"
        "interactions: {shoo: {do: {send: {npc: imp, to: nowhere}}}}",
        "items: {key: {name: key, in: yard, hidden: true}}\ntriggers: {t: {event: {say: abra}, do: {show: key}}}",
        "items: {key: {name: key, hidden: true}}\n"
        "npcs: {imp: {name: imp, in: hall, topics: {key: {text: Here., do: {create: {item: key, to: here}}}}}}",
        "items: {key: {name: key}}\nobstacles: {o: {means: pick it, success: {door: {id: gate, state: open}}}}",
        "items: {key: {name: key}}\ninteractions:\n  fish:\n    when: {any: [{holding: key}, {in: hall}]}\n"
        "    do: {check: {stat: wits, difficulty: 9, failure: {move: {item: key, to: player}}}}",
    ],
)
def test_any_way_through_a_lock_is_enough(warnings_in, more):
    assert warnings_in(VAULT + more) == []


def test_a_key_that_a_room_places_can_be_had(warnings_in):
    area = VAULT.replace("name: Yard,", "name: Yard, contents: {id: imp, contents: key},")
    assert warnings_in(area + "items: {key: {name: key}}\nnpcs: {imp: {name: imp, hp: 1}}") == []


def test_a_lock_with_no_key_at_all(warnings_in):
    area = YARD + "items:\n  box: {name: box, in: yard, container: {state: locked}}"
    assert warnings_in(area) == [(4, "'box' is locked, but has no 'key', and no effect unlocks it")]


def test_a_quest_that_cannot_be_finished_names_the_missing_link(warnings_in):
    area = f"""{YARD}quests:
  errand: {{name: Errand}}
items:
  coin: {{name: coin}}
interactions:
  pay: {{when: {{holding: coin}}, do: {{set: paid}}}}
  leave: {{when: {{flag: paid}}, do: {{quest: {{id: errand, is: done}}}}}}
"""
    lack = "the flag 'paid', which needs 'coin', which is nowhere, and which no effect brings in"
    assert warnings_in(area) == [(4, f"the quest 'errand' cannot be finished: that needs {lack}")]
