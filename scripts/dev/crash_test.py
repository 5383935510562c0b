"""Kill the server again and again while players trade, save and load, and check that nothing confirmed is lost.

    python -m scripts.dev.crash_test [--database sqlite|mariadb] [--kills 200] [--database-kills 20] [--seed 1]

For MariaDB, it starts a mariadbd of its own in a temporary folder, and kills that too.
"""

from __future__ import annotations

import argparse
import asyncio
import getpass
import os
import random
import re
import shutil
import subprocess
import tempfile
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack, suppress
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path

from scripts.dev.server import PATIENCE_SECONDS, ServerProcess, TelnetClient, free_port

NAMES = ("Ada", "Bo", "Cy")
COINS = 1000
FLOOR = "floor"
SLOTS_KEPT = 3
# Gems pass from hand to hand, so no load may move one. Each player has tools of their own, which their loads move.
GEMS = ("amber", "beryl", "coral", "garnet", "jasper", "topaz")
TOOLS = {"Ada": ("awl", "bellows", "chisel"), "Bo": ("drill", "file", "gouge"), "Cy": ("hammer", "mallet", "rasp")}
ITEMS = (*GEMS, *(tool for tools in TOOLS.values() for tool in tools))


@dataclass
class ExpectedState:
    """The items' places, coins and saves that follow from the commands that the server has confirmed."""

    places: dict[str, str] = field(default_factory=lambda: dict.fromkeys(ITEMS, FLOOR))
    coins: dict[str, int] = field(default_factory=lambda: dict.fromkeys(NAMES, COINS))
    saves: dict[str, dict[str, dict[str, str]]] = field(default_factory=lambda: {name: {} for name in NAMES})

    def visible(self) -> tuple[object, ...]:
        return self.places, self.coins, {name: sorted(slots) for name, slots in self.saves.items()}


@dataclass(frozen=True)
class PlayerMove:
    """A command, the text that confirms it, and its effect on the expected state."""

    line: str
    confirmation: str
    apply: Callable[[ExpectedState], object]


class CrashTest:
    """Three players who make random moves, and the check of the state after each kill."""

    def __init__(self, server: ServerProcess, seed: int) -> None:
        self.server = server
        self.dice = random.Random(seed)
        self.expected = ExpectedState()
        self.clients: dict[str, TelnetClient] = {}
        self.unanswered: dict[str, PlayerMove] = {}
        self.tally: Counter[str] = Counter()
        self.is_playing = False
        self.serial = 0

    async def log_in(self, how: str) -> None:
        for client in self.clients.values():
            client.close()
        entering = (TelnetClient.enter(self.server.port, f"{how} {name} rope-and-resin-7") for name in NAMES)
        self.clients = dict(zip(NAMES, await asyncio.gather(*entering), strict=True))

    async def deal_gems(self) -> None:
        for gem, name in zip(GEMS, NAMES * 2, strict=True):
            await self.clients[name].types(f"take {gem}")
            self.expected.places[gem] = name

    def choose(self, name: str) -> PlayerMove:
        dice, places, slots = self.dice, self.expected.places, self.expected.saves[name]
        other, roll = dice.choice([other for other in NAMES if other != name]), dice.random()
        if len(slots) > SLOTS_KEPT:
            slot = dice.choice(sorted(slots))
            return PlayerMove(f"/delete-save {slot}", "Deleted", lambda state: state.saves[name].pop(slot))
        if roll < 0.1:
            self.serial += 1
            slot, tools = f"slot{self.serial}", {tool: places[tool] for tool in TOOLS[name]}
            return PlayerMove(f"/save {slot}", "Saved", lambda state: state.saves[name].update({slot: tools}))
        if roll < 0.25 and slots:
            slot = dice.choice(sorted(slots))
            return PlayerMove(f"/load {slot}", "Loaded", lambda state: state.places.update(state.saves[name][slot]))
        if roll < 0.4 and self.expected.coins[name] > 9:
            amount = dice.randint(2, 9)

            def pay(state: ExpectedState) -> None:
                state.coins[name] -= amount
                state.coins[other] += amount

            return PlayerMove(f"give {amount} coins to {other}", "You give", pay)
        if roll < 0.65 and (gems := [gem for gem in GEMS if places[gem] == name]):
            gem = dice.choice(gems)
            return PlayerMove(f"give {gem} to {other}", "You give", lambda state: state.places.update({gem: other}))
        tool = dice.choice(TOOLS[name])
        verb, place = ("take", name) if places[tool] == FLOOR else ("drop", FLOOR)
        return PlayerMove(f"{verb} {tool}", f"You {verb}", lambda state: state.places.update({tool: place}))

    async def play(self, name: str) -> None:
        with suppress(ConnectionError):
            while self.is_playing:
                move = self.unanswered[name] = self.choose(name)
                answer = await self.clients[name].types(move.line)
                del self.unanswered[name]
                if move.confirmation in answer:
                    move.apply(self.expected)
                    self.tally[f"confirmed {move.line.split()[0]}"] += 1
                elif "was not done" in answer:
                    self.tally["refused while the database was away"] += 1
                    await asyncio.sleep(0.05)
                else:
                    raise SystemExit(f"FAILED: {name} typed {move.line!r} and was told {answer!r}")

    async def play_until_killed(self, mariadb: MariaDB | None) -> None:
        """Play briefly, then kill and restart the server, after first doing so to `mariadb` if it is given."""
        self.is_playing = True
        playing = asyncio.gather(*(self.play(name) for name in NAMES))
        await asyncio.sleep(self.dice.uniform(0.05, 0.5))
        if mariadb:
            mariadb.kill()
            await mariadb.start()
            confirmed = self.tally["confirmed give"]
            async with asyncio.timeout(PATIENCE_SECONDS):
                while self.tally["confirmed give"] < confirmed + 5:  # Play must resume by itself.
                    await asyncio.sleep(0.05)
        self.server.kill()  # Even then, since only a new server shows what was really stored.
        self.is_playing = False
        await playing
        if "Traceback" in (log := self.server.log.read_text()):
            raise SystemExit(f"FAILED: the server logged a traceback:\n{log}")
        await self.server.start()
        await self.log_in("connect")

    async def check(self) -> None:
        """Check that each interrupted move happened wholly or not at all, and that all else is as confirmed."""
        seen, moves = await self.observe(), list(self.unanswered.values())
        self.unanswered.clear()
        for happened in (some for count in range(len(moves) + 1) for some in combinations(moves, count)):
            state = deepcopy(self.expected)
            for move in happened:
                move.apply(state)
            if state.visible() == seen:
                self.expected = state
                self.tally.update(
                    {"cut off, and stored": len(happened), "cut off, and not": len(moves) - len(happened)}
                )
                return
        cut_off = [move.line for move in moves]
        raise SystemExit(f"FAILED:\nconfirmed {self.expected.visible()}\ncut off   {cut_off}\nfound     {seen}")

    async def observe(self) -> tuple[object, ...]:
        found: list[tuple[str, str]] = []
        coins, saves = {}, {}
        for name, client in self.clients.items():
            saves[name] = sorted(re.findall(r"slot\d+", await client.types("/saves")))
            inventory = await client.types("inventory")
            found += [(word, name) for word in re.findall(r"\w+", inventory) if word in ITEMS]
            coins[name] = sum(map(int, re.findall(r"(\d+) coin", inventory)))
        floor = await self.clients[NAMES[0]].types("look")
        found += [(word, FLOOR) for word in re.findall(r"\w+", floor) if word in ITEMS]
        if sorted(item for item, _ in found) != sorted(ITEMS):
            raise SystemExit(f"FAILED: an item is doubled or gone: {sorted(found)}")
        return dict(found), coins, saves


class MariaDB:
    """A private MariaDB server in a temporary folder."""

    def __init__(self, folder: Path) -> None:
        self._port = free_port()
        self._folder = folder
        self._flags = ["--no-defaults", f"--datadir={folder / 'mariadb'}", f"--user={getpass.getuser()}"]
        self._process: subprocess.Popen[bytes] | None = None
        self.url = f"mysql://mud:mud@127.0.0.1:{self._port}/mud"
        subprocess.run(["mariadb-install-db", *self._flags, "--skip-test-db"], check=True, capture_output=True)
        (folder / "init.sql").write_text(
            "CREATE DATABASE IF NOT EXISTS mud;\nGRANT ALL ON mud.* TO mud@'127.0.0.1' IDENTIFIED BY 'mud';\n"
        )

    async def start(self) -> None:
        folder, path = self._folder, f"{os.environ['PATH']}:/usr/sbin"
        flags = [f"--port={self._port}", f"--socket={folder / 'socket'}", f"--init-file={folder / 'init.sql'}"]
        command = [shutil.which("mariadbd", path=path) or "mariadbd", *self._flags, "--bind-address=127.0.0.1", *flags]
        with (folder / "mariadb.log").open("w") as log:
            self._process = subprocess.Popen(command, stdout=log, stderr=log)
        async with asyncio.timeout(PATIENCE_SECONDS):
            while "ready for connections" not in (said := (folder / "mariadb.log").read_text()):
                if self._process.poll() is not None:
                    raise SystemExit(f"MariaDB did not start:\n{said}")
                await asyncio.sleep(0.05)

    def kill(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()


def write_world(folder: Path) -> None:
    (folder / "areas").mkdir(parents=True)
    (folder / "world.yaml").write_text(f"format: 1\ntitle: Market\nstart: square\ncharacter: {{coins: {COINS}}}\n")
    items = "".join(f"  {item}: {{name: {item}, in: square}}\n" for item in ITEMS)
    (folder / "areas/market.yaml").write_text(
        f"rooms:\n  square: {{name: Square, description: Busy.}}\nitems:\n{items}"
    )


async def run(database: str, kills: int, database_kills: int, seed: int) -> None:
    with ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory()))
        write_world(folder / "world")
        mariadb = MariaDB(folder) if database == "mariadb" else None
        if mariadb:
            cleanup.callback(mariadb.kill)
            await mariadb.start()
        test = CrashTest(ServerProcess(folder, mariadb.url if mariadb else None), seed)
        cleanup.callback(test.server.kill)
        await test.server.start()
        await test.log_in("create")
        await test.deal_gems()
        victims = [None] * kills + [mariadb] * (database_kills if mariadb else 0)
        test.dice.shuffle(victims)
        for count, victim in enumerate(victims, 1):
            await test.play_until_killed(victim)
            await test.check()
            if count % 20 == 0:
                print(f"{database}: {count} of {len(victims)} kills checked", flush=True)
    print(
        f"{database}: nothing lost, doubled or gone in {kills} server kills and {len(victims) - kills} of the database"
    )
    for what, count in sorted(test.tally.items()):
        print(f"{count:>8}  {what}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--database", choices=("sqlite", "mariadb"), help="default: one after the other")
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--database-kills", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    for database in [arguments.database] if arguments.database else ["sqlite", "mariadb"]:
        asyncio.run(run(database, arguments.kills, arguments.database_kills, arguments.seed))


if __name__ == "__main__":
    main()
