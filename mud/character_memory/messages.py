"""Converts between a chat model's messages and log entries."""

from typing import Any, Literal

from memory import Entry, Kind
from mud.agent.model import Message, ToolCall

NARRATOR = "Narrator"
EMPTY_TOOL_RESULT = "Done."  # A tool's result where the engine told the player nothing.
ROLES: dict[Kind, Literal["user", "assistant", "tool"]] = {
    Kind.USER: "user",
    Kind.ASSISTANT: "assistant",
    Kind.TOOL: "tool",
}


def data_of(message: Message) -> dict[str, Any]:
    if message.calls:
        # The keys are stored, so they are spelled out and don't follow ToolCall's field names.
        calls = [
            {"name": call.name, "arguments": call.arguments, "id": call.id, "flaw": call.flaw} for call in message.calls
        ]
        return {"calls": calls, "reasoning": message.reasoning}
    if message.reasoning:
        return {"reasoning": message.reasoning}
    return {"call_id": message.call_id} if message.role == "tool" else {}


def message_of(entry: Entry) -> Message:
    calls = tuple(
        ToolCall(call["name"], call["arguments"], call.get("id", ""), call.get("flaw", ""))
        for call in entry.data.get("calls", ())
    )
    return Message(ROLES[entry.kind], entry.text, calls, entry.data.get("call_id", ""), entry.data.get("reasoning", ""))
