"""The context window: the newest messages, verbatim.

It is cut seldom and by half, so that the start of a prompt stays the same and providers can cache it.
"""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from memory.entries import ROOT, Entry, Kind
from memory.log import Log
from memory.tokens import estimate_tokens

if TYPE_CHECKING:
    from memory.contents import LogContents

MOST_MESSAGES = 20
FULL = 0.8
LAST_EXCHANGE_TOKENS = 512  # Half of the margin that `token_budget` leaves.
_as_json = json.JSONEncoder(ensure_ascii=False).encode


@dataclass(frozen=True, slots=True)
class PromptUsage:
    """The size that an API reported for a whole prompt, and the log's head at the time."""

    tokens: int
    head: int


def start_of(contents: LogContents) -> int:
    """The id at which the window starts."""
    cut = _last_cut(contents)
    return int(cut.data["start"]) if cut else ROOT


def roll(log: Log, contents: LogContents, budget: int, fixed_tokens: int, usage: PromptUsage | None) -> list[Entry]:
    """The window's messages. If it is full, it is cut first."""
    messages = _messages(log, contents)
    size, cut = _tokens(messages), _last_cut(contents)
    prompt = fixed_tokens + size
    if usage and usage.head in log.lineage and not (cut and cut.id > usage.head):
        prompt = usage.tokens + _tokens([message for message in messages if message.id > usage.head])
    if prompt >= FULL * budget:
        # Half may still be too much. Scale by how far the estimate is from the API's count.
        room = FULL * budget * min(1, (fixed_tokens + size) / max(prompt, 1)) - fixed_tokens
        messages = _cut(log, messages, max(min(size / 2, room), _last_exchange_tokens(messages)))
    elif len(messages) >= MOST_MESSAGES:
        messages = _cut(log, messages, size)
    return _without_unpaired_calls(messages)


def halve(log: Log, contents: LogContents) -> list[Entry]:
    messages = _messages(log, contents)
    return _without_unpaired_calls(_cut(log, messages, _tokens(messages) / 2))


def _last_cut(contents: LogContents) -> Entry | None:
    return next((cut for cut in reversed(contents.of_kind[Kind.CUT]) if contents.is_visible(cut)), None)


def _messages(log: Log, contents: LogContents) -> list[Entry]:
    return list(contents.between(contents.messages, start_of(contents), log.head))


def _last_exchange_tokens(messages: Sequence[Entry]) -> int:
    """The room that is kept however small the context: without it, "do that again" means nothing."""
    start = max((at for at, message in enumerate(messages) if message.kind is Kind.USER), default=0)
    return min(_tokens(messages[start:]), LAST_EXCHANGE_TOKENS)


def _has_prompt_data(message: Entry) -> bool:
    """Whether a message's data goes into prompts along with its text."""
    return "calls" in message.data or "reasoning" in message.data


def _tokens(messages: Sequence[Entry]) -> int:
    extras = (_as_json(dict(message.data)) for message in messages if _has_prompt_data(message))
    return sum(estimate_tokens(message.text) for message in messages) + sum(map(estimate_tokens, extras))


def _cut(log: Log, messages: list[Entry], tokens: float) -> list[Entry]:
    # Providers reject a tool result whose call was trimmed away, so cut only before a user message.
    kept = messages[-(MOST_MESSAGES // 2) :]
    while kept and (kept[0].kind is not Kind.USER or _tokens(kept) > tokens):
        del kept[0]
    if len(kept) < len(messages):
        log.append(Kind.CUT, data={"start": kept[0].id if kept else log.head + 1})
    return kept


def _without_unpaired_calls(messages: list[Entry]) -> list[Entry]:
    """Drop tool calls that have no result, as after a crash, and results that have no call."""
    groups: list[list[Entry]] = []
    for message in messages:
        if message.kind is not Kind.TOOL:
            groups.append([message])
        elif groups and message.data.get("call_id") in _call_ids(groups[-1][0]):
            groups[-1].append(message)
    return [
        message
        for group in groups
        if "calls" not in group[0].data or _call_ids(group[0]) == {result.data["call_id"] for result in group[1:]}
        for message in group
    ]


def _call_ids(message: Entry) -> set[str]:
    return {call["id"] for call in message.data.get("calls", ())}
