"""Times `mud import` on a given world, or on a generated CircleMUD world as large as tbaMUD's. Unix only."""

import argparse
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

RUNS = 3
TARGET_SECONDS = 60
ZONES, ROOMS, OBJECTS, MOBILES = 200, 64, 24, 19
PROSE = "A plain stone passage runs on, as it has for some time, and will for more.\n" * 4


def zone_files(zone: int) -> dict[str, str]:
    first = zone * 100
    rooms, objects, mobiles = (range(first, first + count) for count in (ROOMS, OBJECTS, MOBILES))

    def exits(vnum: int) -> str:
        ways = {0: first + (vnum + 1 - first) % ROOMS, 2: first + (vnum - 1 - first) % ROOMS}
        return "".join(f"D{way}\nMore passage.\n~\ndoor~\n{int(vnum % 5 == 0)} -1 {to}\n" for way, to in ways.items())

    resets = "".join(f"M 0 {vnum} 2 {vnum}\nE 1 {vnum} 9 16\n" * 2 for vnum in mobiles)
    names = "thing~\na thing~\nA thing is here.~\n"
    return {
        "wld": "".join(f"#{vnum}\nPassage~\n{PROSE}~\n{zone} d 0\n{exits(vnum)}S\n" for vnum in rooms),
        "obj": "".join(f"#{vnum}\n{names}~\n5 0 an\n0 2 4 3\n5 60 0\nE\nthing~\n{PROSE}~\n" for vnum in objects),
        "mob": "".join(f"#{vnum}\n{names}{PROSE}~\n0 0 0 S\n5 19 7 1d1+50 1d4+1\n50 0\n8 8 0\n" for vnum in mobiles),
        "zon": f"#{zone}\nPassages {zone}~\n{first} {first + 99} 15 2\n{resets}S\n",
    }


def generate_world(folder: Path) -> Path:
    for zone in range(1, ZONES + 1):
        for kind, text in zone_files(zone).items():
            (folder / kind).mkdir(parents=True, exist_ok=True)
            (folder / kind / f"{zone}.{kind}").write_text(f"{text}$\n")
    return folder


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", nargs="?", choices=("circle", "rom"), default="circle")
    parser.add_argument("source", nargs="?", type=Path, metavar="SRC")
    parser.add_argument("--encoding", default="UTF-8")
    arguments = parser.parse_args()
    if arguments.kind == "rom" and not arguments.source:
        parser.error("rom needs a SRC")
    seconds = []
    with tempfile.TemporaryDirectory() as scratch:
        source = arguments.source or generate_world(Path(scratch, "old"))
        command = [sys.executable, "-m", "mud", "import", "--encoding", arguments.encoding, arguments.kind, str(source)]
        for run in range(RUNS):
            began = time.monotonic()
            done = subprocess.run([*command, f"{scratch}/new{run}"], stdout=subprocess.PIPE, text=True)
            seconds.append(time.monotonic() - began)
            if done.returncode:
                return done.returncode
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    peak_mib = used.ru_maxrss // (2**20 if sys.platform == "darwin" else 2**10)
    print(done.stdout.partition("\n")[0])
    print(
        f"{statistics.median(seconds):.1f} s (median of {RUNS}; the target is {TARGET_SECONDS} s), "
        f"{(used.ru_utime + used.ru_stime) / RUNS:.1f} s of CPU, peak {peak_mib} MiB"
    )
    return int(statistics.median(seconds) > TARGET_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
