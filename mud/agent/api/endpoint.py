"""Sends single requests to one model at one URL, without retries."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncGenerator, Iterator, Mapping
from contextlib import aclosing, contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from pydantic import ValidationError

from mud.agent.api.config import Target
from mud.agent.api.protocol import ReplyAssembler, request_body
from mud.agent.api.redaction import Redactor, redact_error
from mud.agent.markup import begins_in_thought, without_reasoning
from mud.agent.model import Fault, ModelError, Reply, Request

if TYPE_CHECKING:
    from mud.agent.api.sdk import SdkClient

# Fields that some servers refuse by name, and that a request can do without.
_OPTIONAL = ("stream_options", "response_format", "temperature", "reasoning_effort")


def _connect(url: str) -> SdkClient:
    from mud.agent.api.sdk import SdkClient

    return SdkClient(url)


class Endpoint:
    """A client for one target. It remembers which optional fields the server rejects."""

    def __init__(self, target: Target) -> None:
        self.target = target
        self._connecting: asyncio.Task[SdkClient] | None = None
        self._refused_fields: set[str] = set()
        self._thinks_unannounced = False

    def connection(self) -> asyncio.Future[SdkClient]:
        """The SDK's client, created in a thread on first use. This makes no request."""
        self._connecting = self._connecting or asyncio.create_task(asyncio.to_thread(_connect, self.target.url))
        return asyncio.shield(self._connecting)

    async def chat(self, request: Request, key: str, patience: float | None) -> AsyncGenerator[str | Reply, None]:
        """Stream a reply, with keys redacted. `patience` is the longest silence allowed, in seconds."""
        so_far, redactor = ReplyAssembler(), Redactor(self.target.keys)
        # Where reasoning has no opening tag, only the reply's end shows which part is prose.
        streams = not self._thinks_unannounced
        with self._redacting_errors():
            async with aclosing(self._events(request, key, patience)) as events:
                async for event in events:
                    if (text := redactor.feed(so_far.add(event))) and streams:
                        yield text
            reply = so_far.whole()
        calls = tuple(replace(call, arguments=redactor.clean(call.arguments)) for call in reply.calls)
        reply = replace(reply, text=redactor.clean(reply.text), calls=calls, reasoning=redactor.clean(reply.reasoning))
        self._thinks_unannounced |= begins_in_thought(reply.text)
        if streams:
            yield redactor.finish()
        elif begins_in_thought(reply.text) or not reply.cut_off:
            yield without_reasoning(reply.text)
        yield reply

    async def ask(self, path: str, body: Mapping[str, object], key: str) -> object:
        """Post to a path other than the chat one, and return the response's body."""
        connection = await self.connection()
        with self._redacting_errors():
            async with aclosing(connection.post(path, body, key, None)) as events:
                return await anext(events, None)

    async def close(self) -> None:
        if self._connecting:
            await (await self._connecting).close()

    async def _events(self, request: Request, key: str, patience: float | None) -> AsyncGenerator[object, None]:
        connection = await self.connection()
        while True:
            body = self._body(request)
            try:
                async with aclosing(connection.post("/chat/completions", body, key, patience)) as events:
                    async for event in events:
                        yield event
                return
            except ModelError as error:
                refused = {name for name in _OPTIONAL if name in error.detail}
                refused |= {"max_tokens"} if "max_completion_tokens" in error.detail else set()
                if error.fault is not Fault.REJECTED or not refused & body.keys():
                    raise
                self._refused_fields |= refused

    def _body(self, request: Request) -> dict[str, object]:
        body = {**self.target.extra_body, **request_body(request, self.target.model)}
        if "max_tokens" in self._refused_fields or "api.openai.com" in self.target.url:
            body["max_completion_tokens"] = body.pop("max_tokens")
        return {name: value for name, value in body.items() if name not in self._refused_fields}

    @contextmanager
    def _redacting_errors(self) -> Iterator[None]:
        try:
            yield
        except ValidationError:
            raise ModelError(Fault.BAD_REPLY, "the response is not a chat completion") from None
        except ModelError as error:
            raise redact_error(error, self.target.keys) from None
