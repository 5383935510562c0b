"""Measures narrated turns a second against the number of API endpoints. Every player always has a turn waiting."""

import argparse
import asyncio
import os
from contextlib import AsyncExitStack
from statistics import median
from time import monotonic

from scripts.bench.support.bots import Bot, log_in_bots
from scripts.bench.support.halls import halls_server
from scripts.bench.support.process_stats import cpu_seconds
from scripts.bench.support.slow_model import IDEA, PROSE, narrator_flags, slow_model


async def keep_asking(bot: Bot, turns: list[float]) -> None:
    while True:
        began = monotonic()
        await bot.types(IDEA, PROSE.lower())
        turns.append(monotonic() - began)


async def measure(endpoints: int, arguments: argparse.Namespace) -> None:
    slots, latency, seconds = arguments.slots, arguments.latency, arguments.seconds
    async with AsyncExitStack() as running:
        models = [await running.enter_async_context(slow_model(latency, slots)) for _ in range(endpoints)]
        server = await running.enter_async_context(halls_server(0, arguments.players, narrator_flags(models, slots)))
        bots = list(map(Bot, range(arguments.players)))
        await log_in_bots(bots, server.port, "guest")
        await bots[0].types(IDEA, PROSE.lower())  # The first turn waits for libraries to load.
        turns: list[float] = []
        async with asyncio.TaskGroup() as group:
            asking = [group.create_task(keep_asking(bot, turns)) for bot in bots]
            await asyncio.sleep(2.5 * latency)
            turns.clear()
            cpu_before = cpu_seconds([server.pid])
            await asyncio.sleep(seconds)
            for task in asking:
                task.cancel()
        cpu_ms = 1000 * (cpu_seconds([server.pid]) - cpu_before) / len(turns)
    most = endpoints * slots / latency
    print(f"| {endpoints} | {most:g} | {len(turns) / seconds:.1f} | {median(turns):.1f} | {cpu_ms:.0f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("endpoints", type=int, nargs="*", default=(1, 2, 4, 8))
    parser.add_argument("--slots", type=int, default=4, help="replies that an endpoint works on at once")
    parser.add_argument("--latency", type=float, default=1, help="seconds a reply")
    parser.add_argument("--players", type=int, default=64)
    parser.add_argument("--seconds", type=float, default=20)
    arguments = parser.parse_args()
    print("| endpoints | replies a second on offer | turns a second | median wait, s | server CPU ms a turn |")
    print("|" + "---|" * 5)
    for endpoints in arguments.endpoints:
        asyncio.run(measure(endpoints, arguments))
    print(f"The load average is {os.getloadavg()[0]:.1f}.")


if __name__ == "__main__":
    main()
