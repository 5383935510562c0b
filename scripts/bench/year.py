"""Plays a simulated year, and shows how the database grows, and how long start-up and login take before and after.

Players use real sessions, the store and memory in this process, on the starter world and SQLite. The wall clock and the
game's clock are moved on by hand, and the narrator is a scripted API on loopback. It needs the dev extra.
"""

import argparse
import asyncio
import logging
import random
import shutil
import sqlite3
import statistics
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any
from unittest import mock

from mud.cli.settings import Settings
from mud.cli.startup.wiring import Application, open_game
from mud.net.web.run_recorder import RunRecorder
from mud.session.auth.identity import Identity
from mud.store.db.database import SQLITE_FILE
from scripts.bench.support.residents import Resident

# Imported by name, to keep mypy out of the untyped test helpers.
scripted = import_module("tests.support.scripted_model")

WEEK = 7 * 24 * 3600
SECONDS_A_LINE = 5
NARRATED_SESSIONS, NARRATED_TURNS = 0.1, 5
WEEKS_A_ROW = 4
STARTS = 5
PROSE = "Snow hisses on the warm stones. Somebody further up the street is beating a rug, and losing. You go on."
COLUMNS = ("file", "free", "story", "rest", "routine", "journal", "past", "touches", "runs", "state", "slots", "other")

# Each entry's bytes, and whether it is story. It is worked out apart from the pruner, so that it can't flatter it.
LOG_BYTES = """
SELECT is_story, SUM(size) FROM (
    SELECT 30 + LENGTH(CAST(owner || kind || speaker || text || COALESCE(data, '') AS BLOB)) AS size,
        kind NOT IN ('routine', 'rewind') OR kind = 'routine' AND (
            data IS NOT NULL OR LAG(kind || id) OVER log IN ('event' || (id - 1), 'fact' || (id - 1))
        ) IS TRUE AS is_story
    FROM memory_entries WINDOW log AS (PARTITION BY owner ORDER BY id)
) GROUP BY is_story
"""


@dataclass
class WallClock:
    """Stands in for `time.time`."""

    now: float

    def __call__(self) -> float:
        return self.now


def script(request: dict[str, Any]) -> object:
    if not request.get("tools"):
        is_extraction = "number | key" in request["messages"][-1]["content"]
        return "1 | player.daydream | The player likes to daydream." if is_extraction else PROSE
    return PROSE


@asynccontextmanager
async def running(settings: Settings) -> AsyncIterator[Application]:
    async with open_game(settings, lambda _line: None, is_served=False) as app:
        assert app.game.narrator
        app.game.narrator.observers.append(RunRecorder(app.game.store.runs).watch_narrator)
        app.pruner.pause = 0
        try:
            yield app
        finally:
            await app.game.close()


async def identities(app: Application, players: int) -> list[Identity]:
    names = [f"Player{number}" for number in range(players)]
    return [Identity(await app.game.store.accounts.reserve(name), name) for name in names]


class Year:
    """The players, and what they have typed so far."""

    def __init__(self, app: Application, clock: WallClock, options: argparse.Namespace) -> None:
        self._app, self._clock, self._options = app, clock, options
        self._dice = random.Random(options.seed)
        self.typed: Counter[str] = Counter()
        self.pruning_cpu = 0.0

    async def play_week(self, players: list[Identity], week: int) -> None:
        began, sessions = self._clock.now, self._options.sessions
        for number in range(sessions):
            await self._play_evening(players, is_first=week == 1 and number == 0)
            self._wait(began + WEEK * (number + 1) / sessions - self._clock.now)
            cpu = time.process_time()
            await self._app.pruner.prune()
            self.pruning_cpu += time.process_time() - cpu

    async def _play_evening(self, players: list[Identity], is_first: bool) -> None:
        """Everyone is on at once, and types a line every SECONDS_A_LINE."""
        dice, options = self._dice, self._options
        guests = [Identity.guest(number) for number in range(1, options.guests + 1)]
        plans = {}
        for identity in (*players, *guests):
            resident = Resident(self._app.game, identity, random.Random(dice.random()), self.typed)
            narrated = NARRATED_TURNS * (dice.random() < NARRATED_SESSIONS)
            plans[resident] = resident.plan(options.commands, narrated, is_first)
        await asyncio.gather(*(resident.log_in() for resident in plans))
        for line in range(max(map(len, plans.values()))):
            await asyncio.gather(*(resident.play(plan[line]) for resident, plan in plans.items() if line < len(plan)))
            self._wait(SECONDS_A_LINE)
        await asyncio.gather(*(self._app.game.memories[each.character].memory.settle() for each in players))
        await asyncio.gather(*(resident.log_out() for resident in plans))

    def _wait(self, seconds: float) -> None:
        game = self._app.game
        self._clock.now += seconds
        game.engine.clock.set(game.engine.clock.now() + seconds)
        game.publish(*game.engine.run_due())


def sizes(file: Path) -> dict[str, float]:
    """KiB. `file` and `free` are pages; the others are the contents of rows, and `rest` is all of those but `story`."""
    found: Counter[str] = Counter()
    with closing(sqlite3.connect(file)) as database:
        page, pages, free = (
            database.execute(f"PRAGMA {name}").fetchone()[0] for name in ("page_size", "page_count", "freelist_count")
        )
        for is_story, size in database.execute(LOG_BYTES):
            found["story" if is_story else "routine"] += size
        for (table,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            if table != "memory_entries":
                columns = [column[1] for column in database.execute(f"PRAGMA table_info({table})")]
                size = " + ".join(f'COALESCE(LENGTH(CAST("{column}" AS BLOB)), 0)' for column in columns)
                name = "runs" if table == "run_events" else table if table in COLUMNS else "other"
                found[name] += database.execute(f"SELECT TOTAL({size}) FROM {table}").fetchone()[0]
    whole = {"file": pages * page, "free": free * page, "rest": found.total() - found["story"]}
    return {name: whole.get(name, found[name]) / 1024 for name in COLUMNS}


def print_growth(rows: dict[int, dict[str, float]]) -> None:
    """Compare the first weeks, when nothing is old enough to prune, with the last quarter of the run."""
    weeks = list(rows)
    if len(weeks) > 2:
        for first, last in ((weeks[0], weeks[1]), (weeks[-1 - max(1, len(weeks) // 4)], weeks[-1])):
            print(f"KiB a week, from week {first} to {last}:")
            print("    ", *(f"{(rows[last][name] - rows[first][name]) / (last - first):8.1f}" for name in COLUMNS))


def copy_database(file: Path, folder: Path) -> None:
    folder.mkdir()
    with closing(sqlite3.connect(file)) as source, closing(sqlite3.connect(folder / SQLITE_FILE)) as copy:
        source.backup(copy)


async def time_a_start(settings: Settings, players: int, samples: dict[str, list[tuple[float, float]]]) -> None:
    """Add the seconds and CPU seconds of one start, of each player's login, and of a few first narrated lines."""

    def clocks() -> tuple[float, float]:
        return time.perf_counter(), time.process_time()

    def note(name: str, began: tuple[float, float]) -> None:
        samples[name].append((time.perf_counter() - began[0], time.process_time() - began[1]))

    began = clocks()
    async with running(settings) as app:
        note("start-up", began)
        for number, identity in enumerate(await identities(app, players)):
            resident = Resident(app.game, identity, random.Random(number), Counter())
            await app.game.committer.durable()
            began = clocks()
            await resident.log_in()
            note("login", began)
            if number % 10 == 9:
                began = clocks()
                await resident.play("narrated")
                note("first narrated line", began)
            await resident.log_out()


async def compare_starts(settings: Settings, folders: dict[str, Path], players: int) -> None:
    """Take turns between the data folders, on a fresh copy each time, so that a busy machine slows them alike."""
    samples: dict[str, dict[str, list[tuple[float, float]]]] = {name: defaultdict(list) for name in folders}
    for _ in range(STARTS):
        for name, folder in folders.items():
            with tempfile.TemporaryDirectory() as copy:
                shutil.copy(folder / SQLITE_FILE, copy)
                await time_a_start(settings.model_copy(update={"data": Path(copy)}), players, samples[name])
    print("\nMedian ms, and of those CPU. Start-up is without Python's imports, and login without the password's hash.")
    for name, measures in samples.items():
        medians = {
            what: [1000 * statistics.median(clock) for clock in zip(*pairs, strict=True)]
            for what, pairs in measures.items()
        }
        print(f"{name}: " + "; ".join(f"{what} {wall:.1f} ({cpu:.1f})" for what, (wall, cpu) in medians.items()))


async def simulate(options: argparse.Namespace, folder: Path, clock: WallClock) -> None:
    async with scripted.ScriptedModel(script) as model:
        model.PIECE = 1000  # Streaming isn't what is measured.
        flags = {"llm_url": model.url, "llm_model": "scripted", "embedder": "off", "no_throttle": True}
        settings = Settings.model_validate(
            {"data": folder / "last", "keep_everything": options.keep_everything} | flags
        )
        file = settings.data / SQLITE_FILE
        async with running(settings) as app:
            year, players = Year(app, clock, options), await identities(app, options.players)
            rows: dict[int, dict[str, float]] = {}
            print("KiB".ljust(4), *(name.rjust(8) for name in COLUMNS))
            for week in range(1, options.weeks + 1):
                await year.play_week(players, week)
                await app.game.committer.durable()
                model.requests.clear()
                if week in (1, options.weeks) or week % WEEKS_A_ROW == 0:
                    rows[week] = sizes(file)
                    print(f"w{week:<3}", *(f"{size:8.0f}" for size in rows[week].values()), flush=True)
                if week == 1:
                    copy_database(file, folder / "first")
        print_growth(rows)
        kinds = ", ".join(f"{kind} {count:,}" for kind, count in year.typed.most_common())
        print(f"\n{year.typed.total():,} lines: {kinds}")
        print(f"{time.process_time():.0f} s of CPU, of which pruning took {year.pruning_cpu:.0f} s")
        await compare_starts(
            settings, {"week 1": folder / "first", f"week {options.weeks}": settings.data}, options.players
        )


class FaultCounter(logging.StreamHandler):  # type: ignore[type-arg]
    """Prints the server's errors, and counts them."""

    count = 0

    def emit(self, record: logging.LogRecord) -> None:
        self.count += 1
        super().emit(record)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--weeks", type=int, default=52)
    parser.add_argument("--players", type=int, default=50)
    parser.add_argument("--sessions", type=int, default=1, help="of each player in a week")
    parser.add_argument(
        "--commands", type=int, default=30, help="in a session, besides saves, loads and narrated turns"
    )
    parser.add_argument("--guests", type=int, default=5, help="beside the players, each time that they are on")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep-everything", action="store_true", help="prune nothing, for comparison")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave the data in this new folder")
    options, clock, faults = parser.parse_args(), WallClock(time.time()), FaultCounter()
    faults.setLevel(logging.ERROR)
    logging.getLogger().addHandler(faults)
    with tempfile.TemporaryDirectory() as folder, mock.patch("time.time", clock):
        asyncio.run(simulate(options, options.keep or Path(folder), clock))
    if faults.count:
        raise SystemExit(f"The server logged {faults.count} faults.")


if __name__ == "__main__":
    main()
