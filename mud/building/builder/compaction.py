"""Context compaction: shortens the builder's conversation before each request, so that it fits the model."""

import json
from dataclasses import dataclass, replace

from memory import estimate_tokens
from memory.tokens import clip
from mud.agent.model import Message, Reply, Request, ToolCall, ToolSpec
from mud.agent.styles import Style
from mud.agent.styles.base import CallResults, ParsedReply

OPENING_MESSAGES = 2  # The rules and the task, which always stay.
STUB_TOKENS = 60
DROPPED = "\n\n(Your earliest steps are no longer shown. The files hold what you did.)"


@dataclass(frozen=True, slots=True)
class CompactingStyle:
    """Wraps a tool-calling style, and compacts each request to at most `tokens`."""

    inner: Style
    tokens: int

    @property
    def streams(self) -> bool:
        return self.inner.streams

    def ask(self, request: Request, tools: tuple[ToolSpec, ...], may_call: bool) -> Request:
        budget = self.tokens - sum(estimate_tokens(spec.description + json.dumps(spec.parameters)) for spec in tools)
        return self.inner.ask(replace(request, messages=compacted(request.messages, budget)), tools, may_call)

    def read(self, reply: Reply, tools: tuple[ToolSpec, ...]) -> ParsedReply:
        return self.inner.read(reply, tools)

    def record(self, reply: Reply, ran: CallResults) -> list[Message]:
        return self.inner.record(reply, ran)


def compacted(messages: tuple[Message, ...], tokens: int) -> tuple[Message, ...]:
    """Fit messages into `tokens` by shortening the oldest rounds and then dropping them.

    A tool call and its result are always kept or dropped together.
    """
    opening, rounds = list(messages[:OPENING_MESSAGES]), list[list[Message]]()
    for message in messages[OPENING_MESSAGES:]:
        if message.role == "assistant":
            rounds.append([])
        rounds[-1].append(message)
    excess = _size(list(messages)) - tokens
    for at, whole in enumerate(rounds[:-1]):
        if excess > 0:
            rounds[at] = [_shrunk(message, STUB_TOKENS) for message in whole]
            excess -= _size(whole) - _size(rounds[at])
    if excess > 0 and len(rounds) > 1:
        opening[-1] = replace(opening[-1], content=opening[-1].content + DROPPED)
        excess += estimate_tokens(DROPPED)
    while excess > 0 and len(rounds) > 1:
        excess -= _size(rounds.pop(0))
    if excess > 0 and rounds:
        said, *results = rounds[0]
        said = _shrunk(said, STUB_TOKENS)
        share = max(STUB_TOKENS, (tokens - _size([*opening, said])) // len(results))
        rounds[0] = [said, *(_shrunk(result, share) for result in results)]
    return (*opening, *(message for each in rounds for message in each))


def _size(messages: list[Message]) -> int:
    texts = (
        text for each in messages for text in (each.content, each.reasoning, *(call.arguments for call in each.calls))
    )
    return sum(map(estimate_tokens, texts))


def _shrunk(message: Message, tokens: int) -> Message:
    return replace(message, content=clip(message.content, tokens), calls=tuple(map(_stub, message.calls)))


def _stub(call: ToolCall) -> ToolCall:
    arguments = json.loads(call.arguments).items()
    short = {name: clip(value, STUB_TOKENS) if isinstance(value, str) else value for name, value in arguments}
    return replace(call, arguments=json.dumps(short, ensure_ascii=False))
