"""Fuzzes one of the parsers with atheris: python -m scripts.fuzz TARGET [--seconds N] [--folder DIR]

A finding is an unexpected exception, an error in the log, or an input that takes over a few seconds. Each kind is
written once to DIR/TARGET/findings, and the run continues. Pass such a file to --replay to reproduce it.
"""

import argparse
import hashlib
import os
import random
import sys
import tempfile
import time
import traceback
from pathlib import Path

import atheris

from scripts.fuzz.mutations import mutated
from scripts.fuzz.target import TARGETS, FuzzTarget, try_input

SLOW_SECONDS = 3
LONGEST_INPUT = 16_000


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="python -m scripts.fuzz", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--seconds", type=int, default=180)
    parser.add_argument("--folder", type=Path, default=Path("build/fuzz"), help="a later run goes on from its corpus")
    parser.add_argument("--replay", type=Path, metavar="FILE")
    arguments = parser.parse_args()
    spec = TARGETS[arguments.target]
    with atheris.instrument_imports(include=["mud"], exclude=modules_outside(spec.instrumented)):
        open_target = spec.load()
    with tempfile.TemporaryDirectory() as scratch, open_target(Path(scratch)) as target:
        if arguments.replay:
            try_input(target, arguments.replay.read_bytes())
            return 0
        return fuzz(target, arguments.folder / arguments.target, arguments.seconds)


def modules_outside(places: tuple[str, ...]) -> list[str]:
    """The modules not under these paths. atheris can include only whole packages, and exclude only single modules."""
    mud = Path(__file__).resolve().parents[2] / "mud"
    files = [file.relative_to(mud) for file in mud.rglob("*.py")]
    others = [file for file in files if not any(file.is_relative_to(place) for place in places)]
    return [".".join(("mud", *file.with_suffix("").parts)) for file in others]


def fuzz(target: FuzzTarget, folder: Path, seconds: int) -> int:
    corpus, findings = folder / "corpus", folder / "findings"
    for made in (corpus, findings):
        made.mkdir(parents=True, exist_ok=True)
    for seed in target.seeds:
        (corpus / hashlib.sha1(seed.encode()).hexdigest()).write_text(seed, encoding="utf-8")
    kinds: set[str] = set()
    tried, began = 0, time.monotonic()

    def note(kind: str, data: bytes, account: str) -> None:
        if kind not in kinds:
            kinds.add(kind)
            (findings / kind).write_bytes(data)
            print(f"Found {findings / kind}\n{account}", flush=True)

    def try_one(data: bytes) -> None:
        nonlocal tried
        if time.monotonic() - began > seconds:
            print(f"{tried:,} inputs in {time.process_time():.0f} s of CPU; {len(kinds)} findings", flush=True)
            os._exit(bool(kinds))  # libFuzzer never returns, and has an exit status of its own.
        tried, started = tried + 1, time.process_time()
        try:
            try_input(target, data)
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            kind = f"{type(error).__name__}-{Path(place.filename).stem}-{place.lineno}"
            note(kind, data, traceback.format_exc(limit=-6))
        if (spent := time.process_time() - started) > SLOW_SECONDS:
            note("slow", data, f"It took {spent:.1f} s.")

    def mutate(data: bytes, longest: int, seed: int) -> bytes:
        dice = random.Random(seed)
        if dice.random() < 0.3:
            return bytes(atheris.Mutate(data, longest))
        return mutated(data.decode(errors="replace"), target.words, dice).encode(errors="replace")[:longest]

    flags = [f"-max_len={LONGEST_INPUT}", "-len_control=0", "-timeout=120", "-verbosity=0", "-print_funcs=0"]
    atheris.Setup([sys.argv[0], str(corpus), f"-artifact_prefix={findings}/", *flags], try_one, custom_mutator=mutate)
    atheris.Fuzz()
    return 0


if __name__ == "__main__":
    sys.exit(main())
