"""Authors' timers and repeating triggers."""

import asyncio

import pytest

from mud.engine.lifecycle.absence import MOST_MISSED
from mud.engine.rules.character.health import health_of
from tests.support.engine_harness import EngineHarness
from tests.support.small_worlds import world_of, write_world

MINE = """
rooms:
  hall: {name: Hall, exits: {north: {to: shaft, door: gate}}}
  shaft: {name: Shaft}
  beacon: {name: Beacon}
doors:
  gate: {name: gate, state: open}
interactions:
  fuse: {commands: light fuse, do: {start_timer: {name: bang, after: 10s}}}
  dive: {commands: dive, do: {start_timer: {name: air, after: 10s}}}
  bar: {commands: bar gate, do: [{door: {id: gate, state: locked}}, {start_timer: {name: lift, after: 10s}}]}
  wind: {commands: wind clock, do: {start_timer: {name: tick, after: 1s}}}
triggers:
  bang: {event: {timer: bang}, do: {tell: The keg goes up.}}
  air: {event: {timer: air}, do: [{damage: 1}, {start_timer: {name: air, after: 10s}}]}
  lift: {event: {timer: lift}, do: [{door: {id: gate, state: open}}, {tell: The bar lifts.}]}
  tick:
    event: {timer: tick}
    do:
      - if: {when: {state: left}, then: {unset_state: left}, else: {set_state: left}}
      - tell: Tick.
      - start_timer: {name: tick, after: 1s}
  light:
    event: {every: {interval: 5s, in: beacon}}
    when: {not: {state: lit}}
    do: [{set_state: lit}, {announce: {text: It flares., in: beacon}}]
  douse:
    event: {every: {interval: 5s, in: beacon}}
    when: {state: lit}
    do: [{unset_state: lit}, {announce: {text: It dies., in: beacon}}]
  hum: {event: {every: {interval: 12s, in: beacon}}, do: {tell: It hums.}}
"""


@pytest.fixture
def mine(tmp_path):
    return EngineHarness(world_of(tmp_path, MINE))


def test_a_timer_waits_for_its_player_and_rings_once(mine):
    ada = mine.join("Ada")
    ada.does("light fuse")
    ada.logs_out()
    mine.wait(60)
    assert mine.engine.seconds_until_due() is None
    assert ada.logs_in().count("The keg goes up.") == 1
    ada.logs_out()
    assert "keg" not in ada.logs_in()


def test_nobody_drowns_while_away(mine):
    ada = mine.join("Ada")
    ada.does("dive")
    ada.logs_out()
    mine.wait(3600)
    ada.logs_in()
    assert health_of(ada.view, ada.view.actor) == 19


def test_a_timer_that_others_depend_on_rings_on_time_and_is_told_later(mine):
    ada, bo = mine.join("Ada"), mine.join("Bo")
    ada.does("bar gate")
    ada.logs_out()
    mine.wait(11)
    assert bo.types("north").startswith("Shaft")
    assert ada.logs_in().endswith("While you were away:\nThe bar lifts.")
    ada.logs_out()
    assert "away" not in ada.logs_in()


def test_only_the_last_missed_lines_are_kept(mine):
    ada = mine.join("Ada")
    ada.does("wind clock")
    ada.logs_out()
    mine.wait(100.5)
    assert ada.logs_in().count("Tick.") == MOST_MISSED


@pytest.mark.parametrize("restart", [False, True])
async def test_timers_outlast_a_dropped_link(serve, tmp_path, restart):
    server = await serve(world=write_world(tmp_path / "world", MINE))
    await (await server.join("Ada")).types("light fuse; bar gate")
    engine = server.game.engine
    server.drop_players()
    async with asyncio.timeout(20):
        while not engine.context.transient.link_dead:
            await asyncio.sleep(0.01)
    engine.clock.set(engine.clock.now() + 11)
    server.game.publish(*engine.run_due())
    if restart:
        await server.restart()
    ada = await server.join("Ada", "connect")
    heard = ada.arrival + await ada.types("look") + await ada.types("look")
    assert (heard.count("The bar lifts."), heard.count("The keg goes up.")) == (1, 1)


@pytest.mark.parametrize("others", [[], ["Bo"]])
def test_triggers_with_the_same_every_are_judged_together(mine, others):
    ada = mine.join("Ada", "beacon")
    for name in others:
        mine.join(name, "beacon")
    ada.reads()
    heard = []
    for _pulse in range(3):
        mine.wait(5.01)
        heard.append(ada.reads())
    assert heard == ["It flares.", "It dies.", "It hums.\nIt flares."]
