"""A transcript: the commands that an author would type, and the words that should come back."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from mud.content.problems import Problem, WorldError
from mud.content.yaml_source import read_source

MOST_STEPS = 10_000
MOST_PLAYERS = 20
LONGEST_COMMAND = 1000
FIRST_PLAYER = "Tester"

_COMMAND = re.compile(r"(\w{2,24})?[>＞](.*)")


@dataclass(frozen=True, slots=True)
class Expectation:
    line: int
    words: str
    is_wanted: bool


@dataclass(frozen=True, slots=True)
class Step:
    line: int
    player: str
    command: str  # Empty to only listen.
    expectations: list[Expectation] = field(default_factory=list)


def read_transcript(path: Path) -> str:
    """Raises `WorldError`."""
    content = read_source(path).content
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise WorldError([Problem(str(path), line, "this is not UTF-8 text; save the file as UTF-8")]) from None


def steps_in(transcript: str, name: str) -> list[Step]:
    """Raises `WorldError`. Words above the first command are expected of the first player's arrival."""
    steps: list[Step] = []
    players: dict[str, str] = {}

    def refuse(line: int, reason: str) -> WorldError:
        return WorldError([Problem(name, line, reason)])

    for number, line in enumerate(map(str.strip, re.split(r"\r\n?|\n", transcript)), 1):
        if not line or line.startswith("#"):
            continue
        if typed := _COMMAND.fullmatch(line):
            player = typed[1] or FIRST_PLAYER
            steps.append(Step(number, players.setdefault(player.casefold(), player), typed[2].strip()))
            if len(steps) > MOST_STEPS or len(players) > MOST_PLAYERS:
                raise refuse(number, f"a transcript has at most {MOST_STEPS:,} commands and {MOST_PLAYERS} players")
            if len(steps[-1].command) > LONGEST_COMMAND:
                raise refuse(number, f"a command has at most {LONGEST_COMMAND:,} characters")
            continue
        words = (line[1:] if line[0] in "!\\" else line).strip()
        if not words:
            raise refuse(number, f"no words follow the {line}")
        steps = steps or [Step(number, FIRST_PLAYER, "")]
        steps[-1].expectations.append(Expectation(number, words, is_wanted=line[0] != "!"))
    if not any(step.command for step in steps):
        raise refuse(1, "there is no command here; write each as '> look', with the words to expect beneath it")
    return steps


def written(step: Step, answer: list[str]) -> list[str]:
    """A step and its answer, as lines that would pass as a transcript."""
    lines = (line.strip() for text in answer for line in text.splitlines() if line.strip())
    escaped = (f"\\{line}" if line[0] in "#!\\" or _COMMAND.fullmatch(line) else line for line in lines)
    return [f"{step.player if step.player != FIRST_PLAYER else ''}> {step.command}".rstrip(), *escaped, ""]
