"""Times loading a made-up world as large as the biggest classic MUDs, and reading one of its files again."""

import resource
import tempfile
import time
from pathlib import Path

from mud.content.definitions import Area
from mud.content.loading import area_paths, load_world
from mud.content.reading import read_file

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


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "areas").mkdir()
        (folder / "world.yaml").write_text("format: 1\ntitle: Passages\nstart: r0_0\n")
        for area in range(AREAS):
            (folder / f"areas/{area}.yaml").write_text(area_text(area))
        started = time.process_time()
        world = load_world(folder)
        loaded = time.process_time()
        read_file(area_paths(folder)[0], Area)
        reread = time.process_time()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(f"{len(world.rooms)} rooms, {len(world.items)} items, {len(world.npcs)} NPCs")
    print(f"load {loaded - started:.1f} s of CPU, peak {peak} MiB; one file {(reread - loaded) * 1000:.0f} ms")


if __name__ == "__main__":
    main()
