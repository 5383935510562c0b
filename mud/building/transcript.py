"""The playtest transcript format: commands, each followed by the text expected in its answer.

Spacing and curly quotes don't matter. A command that is refused or not understood fails, unless words are expected of
it. Words before the first command are expected of what a new player first reads.
"""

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
    """Text that must, or must not, appear in an answer."""

    line: int
    words: str
    is_wanted: bool


@dataclass(frozen=True, slots=True)
class TranscriptStep:
    """One player's command, and the expectations of its answer."""

    line: int
    player: str
    command: str  # Empty to check only what has arrived unasked.
    expectations: list[Expectation] = field(default_factory=list)


def read_transcript(path: Path) -> str:
    """Read a transcript file as UTF-8, or raise `WorldError`."""
    content = read_source(path).content
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise WorldError([Problem(str(path), line, "this is not UTF-8 text; save the file as UTF-8")]) from None


def parse_transcript(transcript: str, name: str) -> list[TranscriptStep]:
    """Parse a transcript, or raise `WorldError`.

    Text above the first command is expected when the first player arrives.
    """
    steps: list[TranscriptStep] = []
    players: dict[str, str] = {}

    def error_at(line: int, reason: str) -> WorldError:
        return WorldError([Problem(name, line, reason)])

    for number, line in enumerate(map(str.strip, re.split(r"\r\n?|\n", transcript)), 1):
        if not line or line.startswith("#"):
            continue
        if typed := _COMMAND.fullmatch(line):
            player = typed[1] or FIRST_PLAYER
            steps.append(TranscriptStep(number, players.setdefault(player.casefold(), player), typed[2].strip()))
            if len(steps) > MOST_STEPS or len(players) > MOST_PLAYERS:
                raise error_at(number, f"a transcript has at most {MOST_STEPS:,} commands and {MOST_PLAYERS} players")
            if len(steps[-1].command) > LONGEST_COMMAND:
                raise error_at(number, f"a command has at most {LONGEST_COMMAND:,} characters")
            continue
        words = (line[1:] if line[0] in "!\\" else line).strip()
        if not words:
            raise error_at(number, f"no words follow the {line}")
        steps = steps or [TranscriptStep(number, FIRST_PLAYER, "")]
        steps[-1].expectations.append(Expectation(number, words, is_wanted=line[0] != "!"))
    if not any(step.command for step in steps):
        raise error_at(1, "there is no command here; write each as '> look', with the words to expect beneath it")
    return steps


def format_step(step: TranscriptStep, answer: list[str]) -> list[str]:
    """Format a step and its answer as transcript lines that would pass if played."""
    lines = (line.strip() for text in answer for line in text.splitlines() if line.strip())
    escaped = (f"\\{line}" if line[0] in "#!\\" or _COMMAND.fullmatch(line) else line for line in lines)
    return [f"{step.player if step.player != FIRST_PLAYER else ''}> {step.command}".rstrip(), *escaped, ""]
