"""Records each run of the narrator or the builder, for the admin console and the metrics."""

import time
from collections import Counter, deque
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any

from mud.agent import events
from mud.agent.model import Message, Usage
from mud.building.builder import events as building
from mud.narrator.events import Event, TurnBegan, TurnEnded
from mud.narrator.narration import Narration
from mud.net.web.run_steps import clipped, prompt_step, step_for
from mud.store.runs import BEGAN, ENDED, RunEvent, Runs

MOST_STEPS = 500
RECENT_TIMINGS = 200
FAILED, STOPPED = "failed", "stopped"  # A run's fault, where it is none of the model's.


@dataclass(slots=True)
class Timings:
    """The count and total of some durations, with the latest of them for quantiles."""

    count: int = 0
    seconds: float = 0
    recent: deque[float] = field(default_factory=lambda: deque(maxlen=RECENT_TIMINGS))

    def add(self, seconds: float) -> None:
        self.count += 1
        self.seconds += seconds
        self.recent.append(seconds)

    def quantile(self, share: float) -> float:
        return sorted(self.recent)[int(share * len(self.recent))]


@dataclass(slots=True)
class _Run:
    """A run in progress."""

    number: int
    agent: str
    character: str
    began: float = field(default_factory=time.monotonic)
    asked: float = 0
    steps: int = 0
    messages: tuple[Message, ...] = ()


class RunRecorder:
    """An observer that stores runs step by step, whether or not anyone is watching, and totals time and tokens."""

    def __init__(self, runs: Runs) -> None:
        self.turns = Timings()
        self.replies = Timings()
        self.usage = Usage()
        self.outcomes: Counter[tuple[str, str]] = Counter()  # By agent, and "ok", "failed" or "stopped".
        self._runs = runs
        self._running: dict[Hashable, _Run] = {}
        self._last_number = 0

    @property
    def running(self) -> set[int]:
        return {run.number for run in self._running.values()}

    def watch_narrator(self, turn: Narration, event: Event) -> None:
        match event:
            case TurnBegan():
                self._begin(turn, "narrator", turn.character, turn.memory.name, turn.log.line)
            case TurnEnded(prose, _fault, _reason, is_stopped=True):
                self._end(turn, prose, STOPPED)
            case TurnEnded(prose, fault, reason):
                self._end(turn, prose, str(fault or (FAILED if reason else "")), reason)
            case _:
                self._record_step(turn, event)

    def watch_builder(self, build: building.Build, event: building.Event) -> None:
        match event:
            case building.BuildBegan():
                self._begin(build, "builder", build.character, build.name, build.request)
            case building.StepBegan(stage, percent):
                self._store(self._running[build], "stage", {"stage": stage, "percent": percent})
            case building.BuildEnded(summary, _reason, is_stopped=True):
                self._end(build, summary, STOPPED)
            case building.BuildEnded(summary, reason):
                self._end(build, summary, FAILED if reason else "", reason)
            case _:
                self._record_step(build, event)

    def _begin(self, key: Hashable, agent: str, character: str, name: str, line: str) -> None:
        # Numbered by the clock, so that nothing need be read at start. Microseconds still fit a JavaScript number.
        self._last_number = max(self._last_number + 1, time.time_ns() // 1000)
        self._running[key] = run = _Run(self._last_number, agent, character)
        self._store(run, BEGAN, {"agent": agent, "name": name, "line": line})

    def _record_step(self, key: Hashable, event: Event) -> None:
        if (run := self._running.get(key)) is None:
            return
        if isinstance(event, events.RoundStarted):
            self._store(run, "prompt", prompt_step(event, run.messages))
            run.asked, run.messages = time.monotonic(), event.request.messages
        elif step := step_for(event, run.character):
            self._store(run, *step)
        if isinstance(event, events.Replied):
            self.replies.add(time.monotonic() - run.asked)
            self.usage += event.reply.usage

    def _end(self, key: Hashable, prose: str, fault: str, reason: str = "") -> None:
        if run := self._running.pop(key, None):
            seconds = time.monotonic() - run.began
            self.outcomes[run.agent, STOPPED if fault == STOPPED else FAILED if fault else "ok"] += 1
            if run.agent == "narrator":
                self.turns.add(seconds)
            self._store(run, ENDED, {"prose": prose, "fault": fault, "reason": reason, "seconds": round(seconds, 2)})

    def _store(self, run: _Run, kind: str, body: dict[str, Any]) -> None:
        if run.steps < MOST_STEPS - 1 or kind == ENDED:
            self._runs.add(run.character, RunEvent(run.number, run.steps, kind, time.time(), clipped(body)))
            run.steps += 1
