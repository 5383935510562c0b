"""Runs stock Evennia with the halls world, from its own virtual environment, for the speed benchmark."""

import asyncio
import os
import subprocess
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.bench.support.bots import Bot
from scripts.bench.support.halls import DESCRIPTION, PASSWORD, PLAYERS_A_HALL
from scripts.dev.server import free_port

START_SECONDS = 300

# Telnet alone, with no throttles and a cheap password hash. SQLite stays as it ships, with synchronous=OFF.
SETTINGS = """
TELNET_INTERFACES, TELNET_PORTS, AMP_PORT = ["127.0.0.1"], [{port}], {inner_port}
WEBSERVER_ENABLED = WEBCLIENT_ENABLED = WEBSOCKET_CLIENT_ENABLED = False
MAX_CONNECTION_RATE = MAX_COMMAND_RATE = CREATION_THROTTLE_LIMIT = LOGIN_THROTTLE_LIMIT = 10**6
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
"""

BUILDING = """
from evennia import create_object
from typeclasses.accounts import Account

def room(name):
    return create_object("typeclasses.rooms.Room", name, attributes=[("desc", {description!r})])

def at_initial_setup():
    halls = [room(f"Hall {{number}}") for number in range({rooms} // 2)]
    for number, hall in enumerate(halls):
        yard = room(f"Yard {{number}}")
        create_object("typeclasses.exits.Exit", "north", hall, destination=yard)
        create_object("typeclasses.exits.Exit", "south", yard, destination=hall)
    for number in range({players}):
        hall = halls[number // {players_a_hall}]
        create_object("typeclasses.objects.Object", f"brass{{number}} token", hall, aliases=[f"disc{{number}}"])
        character = Account.create(username=f"Bot{{number}}", password={password!r})[0].characters.all()[0]
        character.home = character.db.prelogout_location = hall
        character.location = None
"""


class EvenniaBot(Bot):
    """A bot that logs in to Evennia."""

    async def log_in(self, login: str = "") -> None:
        await self.types(f"connect {self.name} {PASSWORD}", f"hall {self.hall}\r\n")

    async def types(self, line: str, expected: str = "") -> bytes:
        """Evennia marks every message as a prompt, asked for or not."""
        self.send(line)
        while expected.encode() not in (answer := await self.answer()):
            pass
        return answer


@asynccontextmanager
async def evennia_server(venv: Path, rooms: int, players: int) -> AsyncIterator[tuple[int, list[int]]]:
    """Start Evennia, and yield its port and the ids of its two processes."""
    owner = {"USERNAME": "owner", "PASSWORD": PASSWORD, "EMAIL": ""}
    environment = os.environ | {f"EVENNIA_SUPERUSER_{name}": value for name, value in owner.items()}
    environment["PATH"] = f"{venv.resolve() / 'bin'}{os.pathsep}{os.environ['PATH']}"

    def evennia(folder: Path, *words: str) -> None:
        command = ["evennia", *words]
        subprocess.run(
            command, cwd=folder, env=environment, stdout=subprocess.DEVNULL, check=True, timeout=START_SECONDS
        )

    with TemporaryDirectory() as folder:
        game, port = Path(folder, "game"), free_port()
        evennia(game.parent, "--init", "game")
        world = {"description": DESCRIPTION, "password": PASSWORD, "players_a_hall": PLAYERS_A_HALL}
        for name, addition in (
            ("settings", SETTINGS.format(port=port, inner_port=free_port())),
            ("at_initial_setup", BUILDING.format(rooms=rooms, players=players, **world)),
        ):
            with (game / "server" / "conf" / f"{name}.py").open("a") as file:
                file.write(addition)
        evennia(game, "migrate")
        try:
            log = game / "server" / "logs" / "server.log"
            async with asyncio.timeout(START_SECONDS):
                while not log.exists():  # On a busy machine it gives up on its portal, and never starts its server.
                    evennia(game, "start")
                    await asyncio.sleep(2)
                # It builds its world at its first start, and then restarts itself.
                while "successfully restarted" not in log.read_text():
                    await asyncio.sleep(0.5)
            yield port, [int((game / "server" / f"{name}.pid").read_text()) for name in ("portal", "server")]
        finally:
            evennia(game, "stop")
