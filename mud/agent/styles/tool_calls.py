"""The `tools` style: the API's own function calling."""

from dataclasses import replace

from mud.agent.markup import without_reasoning
from mud.agent.model import Message, Reply, Request, ToolSpec
from mud.agent.styles.base import CallResults, ParsedReply


class ToolsStyle:
    """Sends tools in the request's own field, and reads native tool calls."""

    streams = True

    def ask(self, request: Request, tools: tuple[ToolSpec, ...], may_call: bool) -> Request:
        return replace(request, tools=tools if may_call else ())

    def read(self, reply: Reply, tools: tuple[ToolSpec, ...]) -> ParsedReply:
        return ParsedReply(reply.calls)

    def record(self, reply: Reply, ran: CallResults) -> list[Message]:
        calls = tuple(call for call, _ in ran)
        text = without_reasoning(reply.text)
        said = Message("assistant", text, calls, reasoning=reply.reasoning, reasoning_details=reply.reasoning_details)
        return [said, *(Message("tool", result.text, call_id=call.id) for call, result in ran)]
