"""Plays a transcript on a fresh game: no model, no database, and a clock that moves only when told to."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from mud.building.transcript import Step, steps_in, written
from mud.content.problems import Problem, WorldError, did_you_mean, quoted
from mud.content.values import seconds_in
from mud.content.world import World
from mud.engine.core.clock import GameClock
from mud.engine.core.outcomes import Outcome
from mud.engine.engine import GameEngine
from mud.engine.rules.travel import teleport

MOST_WAKINGS = 50_000

_STRAIGHTENED = str.maketrans("‘’“”", "''\"\"")


@dataclass(frozen=True, slots=True)
class Playtest:
    name: str
    commands: int  # How many passed.
    failure: Problem | None  # The first, after which nothing more was played.
    played: str  # All that was typed and answered, as a transcript.
    last_answer: str

    def __str__(self) -> str:
        if self.failure is None:
            return f"{self.name}: passed, {self.commands} command{'s' * (self.commands != 1)}"
        return "\n    ".join([str(self.failure), *self.last_answer.splitlines()])


def playtest(world: World, transcript: str, name: str = "transcript", *, seed: int = 0) -> Playtest:
    table, played, last, commands = _Table(world, seed), list[str](), list[str](), 0
    try:
        for step in steps_in(transcript, name):
            try:
                answer, trouble = table.take(step)
            except _Unplayable as reason:
                return Playtest(name, commands, Problem(name, step.line, str(reason)), "\n".join(played), "")
            played += (last := written(step, answer))
            if failure := _failure(step, answer, trouble, name):
                return Playtest(name, commands, failure, "\n".join(played), "\n".join(last))
            commands += bool(step.command)
    except WorldError as error:
        return Playtest(name, 0, error.problems[0], "", "")
    return Playtest(name, commands, None, "\n".join(played), "\n".join(last))


def _failure(step: Step, answer: list[str], trouble: str, name: str) -> Problem | None:
    said = _plain(" ".join(answer))
    for expected in step.expectations:
        words = _plain(expected.words)
        # Capitals count, or "The Beacon" would be found in "The bridge to the beacon is raised."
        if (words in (said.lower() if words == words.lower() else said)) != expected.is_wanted:
            verb = "expected" if expected.is_wanted else "did not expect"
            return Problem(name, expected.line, f"{verb} {quoted(expected.words)}, but the game went:")
    if trouble and not any(expected.is_wanted for expected in step.expectations):
        return Problem(name, step.line, f"this {trouble}; if that is right, write the answer beneath it")
    return None


def _plain(words: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", words).translate(_STRAIGHTENED).split())


class _Unplayable(Exception):
    """A step that cannot be carried out."""


class _Table:
    def __init__(self, world: World, seed: int) -> None:
        self._seconds = 0.0
        self._wakings = 0
        self._engine = GameEngine(world, seed=seed, clock=GameClock(source=lambda: self._seconds))
        self._unread: dict[str, list[str]] = {}

    def take(self, step: Step) -> tuple[list[str], str]:
        """What the player was told, and what went wrong if anything did."""
        character, trouble = f"@{step.player.casefold()}", ""
        if character not in self._unread:
            self._unread[character] = []
            self._deliver(self._engine.enter(character, step.player))
        if step.command:
            self._unread[character].clear()  # Older words must not pass for this command's answer.
            trouble = self._direct(character, step.command) if step.command[0] == "/" else self._play(character, step)
        answer, self._unread[character] = self._unread[character], []
        return answer, trouble

    def _play(self, character: str, step: Step) -> str:
        reply = self._engine.play(character, step.command)
        outcomes = reply.outcomes + (self._engine.fall_back(character, reply.handoff) if reply.handoff else [])
        self._deliver(outcomes)
        if reply.handoff and reply.handoff.reason == "free":
            return "is not understood without a narrator"
        # An NPC's stock answer to talk counts as a refusal in the engine, but nothing has gone wrong.
        judged = reply.outcomes if reply.handoff and reply.handoff.reason == "speech" else outcomes
        return "is refused" if any(outcome.refused and outcome.actor == character for outcome in judged) else ""

    def _direct(self, character: str, command: str) -> str:
        word, _space, argument = " ".join(command.split()).partition(" ")
        if word.casefold() == "/wait":
            try:
                self._wait(seconds_in(argument))
            except ValueError as error:
                raise _Unplayable(error) from None
        elif word.casefold() != "/goto":
            raise _Unplayable("the slash commands of a transcript are '/wait DURATION' and '/goto ROOM'")
        elif argument in (rooms := self._engine.world.rooms):
            self._deliver(self._engine.run(character, partial(teleport, room=argument)))
        else:
            raise _Unplayable(f"there is no room {quoted(argument)}{did_you_mean(argument, rooms)}")
        return ""

    def _wait(self, seconds: float) -> None:
        until = self._seconds + seconds
        while (due := self._engine.seconds_until_due()) is not None and self._seconds + due <= until:
            self._wakings += 1
            if self._wakings > MOST_WAKINGS:
                raise _Unplayable(f"timers have rung over {MOST_WAKINGS:,} times in this transcript; wait less")
            self._seconds += due + 1e-6  # Rounding could otherwise leave it just short of due.
            self._deliver(self._engine.run_due())
        self._seconds = max(self._seconds, until)

    def _deliver(self, outcomes: Iterable[Outcome]) -> None:
        for outcome in outcomes:
            for character, lines in outcome.told.items():
                self._unread[character] += map(str, lines)
