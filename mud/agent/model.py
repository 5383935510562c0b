"""The interface of a chat model back end, with its requests, replies and errors."""

from __future__ import annotations

import json
from collections.abc import AsyncGenerator, Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum
from functools import cached_property
from typing import Literal, Protocol


@dataclass(frozen=True, slots=True)
class ToolCall:
    """A model's request to run a tool."""

    name: str
    arguments: str  # JSON as the model wrote it, so perhaps broken.
    id: str = ""
    flaw: str = ""  # Why it cannot be run, where reading the reply already showed that.
    extra_content: str = ""  # Opaque JSON that must go back with the call, such as Gemini's thought signature.


@dataclass(frozen=True, slots=True)
class Message:
    """One message of a chat."""

    role: Literal["system", "user", "assistant", "tool"]
    content: str
    calls: tuple[ToolCall, ...] = ()
    call_id: str = ""  # The call that a "tool" message answers.
    reasoning: str = ""  # Never shown; some providers need it back with their calls.
    reasoning_details: str = ""  # The same as opaque JSON, which may be signed or encrypted.


@dataclass(frozen=True)
class ToolSpec:
    """A tool as it is described to a model."""

    name: str
    description: str
    parameters: Mapping[str, object]  # A JSON Schema.

    @cached_property
    def schema(self) -> str:
        """The parameters as JSON, for a prompt."""
        return json.dumps(self.parameters, ensure_ascii=False)

    @cached_property
    def as_sent(self) -> str:
        """Roughly the text that an API is sent, for estimating tokens."""
        return self.description + json.dumps(self.parameters)


class Priority(Enum):
    """A request's class in the queue."""

    FOREGROUND = "foreground"  # Somebody is waiting for the answer.
    BACKGROUND = "background"


@dataclass(frozen=True, slots=True)
class Payer:
    """Whose place in the queue, and whose budget, a request uses. The empty name is the server itself."""

    name: str = ""
    guest: bool = False


@dataclass(frozen=True, slots=True)
class Request:
    """Everything that a back end needs to produce one reply."""

    messages: tuple[Message, ...]
    tools: tuple[ToolSpec, ...] = ()
    max_tokens: int | None = None  # Not counting reasoning. None leaves it to the back end's settings.
    temperature: float | None = None
    json_object: bool = False
    priority: Priority = Priority.FOREGROUND
    payer: Payer = field(default_factory=Payer)
    deadline: float | None = None  # On the event loop's clock. The caller enforces it; a back end may plan by it.


@dataclass(frozen=True, slots=True)
class Usage:
    """Token counts."""

    prompt: int = 0
    completion: int = 0

    @property
    def total(self) -> int:
        return self.prompt + self.completion

    def __add__(self, other: Usage) -> Usage:
        return Usage(self.prompt + other.prompt, self.completion + other.completion)


@dataclass(frozen=True, slots=True)
class Reply:
    """A model's whole reply, unfiltered."""

    text: str
    calls: tuple[ToolCall, ...] = ()
    reasoning: str = ""
    usage: Usage = field(default_factory=Usage)
    cut_off: bool = False  # A token limit, a provider's filter or a broken stream ended it early.
    reasoning_details: str = ""


class Fault(StrEnum):
    """The kinds of failure that a request can have."""

    LOADING = "loading"
    UNREACHABLE = "unreachable"
    REJECTED = "rejected"  # A wrong key, model name or parameter: the admin has to act.
    FILTERED = "filtered"  # The provider's moderation refused this prompt.
    RATE_LIMITED = "rate_limited"
    QUOTA_SPENT = "quota_spent"
    CONTEXT_TOO_LONG = "context_too_long"
    BAD_REPLY = "bad_reply"
    TIMED_OUT = "timed_out"
    QUEUE_FULL = "queue_full"
    PLAYER_BUDGET_SPENT = "player_budget_spent"
    SERVER_BUDGET_SPENT = "server_budget_spent"


class ModelError(Exception):
    """A request failed. `detail` is for the admin's log and holds no key; players are told only of `fault`."""

    def __init__(self, fault: Fault, detail: str = "", retry_after: float | None = None) -> None:
        super().__init__(f"{fault}: {detail}" if detail else str(fault))
        self.fault = fault
        self.detail = detail
        self.retry_after = retry_after


@dataclass(frozen=True, slots=True)
class Status:
    """Whether a model can take requests now."""

    state: Literal["ready", "loading", "unavailable"]
    detail: str = ""  # Fit for any player to read: a model's name, a download's progress.
    fault: Fault | None = None


class Model(Protocol):
    """A streaming chat model: an API pool, the embedded model, or a wrapper around one."""

    @property
    def context_tokens(self) -> int:
        """The size of the context window."""

    @property
    def max_output_tokens(self) -> int:
        """The length of a reply when the request sets none."""

    def status(self) -> Status:
        """The model's status, found without making a request."""

    def stream(self, request: Request) -> AsyncGenerator[str | Reply, None]:
        """Yield raw pieces of text, then one Reply; or raise ModelError. Closing the generator stops the work."""

    async def close(self) -> None: ...


class ModelWrapper:
    """The base class of models that wrap another, such as the queue and the budget. Subclasses add `stream`."""

    def __init__(self, inner: Model) -> None:
        self._inner = inner
        self.context_tokens = inner.context_tokens
        self.max_output_tokens = inner.max_output_tokens

    def status(self) -> Status:
        return self._inner.status()

    async def close(self) -> None:
        await self._inner.close()
