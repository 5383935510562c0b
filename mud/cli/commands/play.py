"""`mud play`: one player in this terminal, with no sockets and no login."""

import argparse
import asyncio
import sys

from mud.cli.settings import GAME_SETTINGS, Settings, add_settings, read_settings
from mud.cli.startup.shutdown import run_until_stopped, stop_on_signals
from mud.cli.startup.wiring import open_game
from mud.net.terminal import TerminalConnection
from mud.session.auth.identity import Identity
from mud.text import _

# No account can take this name, so the character is nobody else's when the same data is served.
RESERVED_NAME = "play"
CHARACTER_NAME = "Wanderer"


def configure(parser: argparse.ArgumentParser) -> None:
    add_settings(parser, *GAME_SETTINGS)


def run(arguments: argparse.Namespace) -> int:
    settings = read_settings(arguments)
    # Rates guard a server against strangers, and there are none here.
    limits = {"commands_per_second": 1e9}
    return asyncio.run(_play(settings.model_copy(update=limits)))


async def _play(settings: Settings) -> int:
    stop = stop_on_signals()
    async with open_game(settings, announce=lambda line: print(line, file=sys.stderr), is_served=False) as app:
        character = await app.game.store.accounts.reserve(RESERVED_NAME)
        terminal = TerminalConnection(app.game)
        app.start_models()

        async def play() -> None:
            if terminal.is_piped:  # A script can't wait for the narrator as a person would.
                await app.models_settled()
            terminal.session.start(Identity(character, CHARACTER_NAME))
            await terminal.session.ended()

        await run_until_stopped(app.game, stop, play(), goodbye=_("Goodbye. Your place is kept."))
    return 1 if terminal.session.has_failed else 0
