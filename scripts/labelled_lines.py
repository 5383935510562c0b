"""The model-labelled lines in narrator_lines/, each with the scene in which it is typed.

A label is `none:WHY`, or the right answers with semicolons between: an interaction's or obstacle's id, or a verb and
the ids or words that its command must have.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import yaml

from mud.content.loader import load_world, starter_world_folder
from mud.content.world import World
from mud.engine.core.clock import GameClock
from mud.engine.core.keys import definition_of
from mud.engine.core.outcomes import Outcome
from mud.engine.core.turn import Turn
from mud.engine.engine import GameEngine
from mud.engine.rules.belongings import create
from mud.engine.rules.travel import teleport
from mud.narrator.pick.choices import Choice

FOLDER = Path(__file__).with_name("narrator_lines")
WORLDS = {"saltmarsh": Path(__file__).parents[1] / "tests/worlds/saltmarsh", "starter": starter_world_folder()}
PLAYER = "@ada"


@dataclass(frozen=True, slots=True)
class Labelled:
    world: str
    line: str
    label: str
    setup: str = ""
    room: str = ""
    holding: tuple[str, ...] = ()

    @property
    def is_doable(self) -> bool:
        return not self.label.startswith("none")

    def accepts(self, choice: Choice) -> bool:
        known = {*choice.command.lower().split(), *(definition_of(thing.id) for thing in choice.things)}
        known |= {word for thing in choice.things for word in thing.names.words}
        answers = [answer.split() for answer in self.label.split(";")]
        return any(head in (choice.verb, choice.command) and known.issuperset(rest) for head, *rest in answers)

    def set_scene(self, engine: GameEngine, character: str) -> list[Outcome]:
        def arrange(turn: Turn) -> None:
            for item in self.holding:
                create(turn, item, character)
            if self.room:
                teleport(turn, self.room)

        outcomes = engine.run(character, arrange)
        for command in filter(None, self.setup.split(";")):
            outcomes += engine.play(character, command).outcomes
        return outcomes

    def engine(self) -> GameEngine:
        engine = GameEngine(world_named(self.world), seed=7, clock=GameClock(source=lambda: 0.0))
        engine.enter(PLAYER, "Ada")
        self.set_scene(engine, PLAYER)
        return engine


@cache
def world_named(name: str) -> World:
    return load_world(WORLDS[name])


def labelled_lines(part: str) -> Iterator[Labelled]:
    for world in WORLDS:
        for scene in yaml.safe_load((FOLDER / f"{world}.{part}.yaml").read_text(encoding="utf-8")):
            where = scene.get("setup", ""), scene.get("room", ""), tuple(scene.get("holding", ()))
            yield from (Labelled(world, line, label, *where) for line, label in scene["lines"].items())
