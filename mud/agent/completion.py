"""A single request with no streaming or tools, for background work such as summaries."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from dataclasses import replace

from mud.agent.markup import without_reasoning
from mud.agent.model import Fault, Model, ModelError, Reply, Request


@asynccontextmanager
async def until(deadline: float | None) -> AsyncIterator[None]:
    """Raise ModelError if the block passes the deadline, which is on the event loop's clock."""
    try:
        async with asyncio.timeout_at(deadline):
            yield
    except TimeoutError:
        raise ModelError(Fault.TIMED_OUT, "no whole answer before the deadline") from None


async def complete(model: Model, request: Request, seconds: float = 120) -> Reply:
    """The whole reply without its reasoning. Other markup stays, so filter it before a player reads it."""
    deadline = asyncio.get_running_loop().time() + seconds
    async with until(deadline), aclosing(model.stream(replace(request, deadline=deadline))) as chunks:
        (reply,) = [chunk async for chunk in chunks if isinstance(chunk, Reply)]
    return replace(reply, text=without_reasoning(reply.text))
