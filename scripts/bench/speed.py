"""Compares CPU a command in Hearthwick, Evennia and a bare echo server, saturated and at a human pace.

Saturated, each player sends a line as soon as the last is answered. At a human pace each sends one every five seconds,
and the CPU that the server uses between lines counts too. So does every thread and child process, and whatever the
server does in the seconds after a round, such as writing a batch.

Evennia needs Python 3.12, and its own virtual environment with `pip install evennia` done in it. The servers are
measured in turn, round after round, so that a change in the machine's speed affects them all.
"""

import argparse
import asyncio
import multiprocessing
import os
import socket
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from scripts.bench.support.bots import Bot, Timing, log_in_bots, time_play
from scripts.bench.support.evennia_server import EvenniaBot, evennia_server
from scripts.bench.support.halls import DESCRIPTION, halls_server
from scripts.bench.support.process_stats import cpu_seconds, resident_mib
from scripts.dev.server import GO_AHEAD

WARM_UP_SECONDS = 2
SECONDS_BETWEEN_LINES = 5
SETTLE_SECONDS = 3
# A multiple of the time between Hearthwick's table updates, so that the last of them falls in the settling.
PACED_SECONDS = 30
IDLE_SECONDS = 10


@dataclass(frozen=True, slots=True)
class Contender:
    """A running server's processes, and the bots that are logged in to it."""

    name: str
    pids: list[int]
    bots: list[Bot]


class EchoBot(Bot):
    """A bot that expects its own line back."""

    async def types(self, line: str, expected: str = "") -> bytes:
        return await super().types(line, line.lower())


async def echo(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    """No telnet, game or disk: each line comes back with about as much text as a room has."""
    rest = f"{DESCRIPTION}\r\n> ".encode() + GO_AHEAD
    writer.write(rest)
    with suppress(ConnectionError):
        async for line in reader:
            writer.write(line + rest)


def serve_echoes(listener: socket.socket) -> None:
    async def serve() -> None:
        await (await asyncio.start_server(echo, sock=listener)).serve_forever()

    asyncio.run(serve())


@contextmanager
def echo_server() -> Iterator[tuple[int, list[int]]]:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        process = multiprocessing.get_context("spawn").Process(target=serve_echoes, args=(listener,))
        process.start()
        try:
            yield listener.getsockname()[1], [process.pid or 0]
        finally:
            process.kill()


async def measure(contenders: list[Contender], rounds: int, seconds: float, every: float) -> dict[str, list[Timing]]:
    timings: dict[str, list[Timing]] = {each.name: [] for each in contenders}
    for _round in range(rounds):
        for each in contenders:
            timings[each.name].append(await time_play(each.bots, each.pids, seconds, every, SETTLE_SECONDS))
    return timings


def report(title: str, timings: dict[str, list[Timing]]) -> None:
    print(f"\n| {title} | CPU ms a command | range | commands a second | p50 ms | p99 ms |\n|" + "---|" * 6)
    for name, rounds in timings.items():
        cpu = [each.cpu_ms for each in rounds]
        p50, p99 = (median(each.wait_ms(share) for each in rounds) for share in (0.5, 0.99))
        print(
            f"| {name} | {median(cpu):.3f} | {min(cpu):.3f} to {max(cpu):.3f} "
            f"| {median(each.rate for each in rounds):,.0f} | {p50:.1f} | {p99:.1f} |"
        )
    if "Evennia" in timings:
        pairs = zip(timings["Evennia"], timings["Hearthwick"], strict=True)
        ratios = [theirs.cpu_ms / ours.cpu_ms for theirs, ours in pairs]
        print(f"\nEvennia takes {median(ratios):.1f} times the CPU ({min(ratios):.1f} to {max(ratios):.1f}).")


async def report_idle(contenders: list[Contender]) -> None:
    before = [cpu_seconds(each.pids) for each in contenders]
    await asyncio.sleep(IDLE_SECONDS)
    print("\n| nobody typing | CPU ms a second | MiB |\n|---|---|---|")
    for each, earlier in zip(contenders, before, strict=True):
        idle_ms = 1000 * (cpu_seconds(each.pids) - earlier) / IDLE_SECONDS
        print(f"| {each.name} | {idle_ms:.2f} | {resident_mib(each.pids):.0f} |")


async def compare(arguments: argparse.Namespace) -> None:
    rooms, players = arguments.rooms, arguments.players
    async with AsyncExitStack() as running:
        server = await running.enter_async_context(halls_server(rooms, players, db=arguments.db))
        servers = {"Hearthwick": (Bot, server.port, [server.pid])}
        if arguments.evennia:
            evennia = await running.enter_async_context(evennia_server(arguments.evennia, rooms, players))
            servers["Evennia"] = (EvenniaBot, *evennia)
        servers["echo"] = (EchoBot, *running.enter_context(echo_server()))

        contenders = []
        for name, (kind, port, pids) in servers.items():
            contenders.append(each := Contender(name, pids, list(map(kind, range(players)))))
            await log_in_bots(each.bots, port)
            await time_play(each.bots, pids, WARM_UP_SECONDS)
        await asyncio.sleep(SETTLE_SECONDS)
        if arguments.seconds:
            report("saturated", await measure(contenders, arguments.rounds, arguments.seconds, 0))
        if seconds := arguments.paced_seconds:
            report("at a human pace", await measure(contenders, arguments.rounds, seconds, SECONDS_BETWEEN_LINES))
        await report_idle(contenders)
    print(f"\nMedians of {arguments.rounds} rounds. The load average is {os.getloadavg()[0]:.1f}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--evennia", type=Path, metavar="VENV", help="without it, Evennia is left out")
    parser.add_argument("--db", help="the URL of an empty MySQL database (default: SQLite)")
    parser.add_argument("--players", type=int, default=50)
    parser.add_argument("--rooms", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument(
        "--seconds", type=float, default=10, help="saturated, for each server in each round; 0 skips it"
    )
    parser.add_argument("--paced-seconds", type=float, default=PACED_SECONDS, help="the same, at a human pace")
    asyncio.run(compare(parser.parse_args()))


if __name__ == "__main__":
    main()
