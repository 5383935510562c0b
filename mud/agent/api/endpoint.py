"""Sends single requests to one model at one URL, without retries."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncGenerator, Iterator, Mapping
from contextlib import aclosing, contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from pydantic import ValidationError

from mud.agent.api.config import Target
from mud.agent.api.reasoning_budget import ReasoningBudget
from mud.agent.api.redaction import Redactor, redact_error
from mud.agent.api.replies import ReplyAssembler
from mud.agent.api.requests import request_body
from mud.agent.markup import begins_in_thought, without_reasoning
from mud.agent.model import Fault, ModelError, Reply, Request, Usage

if TYPE_CHECKING:
    from mud.agent.api.client import ChatClient


def _connect(url: str) -> ChatClient:
    from mud.agent.api.client import ChatClient

    return ChatClient(url)


class Endpoint:
    """A client for one target. It learns the server's dialect, and how much the model reasons."""

    def __init__(self, target: Target, context_tokens: int) -> None:
        self.target = target
        self._connecting: asyncio.Task[ChatClient] | None = None
        self._dialect = target.dialect
        self._reasoning = ReasoningBudget(context_tokens, target.always_reasons)
        self._thinks_unannounced = False

    def connection(self) -> asyncio.Future[ChatClient]:
        """The HTTP client, created in a thread on first use. This makes no request."""
        self._connecting = self._connecting or asyncio.create_task(asyncio.to_thread(_connect, self.target.url))
        return asyncio.shield(self._connecting)

    async def chat(self, request: Request, key: str, patience: float | None) -> AsyncGenerator[str | Reply, None]:
        """Stream a reply, with keys redacted. `patience` is the longest silence allowed, in seconds."""
        redactor, usage = Redactor(self.target.keys), Usage()
        # Where reasoning has no opening tag, only the reply's end shows which part is prose.
        streams = not self._thinks_unannounced
        sent: Request | None = self._reasoning.added_to(request)
        while sent:
            so_far = ReplyAssembler()
            with self._redacting_errors():
                async with aclosing(self._events(sent, key, patience)) as batches:
                    async for events in batches:
                        if (text := redactor.feed("".join(map(so_far.add, events)))) and streams:
                            yield text
                reply = so_far.whole()
            usage += reply.usage
            if so_far.opaque_fields:
                self._dialect = replace(self._dialect, echoed=self._dialect.echoed | so_far.opaque_fields)
            sent = self._retry_with_more_room(request, sent, so_far)
        reply = redactor.clean_reply(reply if reply.usage == usage else replace(reply, usage=usage))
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
            async with aclosing(connection.post(path, body, key, None)) as batches:
                return (await anext(batches, [None]))[0]

    async def close(self) -> None:
        if self._connecting:
            await (await self._connecting).close()

    def _retry_with_more_room(self, request: Request, sent: Request, heard: ReplyAssembler) -> Request | None:
        """The request to send next, if reasoning left no tokens for an answer and more can be allowed."""
        self._reasoning.note(heard.reasoning_tokens)
        if not heard.ran_out_before_answering:
            return None
        self._reasoning.note(sent.max_tokens or 0)
        larger = self._reasoning.added_to(request)
        return larger if larger != sent else None

    async def _events(self, request: Request, key: str, patience: float | None) -> AsyncGenerator[list[object], None]:
        connection = await self.connection()
        body = self._body(request)
        while True:
            has_begun = False
            try:
                async with aclosing(connection.post("/chat/completions", body, key, patience)) as batches:
                    async for events in batches:
                        has_begun = True
                        yield events
                return
            except ModelError as error:
                if error.fault is not Fault.REJECTED or has_begun:
                    raise
                # A dialect only ever grows stricter, so this ends.
                self._dialect = self._dialect.after_refusal(error.detail, body)
                refused, body = body, self._body(request)
                if body == refused:
                    raise

    def _body(self, request: Request) -> dict[str, object]:
        return request_body(request, self.target.model, self.target.extra_body, self._dialect)

    @contextmanager
    def _redacting_errors(self) -> Iterator[None]:
        try:
            yield
        except ValidationError:
            raise ModelError(Fault.BAD_REPLY, "the response is not a chat completion") from None
        except ModelError as error:
            raise redact_error(error, self.target.keys) from None
