"""All that this library asks of a chat model: one async function."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files


@dataclass(frozen=True, slots=True)
class Task:
    owner: str
    instructions: str  # For the system message.
    text: str  # For the user message.
    max_tokens: int


@dataclass(frozen=True, slots=True)
class Answer:
    text: str
    cut_off: bool = False


Model = Callable[[Task], Awaitable[Answer | None]]
"""Gives None when it cannot answer now. The task comes again after a later turn."""


@cache
def instructions(name: str) -> str:
    return files("memory").joinpath("prompts", f"{name}.md").read_text(encoding="utf-8").strip()
