"""Measures how often the truth filter misses an untrue sentence, and how often it withholds a fine one."""

import argparse
import time
from collections.abc import Iterator
from pathlib import Path

import yaml

from mud.content.loader import load_world, starter_world_folder
from mud.engine.core.clock import GameClock
from mud.engine.engine import GameEngine
from mud.narrator.truth.check import false_claim
from mud.narrator.truth.names import WorldNames

FOLDER = Path(__file__).with_name("truth_lines")
WORLDS = {"saltmarsh": Path(__file__).parents[2] / "tests/worlds/saltmarsh", "starter": starter_world_folder()}
WORLDS |= {folder.name: folder for folder in (FOLDER / "worlds").iterdir() if folder.is_dir()}
PLAYER = "@ada"


def verdicts(part: str) -> Iterator[tuple[str, str, bool, float]]:
    """Each sentence, its label, whether it is withheld, and the CPU seconds that took."""
    worlds = {name: load_world(folder) for name, folder in WORLDS.items()}
    for scene in yaml.safe_load((FOLDER / f"{part}.yaml").read_text(encoding="utf-8")):
        engine = GameEngine(worlds[scene["world"]], seed=7, clock=GameClock(source=lambda: 0.0))
        engine.enter(PLAYER, "Ada")
        for command in scene.get("before", ()):
            if any(outcome.refused for outcome in engine.act(PLAYER, command)):
                raise SystemExit(f"{part}.yaml: {command!r} is refused, so its scene can't be set.")
        outcomes = [outcome for command in scene.get("turn", ()) for outcome in engine.act(PLAYER, command)]
        nouns = WorldNames(engine.world)
        for label in ("untrue", "fine"):
            for sentence in scene[label]:
                started = time.process_time()
                claim = false_claim(sentence, engine.view(PLAYER), outcomes, nouns, typed=scene.get("line", ""))
                yield sentence, label, claim is not None, time.process_time() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--errors", action="store_true", help="list the tuning part's mistakes")
    lists_errors = parser.parse_args().errors
    for part in ("tuning", "held_out"):
        found = list(verdicts(part))
        untrue = [withheld for _, label, withheld, _ in found if label == "untrue"]
        fine = [withheld for _, label, withheld, _ in found if label == "fine"]
        milliseconds = 1000 * sum(seconds for *_, seconds in found) / len(found)
        print(
            f"{part}: missed {untrue.count(False)} of {len(untrue)} untrue, withheld {sum(fine)} of {len(fine)} fine, "
            f"{milliseconds:.2f} ms a sentence"
        )
        for sentence, label, withheld, _ in found if lists_errors and part == "tuning" else ():
            if withheld != (label == "untrue"):
                print(f"  {label}: {sentence}")


if __name__ == "__main__":
    main()
