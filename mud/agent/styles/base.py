"""The interface of a calling style, and the helpers that styles share."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from mud.agent.model import Message, Reply, Request, ToolCall, ToolSpec
from mud.agent.tools import ToolResult

CallResults = Sequence[tuple[ToolCall, ToolResult]]


@dataclass(frozen=True, slots=True)
class ParsedReply:
    """The calls that a style found in a reply."""

    calls: tuple[ToolCall, ...] = ()
    closing: str = ""  # Words that end the run, unless one of the calls fails and makes them untrue.


class Style(Protocol):
    """One way of describing tools to a model and reading its calls."""

    @property
    def streams(self) -> bool:
        """Whether a reply's text is prose, to be shown as it arrives."""

    def ask(self, request: Request, tools: tuple[ToolSpec, ...], may_call: bool) -> Request:
        """Tell the model what it can call, and how."""

    def read(self, reply: Reply, tools: tuple[ToolSpec, ...]) -> ParsedReply:
        """Find the calls in a reply."""

    def record(self, reply: Reply, ran: CallResults) -> list[Message]:
        """The messages that show this round to the model in the next."""


def with_instructions(request: Request, instructions: str) -> Request:
    """Append to the first system message: it stays cacheable there, and many chat templates allow no second."""
    first, *rest = request.messages
    if first.role != "system":
        return replace(request, messages=(Message("system", instructions), first, *rest))
    return replace(request, messages=(Message("system", f"{first.content}\n\n{instructions}"), *rest))
