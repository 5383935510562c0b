"""Writes the JSON body of a Chat Completions request in a server's dialect.

Reasoning goes back as it came. Its text returns with its tool calls, in later turns too, and OpenRouter's blocks and
Gemini's signatures return within the turn. A server that demands reasoning or a signature on every message gets a
stand-in where there is none.
"""

import json
from collections.abc import Mapping

from mud.agent.api.dialect import Dialect
from mud.agent.model import Message, Request, ToolCall, ToolSpec

# Google's documented stand-in, for a call that the game recorded or another model made.
_NO_SIGNATURE = {"google": {"thought_signature": "skip_thought_signature_validator"}}
_NO_REASONING = " "  # An empty string can count as missing.


def request_body(request: Request, model: str, extra: Mapping[str, object], dialect: Dialect) -> dict[str, object]:
    """The body of a streamed request."""
    body: dict[str, object] = {
        **extra,
        "model": model,
        "messages": [_message(message, dialect) for message in request.messages],
        dialect.max_tokens_field: request.max_tokens,
        "stream": True,
        "stream_options": {"include_usage": True},
    }
    if request.tools:
        body["tools"] = [_tool(spec, dialect) for spec in request.tools]
    if request.temperature is not None:
        body["temperature"] = request.temperature
    if request.json_object:
        body["response_format"] = {"type": "json_object"}
    return {name: value for name, value in body.items() if name not in dialect.refused}


def _tool(spec: ToolSpec, dialect: Dialect) -> dict[str, object]:
    function: dict[str, object] = {"name": spec.name, "description": spec.description}
    if spec.parameters.get("properties") or not dialect.refuses_empty_parameters:
        function["parameters"] = spec.parameters
    return {"type": "function", "function": function}


def _message(message: Message, dialect: Dialect) -> dict[str, object]:
    written: dict[str, object] = {"role": message.role, "content": message.content}
    if message.call_id:
        written["tool_call_id"] = message.call_id
    if message.calls:
        written["tool_calls"] = [_call(call, dialect, is_first=not at) for at, call in enumerate(message.calls)]
        if dialect.refuses_empty_text and not message.content:
            written["content"] = None
    return written | _reasoning(message, dialect) if message.role == "assistant" else written


def _reasoning(message: Message, dialect: Dialect) -> dict[str, object]:
    if dialect.needs_reasoning:
        return {"reasoning_content": message.reasoning or _NO_REASONING}
    if message.reasoning_details and dialect.echoes("reasoning_details"):
        return {"reasoning_details": json.loads(message.reasoning_details)}
    field = next(filter(dialect.echoes, ("reasoning_content", "reasoning")), None)
    return {field: message.reasoning} if field and message.calls and message.reasoning else {}


def _call(call: ToolCall, dialect: Dialect, is_first: bool) -> dict[str, object]:
    function = {"name": call.name, "arguments": call.arguments}
    written: dict[str, object] = {"id": call.id, "type": "function", "function": function}
    if call.extra_content and dialect.echoes("extra_content"):
        written["extra_content"] = json.loads(call.extra_content)
    elif is_first and dialect.needs_signatures:
        written["extra_content"] = _NO_SIGNATURE
    return written
