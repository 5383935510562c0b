"""A soak test for leaks: fifty players stay, while others join, play, ask the narrator, save, load and leave.

Visitors are guests or returning accounts. They leave by /quit, by hanging up, or by hanging up in a narrator's turn.
"""

import argparse
import asyncio
import random
import secrets
from collections import Counter
from time import monotonic
from urllib.request import ProxyHandler, Request, build_opener

import psutil

from scripts.bench.support.bots import Bot, log_in_bots, time_play
from scripts.bench.support.halls import PASSWORD, halls_server
from scripts.bench.support.process_stats import resident_mib
from scripts.bench.support.slow_model import IDEA, PROSE, narrator_flags, slow_model
from scripts.dev.server import ServerProcess, free_port

RESIDENTS = 50
VISITORS = 10
SECONDS_BETWEEN_LINES = 0.5
LINK_DEAD_SECONDS = 1
SAMPLES = 10


async def keep_visiting(number: int, port: int, until: float, counts: Counter[str]) -> None:
    dice = random.Random(number)
    while monotonic() < until:
        bot, waits = Bot(number), list[float]()
        await log_in_bots([bot], port, "guest" if number % 2 else f"connect {bot.name} {PASSWORD}")
        await bot.types("/save visit", "saved")
        await bot.play(dice.uniform(1, 5), SECONDS_BETWEEN_LINES / 2, waits)
        await bot.finish_plan()
        await bot.types(IDEA, PROSE.lower())
        await bot.types("/load visit", "loaded")
        bot.send(dice.choice(("/quit", "look", IDEA)))
        await asyncio.sleep(0.05)
        bot.hang_up()
        counts.update(visits=1, commands=len(waits))
        await asyncio.sleep(dice.uniform(0, 2 * LINK_DEAD_SECONDS))


def count_tasks(metrics: Request) -> int:
    with build_opener(ProxyHandler({})).open(metrics, timeout=30) as page:
        return next(int(float(line.split()[1])) for line in page if line.startswith(b"mud_tasks "))


async def sample(server: ServerProcess, metrics: Request) -> str:
    tasks, process = await asyncio.to_thread(count_tasks, metrics), psutil.Process(server.pid)
    return f"{resident_mib([server.pid]):.1f} | {tasks} | {process.num_fds()} | {process.num_threads()}"


async def soak(minutes: float) -> None:
    web_port, token = free_port(), secrets.token_hex(16)
    metrics = Request(f"http://127.0.0.1:{web_port}/metrics", headers={"Authorization": f"Bearer {token}"})
    flags = f"--web-port {web_port} --link-dead-seconds {LINK_DEAD_SECONDS}".split()
    secret = f'metrics_token = "{token}"'
    async with (
        slow_model(0.2, 16) as model,
        halls_server(1000, RESIDENTS + VISITORS, [*flags, *narrator_flags([model], 16)], settings=secret) as server,
    ):
        bots = list(map(Bot, range(RESIDENTS + VISITORS)))
        await log_in_bots(bots, server.port)
        residents, visitors = bots[:RESIDENTS], bots[RESIDENTS:]
        for visitor in visitors:
            visitor.hang_up()
        counts: Counter[str] = Counter()
        print("| minute | commands | visits | MiB | tasks | open files | threads |\n|" + "---|" * 7)
        for stretch in range(1, SAMPLES + 1):
            seconds = 60 * minutes / SAMPLES
            visiting = (keep_visiting(each.number, server.port, monotonic() + seconds, counts) for each in visitors)
            playing = time_play(residents, [server.pid], seconds, SECONDS_BETWEEN_LINES)
            timing, _none = await asyncio.gather(playing, asyncio.gather(*visiting))
            counts.update(commands=len(timing.waits))
            await asyncio.sleep(3 * LINK_DEAD_SECONDS)  # With the visitors gone, samples can be compared.
            so_far = f"{stretch * seconds / 60:g} | {counts['commands']:,} | {counts['visits']:,}"
            print(f"| {so_far} | {await sample(server, metrics)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--minutes", type=float, default=20)
    asyncio.run(soak(parser.parse_args().minutes))


if __name__ == "__main__":
    main()
