"""A pytest fixture for plug-in authors. Put `pytest_plugins = ["mud.testing"]` in conftest.py, and use `start_game`.

It runs the real server on a temporary database, with no sockets and no model. Tests need not be async.
"""

import asyncio
import logging
import shutil
from collections.abc import Callable, Coroutine, Iterator, Sequence
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path
from textwrap import dedent
from typing import Any, TypeVar

import pytest

from mud.api import Plugin, View
from mud.api.state import seconds_of
from mud.cli.plugins import load_checked_plugins
from mud.cli.settings import Settings
from mud.cli.startup.wiring import open_game
from mud.content.loader import starter_world_folder
from mud.content.yaml_source import YamlSource
from mud.engine.core.outcomes import Outcome
from mud.engine.player_settings import PlayerSettings
from mud.engine.scene import scene_of
from mud.session.connection import InputPrompt, Line
from mud.session.session import Session
from mud.store import Role

PASSWORD = "not a secret"
SECONDS_TO_ANSWER = 30

Result = TypeVar("Result")
PluginSource = Plugin | Path | str


@pytest.fixture
def start_game(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Callable[..., "PluginGame"]]:
    """`start_game(*plugins, world=None, area="", seed=0, raise_faults=True)` starts a `PluginGame`.

    Plug-ins are paths, names or `Plugin` objects. `area` is the text of an area file. If it defines rooms and no
    `world` folder is given, it is the whole world, which starts in its first room. Otherwise it is added to a copy of
    `world`, or of the starter world. A world with errors raises an exception that lists them. With `raise_faults`, an
    exception in a plug-in fails the test.
    """
    games: list[PluginGame] = []

    def start(
        *plugins: PluginSource, world: Path | None = None, area: str = "", seed: int = 0, raise_faults: bool = True
    ) -> PluginGame:
        folder = tmp_path_factory.mktemp("game")
        _write_world(folder / "world", world, dedent(area))
        games.append(PluginGame(folder, seed, raise_faults))
        games[-1].restart(plugins)
        return games[-1]

    yield start
    for game in games:
        game.close()


class PluginGame:
    """A running game. `faults` has the exceptions that it has logged, unless they were raised in the test."""

    def __init__(self, folder: Path, seed: int, raise_faults: bool) -> None:
        self.world_folder = folder / "world"
        self.faults: list[BaseException] = []
        self._data, self._seed, self._raise_faults = folder / "data", seed, raise_faults
        self._plugins: Sequence[PluginSource] = ()
        self._runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        self._running = AsyncExitStack()
        self._fault_log = _FaultLog(self.faults)

    def join(self, name: str, *, role: Role = "player") -> "PluginPlayer":
        """Log a player in, with a new account or the one that they had before a restart."""

        async def log_in() -> PluginPlayer:
            player, accounts = PluginPlayer(self), self.server.store.accounts
            await player.connection.answer()
            is_known = await accounts.character_of(name)
            player.connection.session.receive(f"{'connect' if is_known else 'create'} {name} {PASSWORD}")
            answer = await player.connection.answer()
            if (logged_in := player.connection.session.player) is None:
                raise AssertionError(f"{name} could not log in: {answer}")
            await accounts.set_role(name, role)
            player.id, logged_in.role = logged_in.character, role
            return player

        return self.run(log_in())

    def wait(self, duration: str | float) -> None:
        """Move the game's clock on, such as by "10m", and run each timer as it falls due."""

        async def advance() -> None:
            engine = self.server.engine
            until = engine.clock.now() + seconds_of(duration)
            while (due := engine.seconds_until_due()) is not None and engine.clock.now() + due <= until:
                engine.clock.set(engine.clock.now() + due)
                self.server.publish(*engine.run_due())
            engine.clock.set(max(until, engine.clock.now()))

        self.run(advance())

    def restart(self, plugins: Sequence[PluginSource] | None = None) -> None:
        """Stop the server and start it on the same data, with other plug-ins if given. Players must `join` again."""
        self._plugins = self._plugins if plugins is None else plugins
        settings = Settings.model_validate(
            {"world": self.world_folder, "data": self._data, "narrator": "off", "embedder": "off", "no_throttle": True}
        )

        async def start() -> None:
            await self._running.aclose()
            opening = open_game(settings, lambda _line: None, False, load_checked_plugins(self._plugins))
            self.server = (await self._running.enter_async_context(opening)).game
            self._running.push_async_callback(self.server.close)
            self.server.engine.context.seed = self._seed

        self.run(start())

    def close(self) -> None:
        with self._runner:
            self._runner.run(self._running.aclose())

    def run(self, work: Coroutine[Any, Any, Result]) -> Result:
        """Run the server until this is done. An exception that it logged meanwhile is raised here."""
        logging.getLogger("mud").addHandler(self._fault_log)
        try:
            result = self._runner.run(asyncio.wait_for(work, SECONDS_TO_ANSWER))
        finally:
            logging.getLogger("mud").removeHandler(self._fault_log)
        if self.faults and self._raise_faults:
            fault = self.faults[0]
            self.faults.clear()
            raise fault
        return result


class PluginPlayer:
    """A player who is logged in. `id` is their character's."""

    def __init__(self, game: PluginGame) -> None:
        self.id = ""
        self.connection = _MemoryConnection(game)
        self._game = game

    def types(self, line: str) -> str:
        """Type a line, and return its answer. Text that came before it, and was not read, is dropped."""

        async def ask() -> str:
            await self._unread()
            self.connection.session.receive(line)
            return await self.connection.answer()

        return self._game.run(ask())

    def reads(self) -> str:
        """What has arrived unasked since their last line."""
        return self._game.run(self._unread())

    @property
    def view(self) -> View:
        """The world as their character sees it, as for `STATE.get(player.view)`."""
        return self._game.server.engine.view(self.id)

    @property
    def scene_notes(self) -> list[str]:
        """The lines that plug-ins add to the narrator's scene."""

        async def read() -> list[str]:
            return list(scene_of(self.view).notes)

        return self._game.run(read())

    def narrator_types(self, command: str) -> str:
        """Run a command for them as the narrator would, and return the result."""
        return self._as_narrator(partial(self._game.server.engine.act, self.id, command))

    def narrator_calls(self, tool: str, /, **arguments: object) -> str:
        """Call a plug-in's tool for them as the narrator would, and return the result."""
        engine = self._game.server.engine
        return self._as_narrator(partial(engine.run, self.id, partial(engine.plugins.tools[tool], **arguments)))

    def _as_narrator(self, act: Callable[[], list[Outcome]]) -> str:
        async def run() -> str:
            await self._unread()
            self._game.server.saves.begin_line(self.id)
            self._game.server.publish(*act())
            return await self._unread()

        return self._game.run(run())

    async def _unread(self) -> str:
        await self._game.server.committer.durable()
        await asyncio.sleep(0)  # The outbox sends in a callback.
        return self.connection.take()


class _MemoryConnection:
    """A `Connection` that keeps what is sent to it."""

    address = "127.0.0.1"
    is_piped = True

    def __init__(self, game: PluginGame) -> None:
        self._lines: list[str] = []
        self._answered = asyncio.Event()
        self._is_closed = False
        self.session = Session(game.server, self)
        self.session.start()

    async def answer(self) -> str:
        if self._is_closed and not self._answered.is_set():
            raise AssertionError("This player is disconnected; join again.")
        await self._answered.wait()
        self._answered.clear()
        return self.take()

    def take(self) -> str:
        lines, self._lines = self._lines, []
        return "\n".join(lines)

    def send(self, lines: Sequence[Line], prompt: InputPrompt | None) -> None:
        self._lines += (line.words for line in lines)
        if prompt:
            self._answered.set()

    def apply_settings(self, settings: PlayerSettings) -> None:
        """Text is never wrapped or coloured here."""

    def resume_input(self) -> None:
        """Lines come one at a time, so input is never paused."""

    def close(self) -> None:
        self._is_closed = True
        self._answered.set()


class _FaultLog(logging.Handler):
    """Collects the exceptions that the server logs."""

    def __init__(self, faults: list[BaseException]) -> None:
        super().__init__(logging.ERROR)
        self._faults = faults

    def emit(self, record: logging.LogRecord) -> None:
        if record.exc_info and record.exc_info[1]:
            self._faults.append(record.exc_info[1])


def _write_world(folder: Path, base: Path | None, area: str) -> None:
    written, _duplicates = YamlSource("area", area.encode()).parse()
    start = next(iter(written.get("rooms") or ()), None) if isinstance(written, dict) else None
    if base or not start:
        shutil.copytree(base or starter_world_folder(), folder)
    else:
        folder.mkdir()
        (folder / "world.yaml").write_text(f"format: 1\ntitle: Test\nstart: {start}\n", encoding="utf-8")
    (folder / "areas").mkdir(exist_ok=True)
    (folder / "areas" / "under-test.yaml").write_text(area, encoding="utf-8")
