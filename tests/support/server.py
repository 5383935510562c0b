"""The real server, wired as `mud serve` wires it, inside the test's own event loop."""

from contextlib import AsyncExitStack
from pathlib import Path

from mud.cli.commands.serve import GOODBYE, listening
from mud.cli.settings import Settings
from mud.cli.startup.wiring import open_game
from scripts.dev.server import free_port
from tests.support.clients import TelnetServerBase

SALTMARSH = Path(__file__).parents[1] / "worlds" / "saltmarsh"


def plain_settings(data):
    ports = {"ssh_port": 0, "web_port": 0}
    return {"world": SALTMARSH, "data": data, **ports, "narrator": "off", "embedder": "off", "no_throttle": True}


class Server(TelnetServerBase):
    """`.game` is the running `Game`, and `.console` holds what the admin would have read."""

    def __init__(self, data, **settings):
        super().__init__()
        self.settings = plain_settings(data) | settings
        self.console = []
        self.game = None
        self._running = AsyncExitStack()

    async def start(self):
        self.port = free_port()
        settings = Settings(**self.settings, telnet_port=self.port)
        self.app = await self._running.enter_async_context(open_game(settings, announce=self.console.append))
        self.game = self.app.game
        await self._running.enter_async_context(listening(self.app, settings))
        self._running.push_async_callback(self.game.close, GOODBYE)
        self.app.start_models()

    async def stop(self):
        await self._running.aclose()

    async def restart(self, **changed_settings):
        await self.stop()
        self.settings |= changed_settings
        await self.start()
