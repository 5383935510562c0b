"""One build's fixed flow: read the neighbours and plan, write, then check, playtest and mend.

Each step is a run of the loop with a fresh context, which holds only the task, the plan and what is left to do.
"""

import asyncio
from collections.abc import AsyncGenerator, Callable, Sequence
from dataclasses import dataclass, field
from typing import Annotated

from mud.agent import events
from mud.agent.completion import complete
from mud.agent.events import Stop
from mud.agent.loop import Limits, run_agent
from mud.agent.model import Fault, Message, Model, ModelWrapper, Payer, Priority, Reply, Request
from mud.agent.styles import Style
from mud.agent.tools import Tool, Toolbox, ToolError, finish, tool
from mud.building.background import run_in_background
from mud.building.builder.draft_checks import Findings
from mud.building.builder.draft_tools import READING, WRITING, Bench
from mud.building.builder.events import Event, StepBegan
from mud.building.builder.prompt_templates import Briefing

PLANNING_ROUNDS = 15
STEP_ROUNDS = 40
MOST_STEPS = 6
MOST_SUBAGENTS = 8
REQUEST_SECONDS = 600
BUILD_SECONDS = 2 * 3600
CUT_SHORT = "The last step ended before it was finished, so the plan may not be carried out in full."
UNTOUCHED = "No file has been changed."


class _OutOfRequests(Exception):
    pass


class _Timed(ModelWrapper):
    """A build may take an hour, but no one request should."""

    async def stream(self, request: Request) -> AsyncGenerator[str | Reply, None]:
        reply = await complete(self._inner, request, REQUEST_SECONDS)
        yield reply.text
        yield reply


@dataclass(frozen=True, slots=True)
class Means:
    model: Model
    style: Style
    payer: Payer
    output_tokens: int
    requests: int
    research: Sequence[Tool]


@dataclass(eq=False)
class Flow:
    bench: Bench
    briefing: Briefing
    means: Means
    emit: Callable[[Event], None]
    summary: str = ""
    halt: str = ""  # Why no more can be asked of the model.
    _plan: str = ""
    _requests: int = 0
    _subagents: int = 0
    _deadline: float = field(default_factory=lambda: asyncio.get_running_loop().time() + BUILD_SECONDS)

    async def run(self) -> Findings:
        draft = self.bench.draft
        self.emit(StepBegan("plan"))
        rounds = min(PLANNING_ROUNDS, self.means.requests // 2)
        self._plan, _is_done = await self._ask(self.briefing.task("plan"), READING, rounds)
        findings = Findings([], [])
        for number in range(MOST_STEPS):
            if self.halt:
                break
            step, before = "mend" if number else "write", draft.changes()
            self.emit(StepBegan(step))
            task = self.briefing.task(step, self._plan, self.summary, findings.errors + findings.doubts)
            said, is_done = await self._ask(task, (*READING, *WRITING, self._spawning()), STEP_ROUNDS)
            self.summary = said or self.summary
            self.emit(StepBegan("check"))
            found = await run_in_background(self.bench.inspector.inspect)
            findings = Findings(
                found.errors, found.doubts + [CUT_SHORT] * (not is_done) + [UNTOUCHED] * (not draft.changed())
            )
            # A model that was told what is wrong, and changed nothing, will do no better for being told again.
            if not (findings.errors or findings.doubts) or (number and draft.changes() == before):
                break
        return findings

    def _spawning(self) -> Tool:
        async def spawn_subagent(
            task: Annotated[str, "The part to make: its file, its ids, and how it joins on"],
        ) -> str:
            """Hand one part of a large plan to another builder. It has your files and plan, and reports when done."""
            self._subagents += 1
            if self._subagents > MOST_SUBAGENTS:
                raise ToolError(f"A build has at most {MOST_SUBAGENTS} sub-agents. Do the rest yourself.")
            brief = self.briefing.task("part", self._plan, part=task)
            report, is_done = await self._ask(brief, (*READING, *WRITING), STEP_ROUNDS)
            return (
                f"{report}\n{CUT_SHORT * (not is_done)}\nFiles changed so far: {', '.join(self.bench.draft.changed())}"
            )

        return tool(spawn_subagent)

    async def _ask(self, task: str, tools: Sequence[Tool], rounds: int) -> tuple[str, bool]:
        """The model's last words, and whether it chose to stop there."""
        means, last_words = self.means, ""

        async def note(event: events.Event) -> None:
            nonlocal last_words
            match event:
                case events.RoundStarted():
                    self._requests += 1
                    if self._requests > means.requests:
                        raise _OutOfRequests
                case events.Replied(reply):
                    last_words = reply.text.partition("<tool_call_result")[0].strip()
                case events.ToolRan(call, result) if call.name == finish.spec.name and not result.failed:
                    last_words = result.text.strip() or last_words
            self.emit(event)

        messages = (Message("system", self.briefing.rules), Message("user", task))
        request = Request(
            messages,
            max_tokens=means.output_tokens,
            priority=Priority.BACKGROUND,
            payer=means.payer,
            deadline=self._deadline,
        )
        toolbox = Toolbox([*tools, *means.research, finish])
        try:
            result = await run_agent(
                _Timed(means.model),
                request,
                toolbox,
                emit=note,
                style=means.style,
                context=self.bench,
                limits=Limits(rounds),
            )
        except _OutOfRequests:
            self.halt = f"It used all of its {means.requests} requests (--builder-requests)."
            return "", False
        if result.error and result.error.fault is not Fault.BAD_REPLY:
            self.halt = f"The model failed: {result.error}"
        return "" if result.error else last_words, result.stop is Stop.ANSWERED
