"""Runs the whole game in this process on a real database, for the targets that need more than the engine."""

import asyncio
import itertools
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from pathlib import Path

from mud.cli.settings import Settings
from mud.cli.startup.wiring import open_game
from mud.engine.player_settings import PlayerSettings
from mud.session.auth.identity import Identity
from mud.session.connection import InputPrompt, Line
from mud.session.game import Game
from mud.session.session import Session


class SocketlessClient:
    """A player's connection, with no socket behind it."""

    address = "fuzzer"
    is_piped = True

    def __init__(self, game: Game, character: str) -> None:
        self.character = character
        self.session = Session(game, self)
        self.answered = asyncio.Event()
        self._sessions = game.sessions

    async def types(self, line: str) -> None:
        if self.session in self._sessions:
            self.answered.clear()
            self.session.receive(line)
            await asyncio.wait_for(self.answered.wait(), 60)

    def send(self, lines: Sequence[Line], prompt: InputPrompt | None) -> None:
        if prompt:
            self.answered.set()

    def apply_settings(self, settings: PlayerSettings) -> None:
        pass

    def resume_input(self) -> None:
        pass

    def close(self) -> None:
        self.answered.set()


class InProcessGame:
    """A running game, and the event loop to call it on."""

    def __init__(self, runner: asyncio.Runner, game: Game) -> None:
        self.run = runner.run
        self.game = game
        self._numbers = itertools.count()

    @asynccontextmanager
    async def new_player(self, name: str) -> AsyncIterator[SocketlessClient]:
        """A temporary player, who is deleted afterwards."""
        client = SocketlessClient(self.game, f"@{next(self._numbers):012}")
        client.session.start(Identity(client.character, name))
        await client.answered.wait()
        try:
            yield client
        finally:
            client.session.dismiss(is_leaving=True)
            await client.session.ended()
            if not self.game.players:
                await self.game.presence.retire_unclaimed()


@contextmanager
def in_process_game(data: Path) -> Iterator[InProcessGame]:
    settings = Settings.model_validate({"data": data, "narrator": "off", "embedder": "off", "no_throttle": True})
    parts = AsyncExitStack()
    with asyncio.Runner() as runner:
        game = runner.run(parts.enter_async_context(open_game(settings, announce=print))).game
        try:
            yield InProcessGame(runner, game)
        finally:
            runner.run(game.close())
            runner.run(parts.aclose())
