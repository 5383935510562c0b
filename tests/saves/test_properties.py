"""Several players take, give, buy, fight, save, load and undo in any order."""

import asyncio
import shutil
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from mud.engine.core.keys import AMOUNTS, COINS, PLACE, amount_of, definition_of, owner_of
from mud.engine.rules.travel import can_pass, route
from tests.support.saves_harness import SavesHarness

NAMES = ("Ada", "Bo", "Cy")
THINGS = ("key", "pebble", "bag", "box", "gem", "fang", "sword", "ribbon", "bun")
UNIQUE = ("key", "pebble", "bag", "box", "gem", "fang")

things = st.sampled_from(THINGS)
slots = st.sampled_from(["a", "b", "autosave"])
lines = st.one_of(
    things.map("take {}".format),
    things.map("drop {}".format),
    st.builds("take {0}; give {0} to {1}".format, things, st.sampled_from(NAMES)),
    st.builds("give {} to {}".format, st.sampled_from([*THINGS, "3 coins", "20 coins"]), st.sampled_from(NAMES)),
    st.builds("take {0}; put {0} in {1}".format, things, st.sampled_from(["bag", "box"])),
    st.sampled_from(["buy sword", "buy ribbon", "take bun; eat bun", "take all", "drop all", "wield sword"]),
    st.sampled_from(["claim prize", "make a wish", "give 20 coins to Bo", "give 20 coins to Ada"]),
    st.sampled_from(["north", "south", "east", "west", "north; attack rat", "attack rat", "flee"]),
    st.sampled_from(["take key; unlock gate; open gate", "close gate; lock gate", "north; lower ladder", "down"]),
)

# Each of these leaves a trace, by which the coins that it made or took can be counted.
PRIZE_AND_WISH = """interactions:
  prize: {commands: [claim prize], when: [{not: {flag: won}}], do: [{set: won}, {coins: 15}]}
  wish: {commands: [make a wish], when: [{not: {flag: wished}}], do: [{set: wished}, {coins: -7}]}
"""


class SharedWorldMachine(RuleBasedStateMachine):
    """Two games are played alike, and only one's journal is ever compacted, which must make no difference."""

    def __init__(self, names):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.loop = asyncio.Runner()
        self.games = self.game, self.compacted = [
            SavesHarness(None, self.folder / name) for name in ("plain", "compacted")
        ]
        self.names = names
        self.saved = {}
        self.each(self.seat_everyone)
        self.prices = {name: self.game.engine.world.items[name].value for name in ("sword", "ribbon")}

    async def seat_everyone(self, game):
        # Losing a fight costs coins, which would be a leak of the rules' own making.
        game.edit("world.yaml", "{coins: 30}", "{coins: 30, hp: 1000}")
        game.edit("areas/fair.yaml", "interactions:\n", PRIZE_AND_WISH)
        await game.start()
        for name in self.names:
            await game.join(name)

    def teardown(self):
        self.each(SavesHarness.stop)
        self.loop.close()
        shutil.rmtree(self.folder)

    def each(self, play):
        async def run(game):
            result = play(game)
            return await result if asyncio.iscoroutine(result) else result

        return [self.loop.run(run(game)) for game in self.games]

    def name(self, who):
        return self.names[who % len(self.names)]

    def moment(self):
        return self.game.state(), round(self.game.engine.clock.now(), 3)

    def others(self, name):
        state = self.game.state()
        return {
            player.name: (
                sorted(thing.id for thing in player.view.everything_in(player.id)),
                {
                    key: value
                    for key, value in state.items()
                    if owner_of(key[1]) == player.id and key[0] not in FIGHTING
                },
            )
            for player in self.game.players.values()
            if player.name != name
        }

    def stranded(self):
        players = self.game.players.values()
        return {
            player.name
            for player in players
            if route(player.view, player.room, "green", partial(can_pass, player.view)) is None
        }

    def rewind(self, name, how):
        others, stranded = self.others(name), self.stranded()
        told, _ = self.each(lambda game: how(game.players[name]))
        assert self.others(name) == others
        assert self.stranded() - {name} <= stranded
        return told

    @rule(turns=st.lists(st.tuples(st.integers(0, 2), lines), min_size=1, max_size=6))
    def play(self, turns):
        self.each(lambda game: [game.players[self.name(who)].types(line) for who, line in turns])

    @rule(seconds=st.sampled_from([4, 20, 130]))
    def wait(self, seconds):
        self.each(lambda game: game.wait(seconds))

    @rule(who=st.integers(0, 2), slot=slots.filter(lambda slot: slot != "autosave"))
    def save(self, who, slot):
        self.each(lambda game: game.players[self.name(who)].save(slot))
        self.saved[self.name(who), slot] = self.moment()

    @rule(who=st.integers(0, 2), slot=slots)
    def load(self, who, slot):
        name, before = self.name(who), self.moment()
        told = self.rewind(name, lambda player: player.load(slot))
        assert told.startswith("Loaded") == ((name, slot) in self.saved)
        if (name, slot) in self.saved:
            if len(self.names) == 1:
                assert self.moment() == self.saved[name, slot]
            self.saved[name, "autosave"] = before

    @rule(who=st.integers(0, 2))
    def undo(self, who):
        self.rewind(self.name(who), lambda player: player.undo())

    @rule()
    def collect_garbage(self):
        self.loop.run(self.compacted.collect_garbage())

    @invariant()
    def compaction_changes_nothing(self):
        assert self.compacted.state() == self.game.state()

    @invariant()
    def items_and_coins_are_conserved(self):
        view = self.game.engine.view("@nobody")
        places = [*view.world.rooms, *(player.id for player in self.game.players.values())]
        found = Counter(definition_of(thing.id) for place in places for thing in view.everything_in(place))
        assert [found[name] for name in UNIQUE] == [1] * len(UNIQUE)
        assert found["bun"] == 1 or self.game.state()["timer", "bun", "respawn"]
        made = Counter(definition_of(key[1]) for key in self.game.state() if key[0] == PLACE.name and "#" in key[1])
        assert all(made[name] == found[name] for name in self.prices)
        spent = sum(found[name] * price for name, price in self.prices.items())
        flags = Counter(key[2] for key in self.game.state() if key[0] == "flag")
        spent += 7 * flags["wished"] - 15 * flags["won"]
        assert all(player.coins >= 0 for player in self.game.players.values())
        assert sum(player.coins for player in self.game.players.values()) + spent == 30 * len(self.names)


FIGHTING = ("foe", "timer")  # A fight ends for everyone in it when their foe is gone.


own_lines = st.one_of(
    things.map("take {}".format),
    things.map("drop {}".format),
    st.sampled_from(["buy sword", "buy ribbon", "sell sword", "take bun; eat bun", "wield sword", "sweep floor"]),
    st.sampled_from(["claim prize", "make a wish", "north", "south", "north; attack rat", "north; lower ladder"]),
)


class OwnProgressMachine(RuleBasedStateMachine):
    """Ada plays, saves and loads in any order. Bo only trades coins with her and earns her experience.

    So he builds on nothing of hers, and any save must come back whole, with his share added.
    """

    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.loop = asyncio.Runner()
        self.game = game = SavesHarness(None, self.folder)
        game.edit("world.yaml", "{coins: 30}", "{coins: 30, hp: 1000}")
        game.edit("areas/fair.yaml", "npcs:\n", "npcs:\n  mole: {name: mole, in: green, hp: 1, xp: 40, respawn: 5s}\n")
        sweep = "  sweep: {commands: [sweep floor], do: [{coins: 5}]}\n"
        game.edit("areas/fair.yaml", "interactions:\n", PRIZE_AND_WISH + sweep)
        self.loop.run(game.start())
        self.ada, self.bo = self.loop.run(game.join("Ada")), self.loop.run(game.join("Bo"))
        self.do(lambda: (self.bo.types("party invite Ada"), self.ada.types("party join Bo")))
        self.saved = {}  # For each slot, her progress and what has passed between the two since.
        game.store.journal.listeners.append(self.note_share)

    def teardown(self):
        self.loop.run(self.game.stop())
        self.loop.close()
        shutil.rmtree(self.folder)

    def do(self, play):
        async def run():
            return play()

        return self.loop.run(run())

    def note_share(self, record, _entries):
        for key, (old, new) in record.changes.items():
            if record.affected and key[0] in AMOUNTS and key[1] == self.ada.id:
                amount = amount_of(self.game.engine.world, key)
                for _progress, share in self.saved.values():
                    share[key] += amount.of(new) - amount.of(old)

    def progress(self):
        state = {COINS.key(self.ada.id): self.ada.coins} | self.game.state()
        return {
            key: value
            for key, value in state.items()
            if key[0] not in FIGHTING and key[1] not in (self.bo.id, "mole", "goose")
        }

    @rule(typed=st.lists(own_lines, min_size=1, max_size=5), seconds=st.sampled_from([0, 4, 130]))
    def play(self, typed, seconds):
        self.do(lambda: (self.ada.types(*typed), self.game.wait(seconds)))

    @rule(line=st.sampled_from(["give 1 coin to Ada", "give 9 coins to Ada", "attack mole"]))
    def be_helped(self, line):
        self.do(lambda: (self.ada.types("south"), self.bo.types(line), self.game.wait(20)))

    @rule()
    def give(self):
        if all(then[key] + share[key] >= 2 for then, share in self.saved.values() for key in [COINS.key(self.ada.id)]):
            self.do(lambda: self.ada.types("give 2 coins to Bo"))

    @rule(slot=st.sampled_from("abc"))
    def save(self, slot):
        self.loop.run(self.ada.save(slot))
        self.saved[slot] = self.progress(), Counter()

    @rule(slot=st.sampled_from([*"abc", "autosave"]))
    def load(self, slot):
        if slot in self.saved:
            before, (then, share) = self.progress(), self.saved[slot]
            assert "rewinding" not in self.loop.run(self.ada.load(slot))
            assert self.progress() == then | {key: then.get(key, 0) + added for key, added in share.items()}
            self.saved["autosave"] = before, Counter()

    @rule()
    def undo(self):
        self.loop.run(self.ada.undo())

    @rule()
    def collect_garbage(self):
        self.loop.run(self.game.collect_garbage())


def run(machine, examples):
    quick = settings(
        max_examples=examples,
        stateful_step_count=50,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(machine, settings=quick)


def test_loads_in_company_neither_rob_nor_duplicate_nor_strand():
    run(partial(SharedWorldMachine, NAMES), examples=20)


def test_a_lone_players_load_is_exact():
    run(partial(SharedWorldMachine, NAMES[:1]), examples=8)


def test_what_nobody_else_built_on_comes_back_forwards_and_backwards():
    run(OwnProgressMachine, examples=25)
