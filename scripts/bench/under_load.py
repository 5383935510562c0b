"""Measures the response time of plain commands during heavy work. Fifty players each type two lines a second.

The `local` case needs the local extra, and downloads the local model if necessary.
"""

import argparse
import asyncio
import os
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager

from scripts.bench.support.bots import Bot, log_in_bots, time_play
from scripts.bench.support.halls import halls_server
from scripts.bench.support.slow_model import IDEA, PROSE, narrator_flags, slow_model
from scripts.dev.server import ServerProcess

PLAYERS = 50
SECONDS_BETWEEN_LINES = 0.5
WAITING_TURNS = 200
LOGINS = 100
LOCAL_ASKERS = 3


@asynccontextmanager
async def halls_with(others: int, flags: Sequence[str] = ()) -> AsyncIterator[tuple[ServerProcess, list[Bot]]]:
    async with halls_server(1000, PLAYERS + others, flags) as server:
        yield server, list(map(Bot, range(PLAYERS, PLAYERS + others)))


async def time_beside(
    title: str, server: ServerProcess, seconds: float, *work: Callable[[], Awaitable[object]], head_start: float = 0
) -> None:
    """Unless it has a head start, the work begins as the timing does, so that its first rush counts."""

    async def run(job: Callable[[], Awaitable[object]]) -> None:
        await job()

    players = list(map(Bot, range(PLAYERS)))
    await log_in_bots(players, server.port, "guest")
    async with asyncio.TaskGroup() as group:
        jobs = [group.create_task(run(job)) for job in work]
        await asyncio.sleep(head_start)
        timing = await time_play(players, [server.pid], seconds, SECONDS_BETWEEN_LINES)
        for job in jobs:
            job.cancel()
    print(f"| {title} | {timing.wait_ms(0.5):.1f} | {timing.wait_ms(0.99):.1f} | {timing.wait_ms(1):.0f} |", flush=True)


async def keep_asking(bots: Sequence[Bot], expected: str = "") -> None:
    async def ask(bot: Bot) -> None:
        while True:
            await bot.types(IDEA, expected)

    await asyncio.gather(*map(ask, bots))


async def nothing(seconds: float) -> None:
    async with halls_with(0) as (server, _others):
        await time_beside("nothing", server, seconds)


async def waiting(seconds: float) -> None:
    await beside_turns(f"{WAITING_TURNS} narrator turns waiting, renewed as they end", seconds, head_start=5)


async def rush(seconds: float) -> None:
    await beside_turns(f"{WAITING_TURNS} narrator turns, counting the instant in which all are typed", seconds)


async def beside_turns(title: str, seconds: float, head_start: float = 0) -> None:
    slots = 16
    async with slow_model(2, slots) as model, halls_with(WAITING_TURNS, narrator_flags([model], slots)) as halls:
        server, askers = halls
        await log_in_bots(askers, server.port, "guest")
        await askers[0].types(IDEA, PROSE.lower())  # The first turn waits for libraries to load.
        await time_beside(title, server, seconds, lambda: keep_asking(askers, PROSE.lower()), head_start=head_start)


async def logins(seconds: float) -> None:
    async with halls_with(LOGINS) as (server, newcomers):
        arriving = asyncio.Event()

        async def arrive() -> None:
            await log_in_bots(newcomers, server.port, at_once=LOGINS)
            arriving.set()

        await time_beside(f"{LOGINS} logins at once", server, min(seconds, 5), arrive)
        if not arriving.is_set():
            print("The logins had not all finished by then.")


async def local(seconds: float) -> None:
    async with halls_with(LOCAL_ASKERS, ["--narrator", "local"]) as (server, askers):
        await log_in_bots(askers, server.port, "guest")
        while b"narrator: loading" in (status := await askers[0].types("/status")):
            await asyncio.sleep(1)
        if b"narrator: ready" not in status:
            raise SystemExit(f"The local model did not load:\n{server.log.read_text()}")
        await time_beside("the local model, never idle", server, seconds, lambda: keep_asking(askers))


def main() -> None:
    cases = {case.__name__: case for case in (nothing, waiting, rush, logins, local)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--cases", nargs="+", choices=cases, default=cases)
    parser.add_argument("--seconds", type=float, default=20)
    arguments = parser.parse_args()
    print("| beside | p50 ms | p99 ms | worst ms |\n|" + "---|" * 4)
    for name in arguments.cases:
        asyncio.run(cases[name](arguments.seconds))
    print(f"The load average is {os.getloadavg()[0]:.1f}.")


if __name__ == "__main__":
    main()
