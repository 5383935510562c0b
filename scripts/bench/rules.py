"""Measures what a world's triggers and verbs add to the CPU time of a `look`, in the engine alone."""

import argparse
import tempfile
import time
from pathlib import Path
from statistics import median

import yaml

from mud.content.loader import load_world
from mud.engine.core.clock import GameClock
from mud.engine.engine import GameEngine

ADA = "@ada"
ITEMS = 10
LOOKS_A_ROUND = 500


def engine_with(triggers: int, verbs: int) -> GameEngine:
    """A game whose triggers and verbs are all about the room that the player is in, and the things in it."""
    events = [
        *({kind: "hall"} for kind in ("enter", "leave")),
        *({kind: f"item{number}"} for kind in ("examine", "read", "take", "wear") for number in range(ITEMS)),
        *({"verb": f"verb{number}"} for number in range(verbs)),
        {"say": "hello"},
    ]
    rule = {"when": [{"counter": {"id": "air", "at_most": 0}}], "do": [{"tell": "Air: {air}."}]}
    area = {
        "rooms": {"hall": {"name": "Hall", "description": "A long, cold hall.", "exits": {"north": "hall"}}},
        "items": {f"item{number}": {"name": f"crate {number}", "in": "hall"} for number in range(ITEMS)},
        "verbs": {
            f"verb{number}": {"commands": [f"verb{number} {{item}}", f"look {{thing}} way{number}"], **rule}
            for number in range(verbs)
        },
        "triggers": {
            f"trigger{number}": {"event": events[number % len(events)], "instead": number % 3 == 0, **rule}
            for number in range(triggers)
        },
    }
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "areas").mkdir()
        (folder / "world.yaml").write_text("format: 1\ntitle: Rules\nstart: hall\ncounters: {air: {start: 9}}\n")
        (folder / "areas" / "hall.yaml").write_text(yaml.safe_dump(area))
        engine = GameEngine(load_world(folder), seed=0, clock=GameClock())
    engine.enter(ADA, "Ada")
    return engine


def microseconds_a_look(engine: GameEngine) -> float:
    started = time.process_time()
    for _look in range(LOOKS_A_ROUND):
        for line in engine.play(ADA, "look").outcomes[0].report:
            str(line)
    return (time.process_time() - started) / LOOKS_A_ROUND * 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--triggers", type=int, default=1000)
    parser.add_argument("--verbs", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=40)
    arguments = parser.parse_args()
    # The second empty world shows how much two equal ones differ by chance.
    engines = {
        "none": engine_with(0, 0),
        f"{arguments.triggers:,} triggers, {arguments.verbs:,} verbs": engine_with(arguments.triggers, arguments.verbs),
        "none, again": engine_with(0, 0),
    }
    rounds = [[microseconds_a_look(engine) for engine in engines.values()] for _round in range(arguments.rounds)]
    for column, name in enumerate(engines):
        cost, ratio = median(each[column] for each in rounds), median(each[column] / each[0] for each in rounds)
        print(f"{name:<30} {cost:7.1f} µs of CPU a look  x{ratio:.3f}")


if __name__ == "__main__":
    main()
