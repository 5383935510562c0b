"""Ports that listen from the start, but import their server only at the first connection.

asyncssh and aiohttp would be a quarter of an idle server's memory and start-up time, and many servers use only one, or
neither.
"""

import asyncio
import importlib
import logging
import socket
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager

from mud.cli.failure import Failure
from mud.net.telnet.server import BACKLOG

log = logging.getLogger(__name__)

Serve = Callable[[Sequence[socket.socket]], AbstractAsyncContextManager[object]]


async def bind(host: str, port: int) -> list[socket.socket]:
    """Bind a listening socket for each of the host's addresses. Clients wait in its backlog."""
    placeholder = await asyncio.get_running_loop().create_server(asyncio.Protocol, host, port, start_serving=False)
    sockets = [bound.dup() for bound in placeholder.sockets]
    placeholder.close()
    for bound in sockets:
        bound.listen(BACKLOG)
    return sockets


@asynccontextmanager
async def serve_lazily(sockets: Sequence[socket.socket], module: str, serve: Serve) -> AsyncIterator[None]:
    """At the first connection, import `module` on a thread, so that play goes on, and then `serve`."""
    stop = asyncio.Event()
    loop = asyncio.get_running_loop()
    serving: list[asyncio.Task[None]] = []

    def stop_watching() -> None:
        for bound in sockets:
            loop.remove_reader(bound)

    async def load_and_serve() -> None:
        try:
            await asyncio.to_thread(importlib.import_module, module)
            async with serve(sockets):
                await stop.wait()
        except Exception as error:
            log.error("A port is closed, as its server failed: %s", error, exc_info=not isinstance(error, Failure))
        for bound in sockets:
            bound.close()

    def answer() -> None:
        stop_watching()
        serving.append(asyncio.create_task(load_and_serve()))

    for bound in sockets:
        loop.add_reader(bound, answer)
    try:
        yield
    finally:
        stop.set()
        if serving:
            await serving[0]
        else:
            stop_watching()
            for bound in sockets:
                bound.close()
