"""Several players type at random. Whatever they do, things and coins are accounted for."""

from collections import Counter
from random import Random

import pytest

from mud.content.loader import load_world, starter_world_folder
from mud.content.values import NOWHERE
from mud.engine.core.keys import PLACE, is_character
from mud.engine.options import options
from mud.engine.rules.items.belongings import coins_of
from tests.support.engine_harness import EngineHarness

LINES = 500
ODD_WORDS = (
    "all",
    "it",
    "them",
    "2.key",
    "3",
    "5 coins",
    "me",
    "and",
    "then",
    ",",
    "{x}",
    "北",
    "except",
    "Bo",
    "-1 coins",
)
# The events that state a change of coins, with the amount as their words.
COIN_EVENTS = ("coins", "buy", "sell", "bribe")


def random_line(dice, view):
    if dice.random() < 0.6:
        option = dice.choice(options(view))
        return dice.choice(option.phrasings) if option.verb == "interact" and option.phrasings else option.command
    words = [*ODD_WORDS, *view.here.exits, *(thing.name for thing in view.reach())]
    verb = dice.choice(list(view.context.grammar.verbs.values()))
    parts = dice.choice(verb.phrasings).split()
    return " ".join(dice.choice(words if "{" in part else part.rstrip("?").split("|")) for part in parts)


def assert_each_thing_is_in_one_place(engine):
    view = engine.view("")
    placed = (subject for (kind, subject, _), _value in engine.state.items() if kind == PLACE.name)
    things = {*view.layout.homes, *placed}
    shared = {thing for thing in things if "@" not in thing and view.place_of(thing) != NOWHERE}
    places = (*engine.world.rooms, *filter(is_character, things))
    assert Counter(thing.id for place in places for thing in view.everything_in(place)) == Counter(shared)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", ["fairground", "saltmarsh", "starter"])
def test_random_play(worlds, caplog, name, seed):
    dice, town = Random(seed), EngineHarness(worlds.get(name) or load_world(starter_world_folder()), seed)
    players = [town.join(player, coins=30) for player in ("Ada", "Bo", "Cy")]
    engine, stated = town.engine, 0

    def all_coins():
        return sum(coins_of(player.view, player.id) for player in players)

    at_first = all_coins()
    for count in range(LINES):
        player = dice.choice(players)
        if dice.random() < 0.03:
            players[0].appears_in(dice.choice(players[1:]).room)
        reply = engine.play(player.id, random_line(dice, player.view))
        outcomes = reply.outcomes + (engine.fall_back(player.id, reply.handoff) if reply.handoff else [])
        assert player.heard_in(outcomes), "Every line gets an answer."
        town.seconds += dice.choice((0, 1, 3, 60))
        outcomes += engine.run_due()
        town.publish(outcomes)
        events = (event for outcome in outcomes for event in outcome.events if event.verb in COIN_EVENTS)
        stated += sum(int(event.words or 0) for event in events if not is_character(event.other or ""))
        assert all_coins() == at_first + stated
        if count % 10 == 0:
            assert_each_thing_is_in_one_place(engine)
        town.assert_nothing_is_stale()
    assert not caplog.records
