"""Measures a narrated turn with a scripted API: model calls, the prompt's cacheable prefix, and the server's time.

The server runs the starter world in its own process, with no embedder, and is played over telnet. Its web port is on,
so runs are recorded. CPU is that of the whole process, with the summaries and facts that follow some turns.
It needs the dev extra.
"""

import argparse
import asyncio
import json
import os
import re
import sys
import tempfile
import time
from dataclasses import dataclass
from importlib import import_module
from itertools import cycle, islice
from statistics import mean, median
from typing import Any

from memory import estimate_tokens
from scripts.bench.support.process_stats import cpu_seconds
from scripts.dev.server import TelnetClient, free_port, plain_environment

# Imported by name, to keep mypy out of the untyped test helpers.
scripted = import_module("tests.support.scripted_model")

MEMORY_TEMPERATURE = 0.2  # Only summaries and fact extraction ask for it.
STYLES = ("tools", "xml", "json", "pick")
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

    acted: bool
    calls: int
    tokens: int
    repeated: float
    seconds: float
    cpu_seconds: float


class Script:
    """Answers as a model would in one style: with the turn's command if it has one, and then with prose."""

    def __init__(self, style: str) -> None:
        self.style = style
        self.expect("", None)

    def expect(self, line: str, command: str | None) -> None:
        self._line, self._command = line, command
        self.first_request: dict[str, Any] = {}

    def __call__(self, request: dict[str, Any]) -> object:
        if request.get("temperature") == MEMORY_TEMPERATURE:
            return "NONE"
        if not self._line or self._line not in scripted.prompt_of(request):  # A room's text, or an NPC's reaction.
            return PROSE
        command, self._command = self._command, None
        is_first, self.first_request = not self.first_request, self.first_request or request
        if self.style == "pick" and is_first:
            return _number_on_menu(request["messages"][-1]["content"], command)
        if self.style == "json":
            return json.dumps({"text": PROSE, "commands": [{"type": "Action", "targetId": command}] * bool(command)})
        if command and self.style == "xml":
            call = f"<tool>mud_action</tool><params><command>{command}</command></params>"
            return f"<tool_call_result>{call}</tool_call_result>"
        return scripted.action(command) if command else PROSE


def _number_on_menu(prompt: str, command: str | None) -> str:
    if command is None:
        return "0 gesture"
    words = ".*".join(command.split())
    if not (entry := re.search(rf"^(\d+)\W.*{words}", prompt, re.MULTILINE)):
        raise SystemExit(f"{command!r} is not on the menu:\n{prompt}")
    return entry[1]


def as_sent(request: dict[str, Any]) -> str:
    """Tools first, as servers lay a prompt out."""
    return json.dumps([request.get("tools"), request["messages"]], ensure_ascii=False)


async def play(client: TelnetClient, model: Any, pid: int, turns: int) -> list[Cost]:
    costs: list[Cost] = []
    before = ""
    for line, command in islice(cycle(TOUR), len(TOUR) + turns):
        model.requests.clear()
        model.script.expect(line, command)
        started, cpu_before = time.perf_counter(), cpu_seconds([pid])
        answer = await client.types(line)
        seconds = time.perf_counter() - started
        is_told = "Snow hisses" in answer or (command and model.script.style == "pick")  # A move gets no prose there.
        if not (model.script.first_request and is_told):
            raise SystemExit(f"{line!r} was not narrated: {answer}")
        await asyncio.sleep(0.05)  # For the summaries and facts that follow some turns.
        cpu = cpu_seconds([pid]) - cpu_before
        prompt = as_sent(model.script.first_request)
        repeated = estimate_tokens(os.path.commonprefix([before, prompt])) / estimate_tokens(prompt)  # noqa: RUF071
        costs.append(Cost(bool(command), len(model.requests), estimate_tokens(prompt), repeated, seconds, cpu))
        before = prompt
    return costs[len(TOUR) :]  # The first tour waits for libraries and templates to load.


async def measure(style: str, turns: int, seconds_between_chunks: float, keeps_alive: bool = False) -> list[Cost]:
    with tempfile.TemporaryDirectory() as data:
        async with scripted.ScriptedModel(Script(style)) as model:
            model.seconds_between_chunks, model.keeps_alive = seconds_between_chunks, keeps_alive
            port = free_port()
            flags = f"--telnet-port {port} --ssh-port 0 --web-port {free_port()} --embedder off --no-throttle"
            flags += f" --llm-model scripted --llm-style {style} --llm-url {model.url}"
            server = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", "mud", "serve", "--data", data, *flags.split()),
                stdout=asyncio.subprocess.PIPE,
                stderr=asyncio.subprocess.DEVNULL,
                env=plain_environment(),
                cwd=data,
            )
            try:
                assert server.stdout
                await server.stdout.readuntil(b"Ready")
                client = await TelnetClient.enter(port, "create Ada tide-and-tallow-9")
                return await play(client, model, server.pid, turns)
            finally:
                server.terminate()
                await server.wait()


def row(style: str, costs: list[Cost]) -> str:
    def cpu_ms(*acted: bool) -> str:
        return f"{1000 * mean(cost.cpu_seconds for cost in costs if cost.acted in acted):.1f}"

    cells = (
        f"{mean(cost.calls for cost in costs):.2f}",
        f"{median(cost.tokens for cost in costs):.0f}",
        f"{median(cost.repeated for cost in costs):.0%}",
        f"{1000 * median(cost.seconds for cost in costs):.0f}",
    )
    return f"| {' | '.join((style, *cells, cpu_ms(False), cpu_ms(True), cpu_ms(False, True)))} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--styles", nargs="+", choices=STYLES, default=STYLES)
    parser.add_argument("--turns", type=int, default=280)
    parser.add_argument("--chunk-ms", type=float, default=0, help="pause between a reply's chunks; 0 sends all at once")
    parser.add_argument("--keep-alive", action="store_true", help="the API keeps connections open, as hosted ones do")
    arguments = parser.parse_args()
    turns, piece = max(len(TOUR), arguments.turns), scripted.ScriptedModel.PIECE
    pace = f"{arguments.chunk_ms:g} ms apart" if arguments.chunk_ms else "in one write"
    print(f"{turns} turns a style, with no embedder. Prose comes in {-(-len(PROSE) // piece)} chunks, {pace}.")
    print("The API keeps connections open." if arguments.keep_alive else "The API closes each connection.")
    print(
        "| style | calls a turn | first prompt, tokens | repeats the last turn's | line to prompt, ms "
        "| CPU ms: prose alone | with an action | any turn |\n|" + "---|" * 8
    )
    for style in arguments.styles:
        costs = asyncio.run(measure(style, turns, arguments.chunk_ms / 1000, arguments.keep_alive))
        print(row(style, costs), flush=True)
    print(f"The load average is {os.getloadavg()[0]:.1f}.")


if __name__ == "__main__":
    main()
