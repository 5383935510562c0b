"""The HTTP server, with a limit on sockets for each address."""

import asyncio
import socket
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any, cast

from aiohttp import web
from aiohttp.http import HttpProcessingError

from mud.net.telnet.server import BACKLOG
from mud.net.web.addresses import is_proxy
from mud.net.web.app import make_app
from mud.net.web.settings import WebSettings
from mud.net.web.site import WebContext
from mud.session.limits import Throttle

SOCKETS_A_PLAYER = 8  # A browser opens up to six for a page, beside its WebSocket.
IDLE_SECONDS = 30
SHUTDOWN_SECONDS = 1


@asynccontextmanager
async def serve_browsers(site: WebContext, sockets: Sequence[socket.socket]) -> AsyncIterator[None]:
    limits, loop = site.game.limits, asyncio.get_running_loop()
    most_sockets = limits.connections_per_address * SOCKETS_A_PLAYER
    throttle = Throttle(limits.model_copy(update={"connections_per_address": most_sockets}))
    runner = web.AppRunner(make_app(site), shutdown_timeout=SHUTDOWN_SECONDS)
    await runner.setup()
    async with AsyncExitStack() as running:
        running.push_async_callback(runner.cleanup)
        for bound in sockets:
            server = await loop.create_server(
                lambda: _ThrottledHandler(runner.server, throttle, site.settings), sock=bound, backlog=BACKLOG
            )
            running.callback(server.close)
        yield


class _ThrottledHandler(web.RequestHandler):
    """Counts a socket against its address as soon as it connects."""

    def __init__(self, server: Any, throttle: Throttle, settings: WebSettings) -> None:
        options: dict[str, Any] = {"access_log": None, "auto_decompress": False, "keepalive_timeout": IDLE_SECONDS}
        super().__init__(server, loop=asyncio.get_running_loop(), **options)
        self._throttle = throttle
        self._settings = settings
        self._counted: str | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        address = (transport.get_extra_info("peername") or [""])[0]
        if is_proxy(address, self._settings):
            return
        if self._throttle.admit(address):
            self._counted = address
        else:
            cast(asyncio.Transport, transport).abort()

    def connection_lost(self, exc: BaseException | None) -> None:
        if self._counted is not None:
            self._throttle.release(self._counted)
        super().connection_lost(exc)
        self._data_received_cb = None  # A WebSocket's method, and the WebSocket refers back to this handler.

    async def finish_response(
        self, request: web.BaseRequest, resp: web.StreamResponse, start_time: float | None
    ) -> tuple[web.StreamResponse, bool]:
        try:
            return await super().finish_response(request, resp, start_time)
        finally:
            # aiohttp keeps a refusal, or a WebSocket's error, where its own traceback reaches it.
            error = resp.exception() if isinstance(resp, web.WebSocketResponse) else resp
            if isinstance(error, BaseException):
                error.__traceback__ = error.__context__ = None

    def log_exception(self, *args: Any, **details: Any) -> None:
        """Don't log malformed requests, or any stranger could fill the log."""
        if not isinstance(details.get("exc_info"), HttpProcessingError | ConnectionError):
            super().log_exception(*args, **details)
