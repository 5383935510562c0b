"""The agent loop: ask the model, run its calls and give it the results, until it answers or reaches a limit.

No tools are offered in the last round, after two rounds in a row in which every call failed, or after a repeated call,
which is not run. A lookup or a refused action may be tried again once something has changed.
"""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import aclosing
from dataclasses import dataclass, field, replace

from mud.agent import events
from mud.agent.completion import until
from mud.agent.events import Emit, RunResult, Stop
from mud.agent.model import Fault, Message, Model, ModelError, Reply, Request, ToolCall, Usage
from mud.agent.prose import ProseFilter, sentences_of
from mud.agent.styles import Style, ToolsStyle
from mud.agent.styles.base import CallResults, ParsedReply
from mud.agent.tools import Toolbox, ToolResult, cut, finish

FAILED_ROUNDS = 2
COMPACTED_RESULT_BYTES = 2_000
_LAST_ROUND = "\n\n(No more tools or commands can be used. Give your answer now, true to the results so far.)"

log = logging.getLogger(__name__)

Compact = Callable[[], Awaitable[Sequence[Message]]]


@dataclass(frozen=True, slots=True)
class Limits:
    """The limits on one run. `seconds` applies only if the request has no deadline."""

    rounds: int = 10
    seconds: float = 25
    calls_per_round: int = 8


async def run_agent(
    model: Model,
    request: Request,
    toolbox: Toolbox,
    *,
    emit: Emit,
    style: Style | None = None,
    context: object = None,
    limits: Limits | None = None,
    compact: Compact | None = None,
    user_names: Sequence[str] = (),
) -> RunResult:
    """Run to an answer. A model's fault is in the result, not raised; cancel the task to stop early.

    `compact` gives shorter messages to open with, should the model find the request's too long. A reply ends where
    it starts to write the turn of one of `user_names`.
    """
    limits = limits or Limits()
    if request.deadline is None:
        request = replace(request, deadline=asyncio.get_running_loop().time() + limits.seconds)
    style = style if style and toolbox.specs else ToolsStyle()
    run = _AgentRun(model, request, _CallRunner(toolbox, context), style, limits, emit, compact, user_names)
    try:
        stop, error = await run.all_rounds(), None
    except ModelError as fault:
        stop, error = Stop.FAULT, fault
    result = RunResult(stop, "".join(run.said).strip(), run.usage, error)
    await emit(events.Finished(result))
    return result


def _bad_reply(reply: Reply) -> ModelError:
    why = "was cut off; --llm-max-output-tokens may be too low" if reply.cut_off else "held neither prose nor a call"
    log.warning("The model's reply %s", why)
    return ModelError(Fault.BAD_REPLY, f"the reply {why}")


@dataclass
class _CallRunner:
    """Runs a model's calls, and detects repeated calls and rounds that keep failing."""

    toolbox: Toolbox
    context: object
    stuck: Stop | None = None
    _failed_rounds: int = 0
    _done: set[tuple[str, str]] = field(default_factory=set)
    # A lookup or a refused action may come out differently once something has changed.
    _tried_since_change: set[tuple[str, str]] = field(default_factory=set)

    async def run(self, call: ToolCall) -> ToolResult:
        same = (call.name, call.arguments.casefold())
        if not call.flaw and (same in self._done or same in self._tried_since_change):
            self.stuck = Stop.REPEATED
            return ToolResult("Error: you already made this call, so it was not run again.", failed=True)
        result = await self.toolbox.run(call, self.context)
        if self.toolbox.acts(call) and not result.failed:
            self._done.add(same)
            self._tried_since_change.clear()
        elif not call.flaw:
            self._tried_since_change.add(same)
        return result

    def end_round(self, ran: CallResults) -> None:
        self._failed_rounds = self._failed_rounds + 1 if all(result.failed for _, result in ran) else 0
        if self._failed_rounds >= FAILED_ROUNDS:
            self.stuck = self.stuck or Stop.FAILING


@dataclass
class _AgentRun:
    """The state of one run of the loop."""

    model: Model
    request: Request
    runner: _CallRunner
    style: Style
    limits: Limits
    emit: Emit
    compact: Compact | None
    user_names: Sequence[str]
    transcript: list[Message] = field(default_factory=list)
    said: list[str] = field(default_factory=list)
    already_told: set[str] = field(default_factory=set)  # Models say again what they said in an earlier reply.
    usage: Usage = field(default_factory=Usage)
    retries: set[Fault] = field(default_factory=lambda: {Fault.CONTEXT_TOO_LONG, Fault.BAD_REPLY})

    async def all_rounds(self) -> Stop:
        for number in range(1, self.limits.rounds + 1):
            is_last = number == self.limits.rounds
            forced = self.runner.stuck or (Stop.ROUND_CAP if is_last else None)
            said_before = len(self.said)
            try:
                answered = await self._round(number, may_call=not forced)
            except ModelError as error:
                await self.emit(events.RoundEnded(number))
                # A second try would tell again what the reader has already seen.
                if is_last or error.fault not in self.retries or len(self.said) > said_before:
                    raise
                await self._prepare_retry(error.fault)
                continue
            await self.emit(events.RoundEnded(number))
            if answered:
                break
        return forced or Stop.ANSWERED

    async def _round(self, number: int, may_call: bool) -> bool:
        # Tools run outside the deadline, so that it never ends an action halfway.
        async with until(self.request.deadline):
            reply, parsed = await self._ask(number, may_call)
        ran = await self._run_calls(parsed.calls)
        closing = [parsed.closing] if parsed.closing else []
        closing += [result.text for call, result in ran if call.name == finish.spec.name]
        if ran and (not closing or any(result.failed for _, result in ran)):
            self.runner.end_round(ran)
            self.transcript += self.style.record(reply, ran)
            return False
        await self._say(sentences_of("\n".join(closing), self.user_names))
        return True

    async def _run_calls(self, calls: Sequence[ToolCall]) -> CallResults:
        most = self.limits.calls_per_round
        too_many = f"Only {most} calls run at a time. This one and any after it did not."
        ran = []
        for written in (*calls[:most], *(replace(call, flaw=too_many) for call in calls[most : most + 1])):
            call = self.runner.toolbox.normalize(written)
            result = await self.runner.run(call)
            ran.append((call, result))
            await self.emit(events.ToolRan(call, result))
        return ran

    async def _prepare_retry(self, fault: Fault) -> None:
        self.retries.remove(fault)
        if fault is not Fault.CONTEXT_TOO_LONG:
            return
        self.transcript = [replace(each, content=cut(each.content, COMPACTED_RESULT_BYTES)) for each in self.transcript]
        if self.compact:
            async with until(self.request.deadline):
                self.request = replace(self.request, messages=tuple(await self.compact()))

    async def _ask(self, number: int, may_call: bool) -> tuple[Reply, ParsedReply]:
        tools = self.runner.toolbox.specs
        messages = [*self.request.messages, *self.transcript]
        if tools and not may_call:
            # Not a message of its own: some chat templates refuse a user's straight after a tool's.
            messages[-1] = replace(messages[-1], content=messages[-1].content + _LAST_ROUND)
        request = self.style.ask(replace(self.request, messages=tuple(messages)), tools, may_call)
        await self.emit(events.RoundStarted(number, request))
        reply = await self._listen(request)
        parsed = self.style.read(reply, tools)
        if reply.cut_off and parsed.calls:
            raise _bad_reply(reply)
        if parsed.calls and not (tools and may_call):
            parsed = ParsedReply()  # Its closing words go too, since they count on the calls.
        if not (parsed.calls or self.said or sentences_of(parsed.closing, self.user_names)):
            raise _bad_reply(reply)
        return reply, parsed

    async def _listen(self, request: Request) -> Reply:
        prose, pieces = ProseFilter(self.user_names), []
        async with aclosing(self.model.stream(request)) as chunks:
            async for chunk in chunks:
                if isinstance(chunk, Reply):
                    reply = chunk
                elif self.style.streams:
                    pieces.append(chunk)
                    await self._say(prose.feed(chunk))
                    if prose.has_ended:  # A looping model would otherwise run on to its token limit.
                        reply = Reply("".join(pieces))
                        break
        self.usage += reply.usage
        await self._say(prose.finish(reply.cut_off))
        self.already_told = {sentence.strip() for sentence in self.said}
        await self.emit(events.Replied(reply))
        return reply

    async def _say(self, sentences: Iterable[str]) -> None:
        for sentence in sentences:
            if sentence.strip() not in self.already_told:
                self.said.append(sentence)
                await self.emit(events.Sentence(sentence))
