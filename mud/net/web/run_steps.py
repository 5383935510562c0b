"""Converts a run's events to the JSON steps that the admin console shows."""

from collections.abc import Sequence
from dataclasses import fields
from itertools import takewhile
from typing import Any

from mud.agent import events
from mud.agent.model import Message, ToolCall
from mud.narrator.events import Acted, Event, LoreUsed, Recalled, Withheld

LONGEST_TEXT = 20_000
LONGEST_LIST = 100


def step_for(event: Event, character: str) -> tuple[str, dict[str, Any]] | None:
    """An event's kind and body, or None if the console doesn't show it."""
    match event:
        case Recalled(found):
            # The window is in the prompt, message by message.
            parts = {part.name: getattr(found, part.name) for part in fields(found) if part.name != "window"}
            parts["npc_memories"] = [f"{npc}: {line}" for npc, lines in found.npc_memories.items() for line in lines]
            return "recalled", {"parts": {name: part for name, part in parts.items() if part}}
        case LoreUsed(entries):
            return "lore", {"entries": [{"id": each.id, "reason": each.reason, "text": each.text} for each in entries]}
        case events.Replied(reply):
            calls = [_call_text(call) for call in reply.calls]
            usage = {"prompt": reply.usage.prompt, "completion": reply.usage.completion}
            return "reply", {"text": reply.text, "reasoning": reply.reasoning, "calls": calls, **usage}
        case events.ToolRan(call, result):
            return "tool", {"call": _call_text(call), "result": result.text, "failed": result.failed}
        case Acted(call, outcomes):
            report = "\n".join(str(line) for outcome in outcomes for line in outcome.told.get(character, ()))
            return "acted", {
                "call": _call_text(call),
                "result": report,
                "failed": any(each.refused for each in outcomes),
            }
        case Withheld(sentence, reason):
            return "withheld", {"sentence": sentence, "reason": reason}
    return None


def prompt_step(started: events.RoundStarted, before: Sequence[Message]) -> dict[str, Any]:
    """The step for a request. Only the messages that the last request lacked are kept."""
    messages = started.request.messages
    repeated = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(messages, before, strict=False))))
    added = [
        {"role": message.role, "text": "\n".join(filter(None, [message.content, *map(_call_text, message.calls)]))}
        for message in messages[repeated:]
    ]
    tools = [tool.name for tool in started.request.tools]
    return {"round": started.number, "repeated": repeated, "messages": added, "tools": tools}


def clipped(value: Any) -> Any:
    """Cut the middle out of long texts and lists, since a prompt has its rules first and the player's words last."""
    if isinstance(value, str):
        half = LONGEST_TEXT // 2
        return f"{value[:half]}\n[…]\n{value[-half:]}" if len(value) > LONGEST_TEXT else value
    if isinstance(value, dict):
        return {name: clipped(part) for name, part in value.items()}
    if isinstance(value, list):
        half = LONGEST_LIST // 2
        return [clipped(part) for part in (value[:half] + value[-half:] if len(value) > LONGEST_LIST else value)]
    return value


def _call_text(call: ToolCall) -> str:
    return f"{call.name}({call.arguments})"
