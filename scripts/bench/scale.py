"""Measures response time, CPU and memory with many players in a large world, each typing every five seconds."""

import argparse
import asyncio
import os

from scripts.bench.support.bots import Bot, log_in_bots, time_play
from scripts.bench.support.halls import halls_server
from scripts.bench.support.process_stats import resident_mib

SECONDS_BETWEEN_LINES = 5
SIZES = ("500x1000", "500x10000", "5000x10000")


async def measure(players: int, rooms: int, arguments: argparse.Namespace) -> None:
    async with halls_server(rooms, players, db=arguments.db) as server:
        first, *rest = bots = list(map(Bot, range(players)))
        await log_in_bots([first], server.port)  # The first login pays for one-off loading.
        empty = resident_mib([server.pid])
        await log_in_bots(rest, server.port, "guest" if arguments.guests else "")
        await time_play(bots, [server.pid], SECONDS_BETWEEN_LINES, SECONDS_BETWEEN_LINES)
        timing = await time_play(bots, [server.pid], arguments.seconds, SECONDS_BETWEEN_LINES)
        full = resident_mib([server.pid])
        print(
            f"| {players:,} | {rooms:,} | {timing.cpu_ms:.2f} | {timing.cpu_seconds / timing.seconds:.0%} "
            f"| {timing.wait_ms(0.5):.1f} | {timing.wait_ms(0.99):.1f} | {timing.wait_ms(1):.0f} "
            f"| {full:.0f} | {1024 * (full - empty) / len(rest):.0f} |",
            flush=True,
        )
        for bot in bots:
            bot.hang_up()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", default=SIZES, metavar="PLAYERSxROOMS", help=f"default: {' '.join(SIZES)}")
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--guests", action="store_true", help="quicker to bring in, with no passwords to hash")
    parser.add_argument("--db", help="the URL of an empty MySQL database, for one size (default: SQLite)")
    arguments = parser.parse_args()
    print("| players | rooms | CPU ms a command | of a core | p50 ms | p99 ms | worst ms | MiB | KiB a player |")
    print("|" + "---|" * 9)
    for size in arguments.sizes:
        players, rooms = map(int, size.split("x"))
        asyncio.run(measure(players, rooms, arguments))
    print(f"The load average is {os.getloadavg()[0]:.1f}.")


if __name__ == "__main__":
    main()
