"""The steps of a build: plan, write, then check, playtest and fix until nothing is left.

Each step is one run of the agent loop with a fresh context, which holds only the task, the plan and what is left to do.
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
from mud.building.builder.draft_tools import READ_TOOLS, WRITE_TOOLS, Workspace
from mud.building.builder.events import Event, StepBegan
from mud.building.builder.prompt_templates import BuildPrompts

PLANNING_ROUNDS = 15
STEP_ROUNDS = 40
MOST_STEPS = 6
MOST_SUBAGENTS = 8
REQUEST_SECONDS = 600
BUILD_SECONDS = 2 * 3600
CUT_SHORT = "The last step ended before it was finished, so the plan may not be carried out in full."
UNTOUCHED = "No file has been changed."


class _OutOfRequests(Exception):
    """The build has used all of its model requests."""


class _RequestTimeout(ModelWrapper):
    """Limits each model request to `REQUEST_SECONDS`, since the whole build's deadline is hours away."""

    async def stream(self, request: Request) -> AsyncGenerator[str | Reply, None]:
        reply = await complete(self._inner, request, REQUEST_SECONDS)
        yield reply.text
        yield reply


@dataclass(frozen=True, slots=True)
class WorkflowConfig:
    """The model that a build uses, its limits, and the research tools that every step has."""

    model: Model
    style: Style
    payer: Payer
    output_tokens: int
    requests: int
    research: Sequence[Tool]


@dataclass(eq=False)
class Workflow:
    """Runs one build's steps, and counts its requests and sub-agents."""

    workspace: Workspace
    prompts: BuildPrompts
    config: WorkflowConfig
    emit: Callable[[Event], None]
    summary: str = ""
    halt_reason: str = ""  # Set once no more requests can be made.
    _plan: str = ""
    _requests: int = 0
    _subagents: int = 0
    _deadline: float = field(default_factory=lambda: asyncio.get_running_loop().time() + BUILD_SECONDS)

    async def run(self) -> Findings:
        """Run the steps, and return the problems that are left."""
        draft = self.workspace.draft
        self.emit(StepBegan("plan"))
        rounds = min(PLANNING_ROUNDS, self.config.requests // 2)
        self._plan, _is_done = await self._run_agent(self.prompts.task("plan"), READ_TOOLS, rounds)
        findings = Findings([], [])
        for number in range(MOST_STEPS):
            if self.halt_reason:
                break
            step, before = "mend" if number else "write", draft.changes()
            self.emit(StepBegan(step))
            task = self.prompts.task(step, self._plan, self.summary, findings.errors + findings.warnings)
            said, is_done = await self._run_agent(task, (*READ_TOOLS, *WRITE_TOOLS, self._subagent_tool()), STEP_ROUNDS)
            self.summary = said or self.summary
            self.emit(StepBegan("check"))
            found = await run_in_background(self.workspace.checker.check_and_playtest)
            findings = Findings(
                found.errors, found.warnings + [CUT_SHORT] * (not is_done) + [UNTOUCHED] * (not draft.changed())
            )
            # A model that was told what is wrong, and changed nothing, will do no better for being told again.
            if not (findings.errors or findings.warnings) or (number and draft.changes() == before):
                break
        return findings

    def _subagent_tool(self) -> Tool:
        async def spawn_subagent(
            task: Annotated[str, "The part to make: its file, its ids, and how it joins on"],
        ) -> str:
            """Hand one part of a large plan to another builder. It has your files and plan, and reports when done."""
            self._subagents += 1
            if self._subagents > MOST_SUBAGENTS:
                raise ToolError(f"A build has at most {MOST_SUBAGENTS} sub-agents. Do the rest yourself.")
            brief = self.prompts.task("part", self._plan, part=task)
            report, is_done = await self._run_agent(brief, (*READ_TOOLS, *WRITE_TOOLS), STEP_ROUNDS)
            changed = ", ".join(self.workspace.draft.changed())
            return f"{report}\n{CUT_SHORT * (not is_done)}\nFiles changed so far: {changed}"

        return tool(spawn_subagent)

    async def _run_agent(self, task: str, tools: Sequence[Tool], rounds: int) -> tuple[str, bool]:
        """Run the agent loop on a task. Returns its final text, and whether it finished rather than was cut off."""
        config, final_text = self.config, ""

        async def on_event(event: events.Event) -> None:
            nonlocal final_text
            match event:
                case events.RoundStarted():
                    self._requests += 1
                    if self._requests > config.requests:
                        raise _OutOfRequests
                case events.Replied(reply):
                    final_text = reply.text.partition("<tool_call_result")[0].strip()
                case events.ToolRan(call, result) if call.name == finish.spec.name and not result.failed:
                    final_text = result.text.strip() or final_text
            self.emit(event)

        messages = (Message("system", self.prompts.rules), Message("user", task))
        request = Request(
            messages,
            max_tokens=config.output_tokens,
            priority=Priority.BACKGROUND,
            payer=config.payer,
            deadline=self._deadline,
        )
        toolbox = Toolbox([*tools, *config.research, finish])
        try:
            result = await run_agent(
                _RequestTimeout(config.model),
                request,
                toolbox,
                emit=on_event,
                style=config.style,
                context=self.workspace,
                limits=Limits(rounds),
            )
        except _OutOfRequests:
            self.halt_reason = f"It used all of its {config.requests} requests (--builder-requests)."
            return "", False
        if result.error and result.error.fault is not Fault.BAD_REPLY:
            self.halt_reason = f"The model failed: {result.error}"
        return "" if result.error else final_text, result.stop is Stop.ANSWERED
