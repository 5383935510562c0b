"""A soak test for leaks: fifty players stay, while others join, play, ask the narrator, save, load and leave.

Visitors come by telnet, SSH and the web, as guests or to their accounts, and some first give a wrong password. They
leave by /quit, by hanging up, or by hanging up in a narrator's turn. The narrator is a scripted API, and there is no
embedder. The result is the slope of a least-squares line through the server's resident memory after the warm-up.
"""

import argparse
import asyncio
import random
import secrets
from collections import Counter
from dataclasses import dataclass
from statistics import linear_regression
from time import monotonic
from urllib.request import ProxyHandler, Request, build_opener

import psutil

from scripts.bench.support.bots import Bot, log_in_bots, time_play
from scripts.bench.support.halls import PASSWORD, halls_server
from scripts.bench.support.process_stats import resident_mib
from scripts.bench.support.slow_model import IDEA, PROSE, narrator_flags, slow_model
from scripts.bench.support.ssh_and_web_bots import SshBot, WebBot
from scripts.dev.server import PATIENCE_SECONDS, ServerProcess, free_port

RESIDENTS = 50
VISITORS = 12
SECONDS_BETWEEN_LINES = 0.5
LINK_DEAD_SECONDS = 1
WRONG_PASSWORDS = 0.25  # The share of visits that follow a failed login.
SAMPLES = 30


class TelnetBot(Bot):
    """A visitor by telnet."""

    async def enter(self, port: int, is_guest: bool) -> None:
        await self.connect(port)
        await self.types("guest" if is_guest else f"connect {self.name} {PASSWORD}")

    async def fail_to_log_in(self, port: int) -> None:
        await self.connect(port)
        await self.types(f"connect {self.name} not-the-password", "wrong password")
        self.hang_up()


@dataclass(frozen=True, slots=True)
class Visitor:
    """One who comes again and again, always in the same way."""

    bot: TelnetBot | SshBot | WebBot
    port: int
    is_guest: bool
    dice: random.Random

    async def keep_visiting(self, until: float, counts: Counter[str]) -> None:
        while monotonic() < until:
            async with asyncio.timeout(PATIENCE_SECONDS):
                if self.dice.random() < WRONG_PASSWORDS:
                    await self.bot.fail_to_log_in(self.port)
                    counts.update(failures=1)
                counts.update(visits=1, commands=await self._visit())
            await asyncio.sleep(self.dice.uniform(0, 2 * LINK_DEAD_SECONDS))

    async def _visit(self) -> int:
        bot, waits = self.bot, list[float]()
        await bot.enter(self.port, self.is_guest)
        await bot.types(f"report to {bot.hall}" if self.is_guest else "look", f"hall {bot.hall}\r\n")
        await bot.types("/save visit", "saved")
        await bot.play(self.dice.uniform(1, 5), SECONDS_BETWEEN_LINES / 2, waits)
        await bot.finish_plan()
        await bot.types(IDEA, PROSE.lower())
        await bot.types("/load visit", "loaded")
        bot.send(self.dice.choice(("/quit", "look", IDEA)))
        await asyncio.sleep(0.05)
        bot.hang_up()
        if isinstance(bot, WebBot):
            await bot.close()
        return len(waits)


def make_visitors(telnet_port: int, ssh_port: int, web_port: int) -> list[Visitor]:
    ways = ((TelnetBot, telnet_port), (SshBot, ssh_port), (WebBot, web_port))
    visitors = []
    for number in range(RESIDENTS, RESIDENTS + VISITORS):
        kind, port = ways[number % len(ways)]
        visitors.append(Visitor(kind(number), port, is_guest=number % 2 == 1, dice=random.Random(number)))
    return visitors


def count_tasks(metrics: Request) -> int:
    with build_opener(ProxyHandler({})).open(metrics, timeout=30) as page:
        return next(int(float(line.split()[1])) for line in page if line.startswith(b"mud_tasks "))


async def resources(server: ServerProcess, metrics: Request) -> str:
    tasks, process = await asyncio.to_thread(count_tasks, metrics), psutil.Process(server.pid)
    return f"{tasks} | {process.num_fds()} | {process.num_threads()}"


async def soak(minutes: float) -> dict[float, float]:
    """Play for this long, and return the server's resident MiB by the minute of play."""
    ssh_port, web_port, token = free_port(), free_port(), secrets.token_hex(16)
    metrics = Request(f"http://127.0.0.1:{web_port}/metrics", headers={"Authorization": f"Bearer {token}"})
    flags = f"--ssh-port {ssh_port} --web-port {web_port} --link-dead-seconds {LINK_DEAD_SECONDS}".split()
    secret = f'metrics_token = "{token}"'
    async with (
        slow_model(0.2, 16) as model,
        halls_server(1000, RESIDENTS + VISITORS, [*flags, *narrator_flags([model], 16)], settings=secret) as server,
    ):
        bots = list(map(Bot, range(RESIDENTS + VISITORS)))
        await log_in_bots(bots, server.port)
        for bot in bots[RESIDENTS:]:
            bot.hang_up()
        visitors = make_visitors(server.port, ssh_port, web_port)
        counts: Counter[str] = Counter()
        sizes: dict[float, float] = {}
        samples = max(2, min(SAMPLES, round(2 * minutes)))
        seconds = 60 * minutes / samples
        print("| minute | commands | visits | failed logins | MiB | tasks | open files | threads |\n|" + "---|" * 8)
        for minute in (stretch * seconds / 60 for stretch in range(1, samples + 1)):
            visiting = (visitor.keep_visiting(monotonic() + seconds, counts) for visitor in visitors)
            playing = time_play(bots[:RESIDENTS], [server.pid], seconds, SECONDS_BETWEEN_LINES)
            timing, _none = await asyncio.gather(playing, asyncio.gather(*visiting))
            counts.update(commands=len(timing.waits))
            await asyncio.sleep(3 * LINK_DEAD_SECONDS)  # With the visitors gone, samples can be compared.
            sizes[minute] = resident_mib([server.pid])
            so_far = f"{minute:g} | {counts['commands']:,} | {counts['visits']:,} | {counts['failures']:,}"
            print(f"| {so_far} | {sizes[minute]:.2f} | {await resources(server, metrics)} |", flush=True)
    return sizes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--minutes", type=float, default=30)
    parser.add_argument("--warm-up", type=float, help="minutes that the fit leaves out; by default, the first third")
    arguments = parser.parse_args()
    warm_up = arguments.minutes / 3 if arguments.warm_up is None else arguments.warm_up
    fitted = {minute: size for minute, size in asyncio.run(soak(arguments.minutes)).items() if minute >= warm_up}
    if len(fitted) < 2:
        raise SystemExit("Fewer than two samples came after the warm-up.")
    slope = linear_regression(list(fitted), list(fitted.values())).slope
    print(f"After a warm-up of {warm_up:g} minutes, {len(fitted)} samples fit a slope of {slope:+.3f} MiB a minute.")


if __name__ == "__main__":
    main()
