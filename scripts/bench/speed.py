"""Compares CPU a command in Hearthwick, Evennia and a bare echo server.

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
from pathlib import Path
from statistics import median

from scripts.bench.support.bots import Bot, Timing, log_in_bots, time_play
from scripts.bench.support.evennia_server import EvenniaBot, evennia_server
from scripts.bench.support.halls import DESCRIPTION, halls_server
from scripts.bench.support.process_stats import resident_mib
from scripts.dev.server import GO_AHEAD

WARM_UP_SECONDS = 2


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


def report(timings: dict[str, list[Timing]], mib: dict[str, float]) -> None:
    print("| server | CPU ms a command | range | commands a second | p50 ms | p99 ms | MiB |\n|" + "---|" * 7)
    for name, rounds in timings.items():
        cpu = [each.cpu_ms for each in rounds]
        p50, p99 = (median(each.wait_ms(share) for each in rounds) for share in (0.5, 0.99))
        print(
            f"| {name} | {median(cpu):.3f} | {min(cpu):.3f} to {max(cpu):.3f} "
            f"| {median(each.rate for each in rounds):,.0f} | {p50:.1f} | {p99:.1f} | {mib[name]:.0f} |"
        )
    if "Evennia" in timings:
        pairs = zip(timings["Evennia"], timings["Hearthwick"], strict=True)
        ratios = [theirs.cpu_ms / ours.cpu_ms for theirs, ours in pairs]
        print(f"Evennia takes {median(ratios):.1f} times the CPU ({min(ratios):.1f} to {max(ratios):.1f}).")
    print(f"Medians of the rounds. The load average is {os.getloadavg()[0]:.1f}.")


async def compare(arguments: argparse.Namespace) -> None:
    rooms, players = arguments.rooms, arguments.players
    async with AsyncExitStack() as running:
        server = await running.enter_async_context(halls_server(rooms, players, db=arguments.db))
        servers = {"Hearthwick": (Bot, server.port, [server.pid])}
        if arguments.evennia:
            evennia = await running.enter_async_context(evennia_server(arguments.evennia, rooms, players))
            servers["Evennia"] = (EvenniaBot, *evennia)
        servers["echo"] = (EchoBot, *running.enter_context(echo_server()))

        bots = {name: list(map(kind, range(players))) for name, (kind, _port, _pids) in servers.items()}
        for name, (_kind, port, pids) in servers.items():
            await log_in_bots(bots[name], port)
            await time_play(bots[name], pids, WARM_UP_SECONDS)
        timings: dict[str, list[Timing]] = {name: [] for name in servers}
        for _round in range(arguments.rounds):
            for name, (_kind, _port, pids) in servers.items():
                timings[name].append(await time_play(bots[name], pids, arguments.seconds))
        report(timings, {name: resident_mib(pids) for name, (_kind, _port, pids) in servers.items()})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--evennia", type=Path, metavar="VENV", help="without it, Evennia is left out")
    parser.add_argument("--db", help="the URL of an empty MySQL database (default: SQLite)")
    parser.add_argument("--players", type=int, default=50)
    parser.add_argument("--rooms", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=10, help="for each server in each round")
    asyncio.run(compare(parser.parse_args()))


if __name__ == "__main__":
    main()
