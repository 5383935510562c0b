"""Formats past turns as each style's model would have written them."""

import html
import json
from collections.abc import Iterator, Sequence
from dataclasses import replace

from mud.agent.model import Message, ToolCall
from mud.narrator.templates import quoted

UNANSWERED = Message("assistant", "…")


def as_tool_calls(window: Sequence[Message]) -> list[Message]:
    """Past turns with native calls. A stopped turn gets a blank answer, since many chat templates require one."""
    messages: list[Message] = []
    for message in (*window, Message("user", "")):
        last = messages[-1] if messages else None
        if last and message.role == "user" and last.role != "assistant":
            messages.append(UNANSWERED)
        if last and message.role == last.role == "assistant":  # Told again, for /retry.
            messages.pop()
        messages.append(replace(message, content=quoted(message.content)) if message.role == "tool" else message)
    return messages[:-1]


def without_calls(window: Sequence[Message]) -> list[Message]:
    """Past turns as lines and prose only. Each result is noted under the line that led to it."""
    messages: list[Message] = []
    for message in window:
        if message.role == "tool" and messages:
            messages[-1] = replace(
                messages[-1], content=f"{messages[-1].content}\n(The game: {quoted(message.content)})"
            )
        elif not message.calls:
            messages.append(message)
    return as_tool_calls(messages)


def as_xml(window: Sequence[Message]) -> list[Message]:
    """Past turns with calls and results in tags."""
    return list(_in_tags(as_tool_calls(window)))


def as_json(window: Sequence[Message]) -> list[Message]:
    """Past turns with each answer as one JSON object."""
    messages: list[Message] = []
    commands: list[dict[str, str]] = []
    for message in as_tool_calls(window):
        commands += (
            {"type": "Action", "targetId": json.loads(call.arguments)["command"]}
            for call in message.calls
            if call.name == "mud_action"
        )
        if message.role == "user":
            messages.append(message)
        elif message.role == "assistant" and not message.calls:
            answer = json.dumps({"text": message.content, "commands": commands}, ensure_ascii=False)
            messages.append(Message("assistant", answer))
            commands = []
    return messages


def _in_tags(window: Sequence[Message]) -> Iterator[Message]:
    for message in window:
        if message.calls:
            yield Message("assistant", "".join(map(_call_in_tags, message.calls)))
        elif message.role == "tool":
            yield Message("user", f"<tool_result>{html.escape(message.content, quote=False)}</tool_result>")
        else:
            yield message


def _call_in_tags(call: ToolCall) -> str:
    arguments = json.loads(call.arguments).items()
    written = ((name, value if isinstance(value, str) else json.dumps(value)) for name, value in arguments)
    params = "".join(f"<{name}>{html.escape(value, quote=False)}</{name}>" for name, value in written)
    return f"<tool_call_result><tool>{call.name}</tool><params>{params}</params></tool_call_result>"
