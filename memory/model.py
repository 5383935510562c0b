"""The library's interface to a chat model: one async function from a Task to an Answer."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files


@dataclass(frozen=True, slots=True)
class Task:
    """A request to the chat model, made for `owner`'s memory.

    A library's `model` is an async function from a `Task` to an `Answer`, or to None if it can't answer now.
    """

    owner: str
    instructions: str  # For the system message.
    text: str  # For the user message.
    max_tokens: int  # For the answer. A model that reasons first needs more.


@dataclass(frozen=True, slots=True)
class Answer:
    """The chat model's reply. `cut_off` means that it reached the token limit."""

    text: str
    cut_off: bool = False


Model = Callable[[Task], Awaitable[Answer | None]]
"""Returns None when it cannot answer now. The task is retried after a later turn."""


@cache
def instructions(name: str) -> str:
    """The system prompt in `prompts/NAME.md`."""
    return files("memory").joinpath("prompts", f"{name}.md").read_text(encoding="utf-8").strip()
