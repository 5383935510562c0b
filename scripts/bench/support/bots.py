"""Telnet bots that play the halls world on loopback: 40% look, 20% say, 20% move, 20% take and drop.

Every answer is checked, so a wrong answer can't count as a fast one.
"""

import asyncio
import random
import re
import resource
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from time import monotonic

from scripts.bench.support.halls import PASSWORD, hall_of
from scripts.bench.support.process_stats import cpu_seconds
from scripts.dev.server import GO_AHEAD, PATIENCE_SECONDS, REFUSAL, TELNET_OFFER

LOGINS_AT_ONCE = 10
COLOUR = re.compile(rb"\x1b\[[\d;]*m")


@dataclass(frozen=True, slots=True)
class Timing:
    """The response times and server CPU of one period of play."""

    seconds: float
    waits: list[float]  # In order of length.
    cpu_seconds: float

    @property
    def cpu_ms(self) -> float:
        return 1000 * self.cpu_seconds / len(self.waits)

    @property
    def rate(self) -> float:
        return len(self.waits) / self.seconds

    def wait_ms(self, share: float) -> float:
        return 1000 * self.waits[int(share * (len(self.waits) - 1))]


class Bot:
    """One simulated player, with its own hall and token."""

    def __init__(self, number: int) -> None:
        self.number = number
        self.name = f"Bot{number}"
        self.hall = hall_of(number)
        self._dice = random.Random(number)
        self._plan: deque[tuple[str, str]] = deque()

    async def connect(self, port: int) -> None:
        self._reader, self._writer = await asyncio.open_connection("127.0.0.1", port)
        self._unread = b""
        await self.answer()

    async def log_in(self, login: str = "") -> None:
        await self.types(login or f"create {self.name} {PASSWORD}")
        await self.types(f"report to {self.hall}")  # Whoever has been before is there already.
        await self.types("look", f"hall {self.hall}\r\n")

    async def types(self, line: str, expected: str = "") -> bytes:
        self.send(line)
        if expected.encode() not in (answer := await self.answer()):
            raise SystemExit(f"{self.name} typed {line!r} and was answered {answer[-400:]!r}")
        return answer

    def send(self, line: str) -> None:
        self._writer.write(line.encode() + b"\r\n")

    async def answer(self) -> bytes:
        """Read up to the next prompt, and return it in lower case."""
        while GO_AHEAD not in self._unread:
            if not (more := await self._reader.read(65_536)):
                raise SystemExit(f"The server hung up on {self.name}, after {self._unread[-400:]!r}")
            self._unread += more
            for verb, option in TELNET_OFFER.findall(more):
                self._writer.write(REFUSAL[verb] + option)
        received, _mark, self._unread = self._unread.partition(GO_AHEAD)
        return COLOUR.sub(b"", received).lower()

    async def play(self, seconds: float, every: float, waits: list[float]) -> None:
        """Play, adding each response time to `waits`.

        With `every`, commands are sent at that interval, and a wait is timed from when its command was due. A stall
        therefore counts against every command that it delays.
        """
        due, end = monotonic() + self._dice.uniform(0, every), monotonic() + seconds
        while due < end:
            if every:
                await asyncio.sleep(due - monotonic())
            await self.types(*self._next_line())
            waits.append(monotonic() - due)
            due = due + every if every else monotonic()

    async def finish_plan(self) -> None:
        """Go back to the hall, and put the token down."""
        while self._plan:
            await self.types(*self._plan.popleft())

    def hang_up(self) -> None:
        self._writer.transport.abort()

    def _next_line(self) -> tuple[str, str]:
        if not self._plan:
            hall, yard, token = f"hall {self.hall}\r\n", f"yard {self.hall}\r\n", f"brass{self.number} token"
            words = f"good evening {self._dice.getrandbits(32):x}"
            look, say = [("look", hall)], [(f"say {words}", words)]
            walk = [("north", yard), ("south", hall)]
            juggle = [(f"get disc{self.number}", token), (f"drop disc{self.number}", token)]
            self._plan += self._dice.choice((look, look, look, look, say, say, walk, juggle))
        return self._plan.popleft()


async def log_in_bots(bots: Sequence[Bot], port: int, login: str = "", at_once: int = LOGINS_AT_ONCE) -> None:
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    connecting, logging_in = asyncio.Semaphore(10 * at_once), asyncio.Semaphore(at_once)

    async def enter(bot: Bot) -> None:
        async with connecting, asyncio.timeout(PATIENCE_SECONDS):
            await bot.connect(port)
            async with logging_in:
                await bot.log_in(login)

    await asyncio.gather(*map(enter, bots))


async def time_play(
    bots: Sequence[Bot], pids: Sequence[int], seconds: float, every: float = 0, settle: float = 0
) -> Timing:
    """Time a period of play. Without `every`, each bot sends its next command as soon as it has an answer.

    CPU is counted for `settle` seconds more, to take in the work that the server put off.
    """
    waits: list[float] = []
    cpu_before, began = cpu_seconds(pids), monotonic()
    async with asyncio.timeout(seconds + PATIENCE_SECONDS):
        await asyncio.gather(*(bot.play(seconds, every, waits) for bot in bots))
    played = monotonic() - began
    await asyncio.sleep(settle)
    return Timing(played, sorted(waits), cpu_seconds(pids) - cpu_before)
