import pytest

from tests.support.engine_harness import EngineHarness
from tests.support.small_worlds import world_of

GAOL = """
rooms:
  hall: {name: Hall}
  yard: {name: Yard, exits: {south: {to: hall, door: gate}}}
  cell: {name: Cell, exits: {south: {to: yard, door: bars}}}
  ledge: {name: Ledge, exits: {down: {to: yard, when: {holding: key}}}}
  pit: {name: Pit}
  shrine: {name: Shrine, no_recall: true, exits: {out: hall}}
doors:
  gate: {name: gate}
  bars: {name: bars, state: locked, key: key}
items:
  key: {name: key}
interactions:
  find: {commands: find key, do: {move: {item: key, to: player}}}
"""
NO_WAY = "You cannot recall, since no way back is open to you."


@pytest.mark.parametrize(
    ("room", "without_key", "with_key"),
    [
        ("yard", "Hall", "Hall"),
        ("cell", NO_WAY, "Hall"),
        ("ledge", NO_WAY, "Hall"),
        ("pit", NO_WAY, NO_WAY),
        ("shrine", "You cannot recall from here.", "You cannot recall from here."),
    ],
)
def test_recall_goes_only_where_one_could_walk(tmp_path, room, without_key, with_key):
    gaol = EngineHarness(world_of(tmp_path, GAOL))
    ada, bo = gaol.join("Ada", room), gaol.join("Bo", room)
    bo.does("find key")
    assert ada.types("recall").splitlines()[0] == without_key
    assert bo.types("recall").splitlines()[0] == with_key
