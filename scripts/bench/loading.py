"""Times a large world's start and hot reload on a real server, while a player types. Linux only.

It uses a copy of the given world, or a generated one as large as the biggest classic MUDs.
"""

import argparse
import asyncio
import os
import shutil
import statistics
import tempfile
import time
from pathlib import Path

from mud.content.loader import area_paths, check_world
from scripts.bench.support.process_stats import cpu_seconds
from scripts.dev.server import ServerProcess, TelnetClient

RUNS = 5
PAUSE_SECONDS = 0.002
AREAS, ROOMS, ITEMS, NPCS = 200, 64, 24, 19
PROSE = "A plain stone passage runs on, as it has for some time. " * 5


def area_text(area: int) -> str:
    lines = ["rooms:"]
    for room in range(ROOMS):
        onward, back = f"r{area}_{(room + 1) % ROOMS}", f"r{area}_{(room - 1) % ROOMS}"
        exits = f"{{north: {onward}, south: {back}, up: r{(area + 1) % AREAS}_{room}}}"
        lines.append(f"  r{area}_{room}: {{name: Passage, description: '{PROSE}', exits: {exits}}}")
    for kind, count in (("items", ITEMS), ("npcs", NPCS)):
        lines.append(f"{kind}:")
        lines += (f"  {kind}{area}_{n}: {{name: thing, description: '{PROSE}', in: r{area}_{n}}}" for n in range(count))
    return "\n".join(lines)


def generate_world(folder: Path) -> None:
    (folder / "areas").mkdir(parents=True)
    (folder / "world.yaml").write_text("format: 1\ntitle: Passages\nstart: r0_0\n")
    for area in range(AREAS):
        (folder / f"areas/{area}.yaml").write_text(area_text(area))


async def time_start(server: ServerProcess) -> tuple[float, float, int]:
    """Seconds until it is ready, seconds of CPU, and peak MiB."""
    began = time.monotonic()
    await server.start()
    seconds = time.monotonic() - began
    return seconds, cpu_seconds([server.pid]), peak_mib(server)


def peak_mib(server: ServerProcess) -> int:
    return int(Path(f"/proc/{server.pid}/status").read_text().partition("VmHWM:")[2].split()[0]) // 1024


async def answer_times(
    player: TelnetClient, server: ServerProcess, *, reloads: int = 0, seconds: float = 0
) -> list[float]:
    """Milliseconds for each `look`, until there have been that many reloads and that many seconds."""
    times, began = [], time.monotonic()
    while server.log.read_text().count("has been reloaded") < reloads or time.monotonic() < began + seconds:
        if "not reloaded" in server.log.read_text() or time.monotonic() > began + 60:
            raise SystemExit(f"The world did not reload:\n{server.log.read_text()}")
        asked = time.monotonic()
        await player.types("look")
        times.append((time.monotonic() - asked) * 1000)
        await asyncio.sleep(PAUSE_SECONDS)
    return times


async def time_reloads(server: ServerProcess, area: Path) -> None:
    player = await TelnetClient.enter(server.port, "create Ada a-long-password")
    await answer_times(player, server, seconds=1)
    idle = await answer_times(player, server, seconds=RUNS)
    original, slowest, delays = area.read_text(encoding="utf-8"), [], []
    for run in range(1, RUNS + 1):
        saved = time.monotonic()
        area.write_text(original.replace("name: ", f"name: {'x' * run}", 1), encoding="utf-8")
        times = await answer_times(player, server, reloads=run)
        delays.append(time.monotonic() - saved)
        slowest.append(max(times + await answer_times(player, server, seconds=0.3)))
    player.close()
    peak = peak_mib(server)
    print(f"No reload: `look` takes {statistics.median(idle):.1f} ms, and at worst {max(idle):.0f} ms")
    print(f"Reloading the largest file ({len(original) // 1024} KiB), {RUNS} times:")
    print(f"  live after {statistics.median(delays):.2f} s (slowest {max(delays):.2f} s); peak {peak} MiB")
    print(f"  slowest `look` in each: {', '.join(f'{ms:.0f}' for ms in slowest)} ms")


async def measure(folder: Path) -> None:
    print(", ".join(f"{count} {kind}" for kind, count in check_world(folder / "world").counts.items()))
    server = ServerProcess(folder)
    try:
        print("First start: {:.2f} s, {:.2f} s of CPU, peak {} MiB".format(*await time_start(server)))
        starts = []
        for _run in range(RUNS):
            server.kill()
            starts.append(await time_start(server))
        medians = map(statistics.median, zip(*starts, strict=True))
        print("Unchanged files, median: {:.2f} s, {:.2f} s of CPU, peak {} MiB".format(*medians))
        await time_reloads(server, max(area_paths(folder / "world"), key=lambda path: path.stat().st_size))
    finally:
        server.kill()
    print(f"Load average: {os.getloadavg()[0]:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("world", nargs="?", type=Path, help="such as one that `mud import` made")
    world = parser.parse_args().world
    with tempfile.TemporaryDirectory() as scratch:
        if world:
            shutil.copytree(world, Path(scratch, "world"))
        else:
            generate_world(Path(scratch, "world"))
        asyncio.run(measure(Path(scratch)))


if __name__ == "__main__":
    main()
