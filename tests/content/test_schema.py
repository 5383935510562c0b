from pathlib import Path

import pytest
import yaml
from jsonschema import Draft7Validator

from mud.content.loader import area_paths, starter_world_folder
from mud.content.schema import schema_of

AREA, WORLD = (Draft7Validator(schema_of(kind)) for kind in ("area", "world"))


@pytest.mark.parametrize("folder", [starter_world_folder(), Path(__file__).parents[1] / "worlds/saltmarsh"])
def test_real_worlds_fit(folder):
    Draft7Validator.check_schema(AREA.schema)
    WORLD.validate(yaml.safe_load((folder / "world.yaml").read_bytes()))
    for path in area_paths(folder):
        AREA.validate(yaml.load(path.read_bytes(), yaml.CSafeLoader))


@pytest.mark.parametrize(
    ("area", "is_sound"),
    [
        ("", True),
        ("rooms:\nitems: {pin: {name: 1066, aliases: no, in: , damage: 3, count: '2', fixed: 'Yes'}}", True),
        ("doors: {gate: {name: gate, state: LOCKED, reset: 10m}}", True),
        ("rooms: {den: {name: Den, exits: {n: hall, s: {to: hall}}, also: Damp.}}", True),
        ("interactions: {wave: {when: {not: {flag: x}}, do: {set: x}}}", True),
        ("npcs: {imp: {name: imp, stats: {Might: 1}, schedule: {'6': hall}}}", True),
        ("rooms: {den: {nmae: Den}}", False),
        ("rooms: {den: {name: Den, dark: very}}", False),
        ("doors: {gate: {name: gate, state: ajar}}", False),
        ("items: {pin: {name: pin, count: 101}}", False),
        ("npcs: {imp: {name: imp, stats: {wits: 1000}}}", False),
        ("interactions: {wave: {do: [{set: x, tell: Hi.}]}}", False),
        ("interactions: {wave: {do: [{}]}}", False),
    ],
)
def test_it_agrees_with_the_loader(errors_in, area, is_sound):
    assert AREA.is_valid(yaml.safe_load(area)) == is_sound
    assert (errors_in(area) == []) == is_sound
