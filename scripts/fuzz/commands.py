"""Fuzzes the engine's command parser. An input is a room, a language and then commands, one to a line."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from mud.content.loader import load_world, starter_world_folder
from mud.content.world import World
from mud.engine.core.clock import GameClock
from mud.engine.core.outcomes import Outcome
from mud.engine.engine import GameEngine
from mud.engine.options import options
from mud.engine.rules.travel import teleport
from mud.languages import catalogue_for
from mud.session.limits import LimitSettings
from mud.session.terminal.text import plain
from scripts.fuzz.target import FuzzTarget

ADA, BO = "@ada", "@bo"
MOST_LINES = 12
OTHER_LINES = (
    "alias x take all; drop all except it\nx\nunalias x\nagain",
    "give 5 coins to Bo\ntell Bo hello\nfollow Bo\ngroup Bo\nignore Bo\n3n2e\n:waves\n'hello\ntake 2.key and them",
    "拿起所有东西\n给Bo三个金币\n往北走然后看看\n对Bo说你好\n把它放进包里",
)


@contextmanager
def open_target(_scratch: Path) -> Iterator[FuzzTarget]:
    world = load_world(starter_world_folder())

    def run(text: str) -> None:
        room, language, *lines = [*text.split("\n"), ""]
        play(engine_in(world, room), lines[:MOST_LINES], language)

    seeds = [f"\n{language}\n{lines}" for lines in OTHER_LINES for language in ("en", "zh")]
    for room in world.rooms:
        commands = [option.command for option in options(engine_in(world, room).view(ADA))]
        seeds += ["\n".join((room, "en", *commands[at : at + 6])) for at in range(0, min(len(commands), 12), 6)]
    verbs = engine_in(world, "").context.grammar.verbs.values()
    words = {word for verb in verbs for way in verb.phrasings for word in way.replace("|", " ").split()}
    words |= {thing.name for thing in (*world.items.values(), *world.npcs.values())}
    yield FuzzTarget(
        run, seeds, [*sorted(words), *(f"\n{verb.phrasings[0].split()[0]} " for verb in verbs), "Bo", "all"]
    )


def engine_in(world: World, room: str) -> GameEngine:
    engine = GameEngine(world, seed=1, clock=GameClock(source=lambda: 0))
    for character in (ADA, BO):
        engine.enter(character, character[1:].title())
        if room in world.rooms:
            engine.run(character, lambda turn: teleport(turn, room))
    return engine


def play(engine: GameEngine, lines: Iterable[str], language: str = "en") -> None:
    for line in as_typed(lines):
        engine.is_chat(ADA, line)
        reply = engine.play(ADA, line)
        outcomes = reply.outcomes + (engine.fall_back(ADA, reply.handoff) if reply.handoff else [])
        assert any(outcome.told.get(ADA) for outcome in outcomes), "A line had no answer."
        engine.clock.set(engine.clock.now() + 4)
        render(outcomes + engine.run_due(), language)


def as_typed(lines: Iterable[str]) -> list[str]:
    """Clean lines as a session does before it passes them to the engine."""
    longest = LimitSettings().longest_line
    return [cleaned for line in lines if (cleaned := plain(line[:longest]).strip())]


def render(outcomes: Iterable[Outcome], language: str = "en") -> None:
    for text in (text for outcome in outcomes for told in outcome.told.values() for text in told):
        text.render(catalogue_for("zh" if language == "zh" else "en")).encode()
