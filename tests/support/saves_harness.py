"""A test harness for saves: an engine and a real database, with no sockets and a manual clock."""

import shutil
from pathlib import Path

from mud.content.loader import load_world
from mud.engine.core.clock import GameClock
from mud.engine.core.keys import definition_of
from mud.engine.core.outcomes import Refusal
from mud.engine.engine import GameEngine
from mud.engine.rules.items.belongings import coins_of
from mud.saves import Saves
from mud.store import open_store

FAIR = Path(__file__).parents[1] / "worlds" / "fair"


class SavesHarness:
    """An engine and its saves on a copy of the `fair` world."""

    def __init__(self, db_url, folder):
        self._db_url = db_url
        self._data = folder / "data"
        self._world = shutil.copytree(FAIR, folder / "world")
        self._seconds = 0.0
        self.players = {}

    async def start(self):
        self.store = await open_store(self._db_url, self._data)
        stored = await self.store.load_world()
        clock = GameClock(stored.clock, source=lambda: self._seconds)
        world = load_world(self._world)
        self.engine = GameEngine(world, stored.values.items(), seed=1, clock=clock, last_turn=stored.turn)
        self.saves = Saves(self.store, self.engine)
        self.publish(self.engine.repair()[0])

    async def stop(self):
        await self.saves.close()
        self.store.journal.note_clock(self.engine.clock.now())
        await self.store.close()

    async def restart(self):
        online = [player for player in self.players.values() if player.id in self.engine.state.online]
        for player in online:
            player.leave()
        await self.stop()
        await self.start()
        for player in online:
            await self.join(player.name)

    def edit(self, file, old, new):
        path = self._world / file
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))

    async def join(self, name):
        player = self.players.setdefault(name, HarnessPlayer(self, name))
        player.manager = await self.saves.open(player.id)
        self.publish(*self.engine.enter(player.id, name))
        return player

    def publish(self, *outcomes):
        for outcome in outcomes:
            if outcome.record:
                self.store.journal.record(outcome.record)

    def wait(self, seconds):
        while (due := self.engine.seconds_until_due()) is not None and due <= seconds:
            self._seconds += due + 1e-6
            seconds -= due + 1e-6
            self.publish(*self.engine.run_due())
        self._seconds += max(0, seconds)

    async def collect_garbage(self):
        for player in self.players.values():
            self.saves.journal_gc.request(player.id)
        self.saves.journal_gc.request(None)
        await self.saves.journal_gc.finish()

    def state(self):
        return dict(self.engine.state.items())

    def place_of(self, thing):
        return self.engine.view("@nobody").place_of(thing)


class HarnessPlayer:
    """A character who can type, save, load and undo."""

    def __init__(self, game, name):
        self._game = game
        self.name = name
        self.id = f"@{name.lower()}"

    def types(self, *lines):
        said = []
        for line in lines:
            self._game.saves.begin_line(self.id)
            outcomes = self._game.engine.play(self.id, line).outcomes
            self._game.publish(*outcomes)
            said += (str(text) for outcome in outcomes for text in outcome.told.get(self.id, ()))
        return "\n".join(said)

    def leave(self):
        self._game.publish(*self._game.engine.leave(self.id))
        self._game.saves.leave(self.id)

    async def save(self, name=""):
        await self._game.saves.save(self.id, name)

    async def load(self, name=""):
        saves = self._game.saves
        try:
            return _words(await saves.load(self.id, await saves.find_loadable(self.id, name)))
        except Refusal as refusal:
            return str(refusal.reason)

    async def undo(self):
        try:
            return _words(await self._game.saves.undo(self.id))
        except Refusal as refusal:
            return str(refusal.reason)

    @property
    def view(self):
        return self._game.engine.view(self.id)

    @property
    def room(self):
        return self.view.room

    @property
    def holds(self):
        return sorted(definition_of(thing.id) for thing in self.view.everything_in(self.id))

    @property
    def coins(self):
        return coins_of(self.view, self.id)


def _words(rewound):
    return "\n".join(map(str, rewound.notes))
