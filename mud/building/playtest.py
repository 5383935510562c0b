"""Runs a playtest transcript on a fresh game, with no model, no database and a simulated clock."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from mud.building.transcript import TranscriptStep, format_step, parse_transcript
from mud.content.problems import Problem, WorldError, did_you_mean, quoted
from mud.content.values import seconds_in
from mud.content.world import World
from mud.engine.core.clock import GameClock
from mud.engine.core.outcomes import Outcome
from mud.engine.engine import GameEngine
from mud.engine.rules.travel import teleport

MOST_TIMER_RUNS = 50_000

_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")


@dataclass(frozen=True, slots=True)
class PlaytestResult:
    """The outcome of one transcript. Its `str` is what `mud playtest` prints."""

    name: str
    commands: int  # How many commands passed.
    failure: Problem | None  # The first failure. Play stops there.
    played: str  # Every command and answer, in transcript form.
    last_answer: str

    def __str__(self) -> str:
        if self.failure is None:
            return f"{self.name}: passed, {self.commands} command{'s' * (self.commands != 1)}"
        return "\n    ".join([str(self.failure), *self.last_answer.splitlines()])


def playtest(world: World, transcript: str, name: str = "transcript", *, seed: int = 0) -> PlaytestResult:
    """Play a transcript, stopping at the first failure. `name` is the file name used in messages."""
    game, played, last, commands = _TestGame(world, seed), list[str](), list[str](), 0
    try:
        for step in parse_transcript(transcript, name):
            try:
                answer, problem = game.run_step(step)
            except _StepError as reason:
                return PlaytestResult(name, commands, Problem(name, step.line, str(reason)), "\n".join(played), "")
            played += (last := format_step(step, answer))
            if failure := _failure(step, answer, problem, name):
                return PlaytestResult(name, commands, failure, "\n".join(played), "\n".join(last))
            commands += bool(step.command)
    except WorldError as error:
        return PlaytestResult(name, 0, error.problems[0], "", "")
    return PlaytestResult(name, commands, None, "\n".join(played), "\n".join(last))


def _failure(step: TranscriptStep, answer: list[str], problem: str, name: str) -> Problem | None:
    """The first of a step's expectations that the answer does not meet."""
    said = _normalise(" ".join(answer))
    for expected in step.expectations:
        words = _normalise(expected.words)
        # Capitals count, or "The Beacon" would be found in "The bridge to the beacon is raised."
        if (words in (said.lower() if words == words.lower() else said)) != expected.is_wanted:
            verb = "expected" if expected.is_wanted else "did not expect"
            return Problem(name, expected.line, f"{verb} {quoted(expected.words)}, but the game went:")
    if problem and not any(expected.is_wanted for expected in step.expectations):
        return Problem(name, step.line, f"this {problem}; if that is right, write the answer beneath it")
    return None


def _normalise(words: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", words).translate(_STRAIGHT_QUOTES).split())


class _StepError(Exception):
    """A transcript step cannot be run."""


class _TestGame:
    """A game engine with a simulated clock, and each player's unread output."""

    def __init__(self, world: World, seed: int) -> None:
        self._seconds = 0.0
        self._timer_runs = 0
        self._engine = GameEngine(world, seed=seed, clock=GameClock(source=lambda: self._seconds))
        self._unread: dict[str, list[str]] = {}

    def run_step(self, step: TranscriptStep) -> tuple[list[str], str]:
        """Return the lines that the player received, and what went wrong if anything did."""
        character, problem = f"@{step.player.casefold()}", ""
        if character not in self._unread:
            self._unread[character] = []
            self._deliver(self._engine.enter(character, step.player))
        if step.command:
            self._unread[character].clear()  # Older words must not pass for this command's answer.
            problem = (
                self._run_directive(character, step.command) if step.command[0] == "/" else self._play(character, step)
            )
        answer, self._unread[character] = self._unread[character], []
        return answer, problem

    def _play(self, character: str, step: TranscriptStep) -> str:
        reply = self._engine.play(character, step.command)
        outcomes = reply.outcomes + (self._engine.fall_back(character, reply.handoff) if reply.handoff else [])
        self._deliver(outcomes)
        if reply.handoff and reply.handoff.reason == "free":
            return "is not understood without a narrator"
        # An NPC's stock answer to talk counts as a refusal in the engine, but nothing has gone wrong.
        judged = reply.outcomes if reply.handoff and reply.handoff.reason == "speech" else outcomes
        return "is refused" if any(outcome.refused and outcome.actor == character for outcome in judged) else ""

    def _run_directive(self, character: str, command: str) -> str:
        """Run `/wait`, `/goto` or `/restart`."""
        word, _space, argument = " ".join(command.split()).partition(" ")
        if word.casefold() == "/wait":
            try:
                self._wait(seconds_in(argument))
            except ValueError as error:
                raise _StepError(error) from None
        elif word.casefold() == "/restart":
            self._deliver(self._engine.restart(character))
        elif word.casefold() != "/goto":
            raise _StepError("the slash commands of a transcript are '/wait DURATION', '/goto ROOM' and '/restart'")
        elif argument in (rooms := self._engine.world.rooms):
            self._deliver(self._engine.run(character, partial(teleport, room=argument)))
        else:
            raise _StepError(f"there is no room {quoted(argument)}{did_you_mean(argument, rooms)}")
        return ""

    def _wait(self, seconds: float) -> None:
        """Advance the clock, running each timer at the moment that it is due."""
        until = self._seconds + seconds
        while (due := self._engine.seconds_until_due()) is not None and self._seconds + due <= until:
            self._timer_runs += 1
            if self._timer_runs > MOST_TIMER_RUNS:
                raise _StepError(f"timers have rung over {MOST_TIMER_RUNS:,} times in this transcript; wait less")
            self._seconds += due + 1e-6  # Rounding could otherwise leave it just short of due.
            self._deliver(self._engine.run_due())
        self._seconds = max(self._seconds, until)

    def _deliver(self, outcomes: Iterable[Outcome]) -> None:
        for outcome in outcomes:
            for character, lines in outcome.told.items():
                self._unread[character] += map(str, lines)
