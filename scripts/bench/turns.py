"""Measures a narrated turn with a scripted API: model calls, the prompt's cacheable prefix, and the server's time.

The server runs in its own process, and is played over telnet. It needs the dev and local extras.
"""

import argparse
import asyncio
import json
import os
import sys
import tempfile
import time
from dataclasses import dataclass
from importlib import import_module
from itertools import cycle, islice
from statistics import mean, median, quantiles
from typing import Any

import psutil

from memory import estimate_tokens
from scripts.dev.server import TelnetClient, free_port, plain_environment

# Imported by name, to keep mypy out of the untyped test helpers.
scripted = import_module("tests.support.scripted_model")

PROSE = "Snow hisses on the warm stones. Somebody further up the street is beating a rug, and losing. You go on."
# A round trip through the starter world's town. Each line has the command that a model would choose for it, if any.
TOUR = (
    ("I stoop for that length of metal", "take iron bar"),
    ("I wonder aloud how old the mule might be", None),
    ("I stroll off towards the town", "north"),
    ("I squint at what is nailed up there", "read notice"),
    ("I carry on up the hill", "north"),
    ("I follow my nose further", "north"),
    ("I make for somewhere that sells beer", "east"),
    ("Bettany, how is trade this winter?", None),
    ("I shake the snow from my sleeves and thaw out", None),
    ("I wander back outside", "west"),
    ("I amble down the street", "south"),
    ("I keep on downhill", "south"),
    ("I trudge back to the cart", "south"),
    ("I let that length of metal fall", "drop iron bar"),
)


@dataclass(frozen=True, slots=True)
class Cost:
    """The measurements of one turn."""

    calls: int
    background_calls: int
    tokens: int
    repeated: float
    seconds: float
    cpu_seconds: float


def as_sent(request: dict[str, Any]) -> str:
    """Tools first, as servers lay a prompt out."""
    return json.dumps([request["tools"], request["messages"]], ensure_ascii=False)


async def play(client: TelnetClient, model: Any, server: psutil.Process, turns: int) -> list[Cost]:
    costs: list[Cost] = []
    wanted: list[object] = []
    model.script = lambda request: (wanted.pop() if wanted else PROSE) if request.get("tools") else "NONE"
    before = ""
    for line, command in islice(cycle(TOUR), turns):
        model.requests.clear()
        wanted[:] = [scripted.action(command)] if command else []
        started, cpu_before = time.perf_counter(), sum(server.cpu_times()[:2])
        answer = await client.types(line)
        seconds = time.perf_counter() - started
        if "You go on." not in answer:
            raise SystemExit(f"{line!r} was not narrated: {answer}")
        await asyncio.sleep(0.05)  # For the summaries and facts that follow some turns.
        cpu = sum(server.cpu_times()[:2]) - cpu_before
        own = [request for request in model.requests if request.get("tools")]
        prompt = as_sent(own[0])
        repeated = estimate_tokens(os.path.commonprefix([before, prompt])) / estimate_tokens(prompt)  # noqa: RUF071
        costs.append(Cost(len(own), len(model.requests) - len(own), estimate_tokens(prompt), repeated, seconds, cpu))
        before = prompt
    return costs[1:]  # The first waits for libraries to load, and has no turn before it.


async def measure(turns: int) -> list[Cost]:
    with tempfile.TemporaryDirectory() as data:
        async with scripted.ScriptedModel() as model:
            port = free_port()
            flags = f"--telnet-port {port} --ssh-port 0 --web-port 0 --embedder off --no-throttle --llm-model scripted"
            server = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", "mud", "serve", "--data", data, "--llm-url", model.url, *flags.split()),
                stdout=asyncio.subprocess.PIPE,
                env=plain_environment(),
                cwd=data,
            )
            try:
                assert server.stdout
                await server.stdout.readuntil(b"Ready")
                client = await TelnetClient.enter(port, "create Ada tide-and-tallow-9")
                return await play(client, model, psutil.Process(server.pid), turns)
            finally:
                server.terminate()
                await server.wait()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=140)
    costs = asyncio.run(measure(max(3, parser.parse_args().turns)))
    calls = [cost.calls + cost.background_calls for cost in costs]
    milliseconds = [1000 * cost.seconds for cost in costs]
    print(f"{len(costs)} turns, at a load average of {os.getloadavg()[0]:.1f}")
    print(f"calls a turn, background included: median {median(calls):g}, mean {mean(calls):.2f}")
    print(f"first prompt of a turn: median {median(cost.tokens for cost in costs):.0f} tokens (estimated)")
    print(f"repeats the start of the last turn's: median {median(cost.repeated for cost in costs):.0%}")
    print(f"line to prompt: median {median(milliseconds):.0f} ms, 95% under {quantiles(milliseconds, n=20)[-1]:.0f} ms")
    print(f"server CPU a turn, background included: mean {1000 * mean(cost.cpu_seconds for cost in costs):.0f} ms")


if __name__ == "__main__":
    main()
