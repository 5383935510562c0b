"""The web port. aiohttp costs a tenth of an idle server's memory and start, so it loads when it is first wanted."""

from __future__ import annotations

import asyncio
import importlib
from collections.abc import Callable
from typing import TYPE_CHECKING, cast

from mud.net.web.addresses import is_proxy
from mud.net.web.site import Site
from mud.session.limits import Throttle

if TYPE_CHECKING:
    from aiohttp.web import AppRunner

BACKLOG = 1024
SOCKETS_A_PLAYER = 8  # A browser opens up to six for a page, beside its WebSocket.


async def listen_for_browsers(site: Site) -> WebPort:
    port = WebPort(site)
    await port.open()
    return port


class WebPort:
    def __init__(self, site: Site) -> None:
        self._site = site
        limits = site.game.limits
        most_sockets = limits.connections_per_address * SOCKETS_A_PLAYER
        self._throttle = Throttle(limits.model_copy(update={"connections_per_address": most_sockets}))
        self._loading: asyncio.Task[AppRunner] | None = None

    async def open(self) -> None:
        loop, site = asyncio.get_running_loop(), self._site
        self._server = await loop.create_server(lambda: _Caller(self), site.host, site.port, backlog=BACKLOG)

    async def close(self) -> None:
        self._server.close()
        if self._loading:
            await (await self._loading).cleanup()

    def admit(self, address: str) -> Callable[[], None] | None:
        """What to call when the socket closes; None if the address has too many."""
        if is_proxy(address, self._site.settings):
            return lambda: None
        return (lambda: self._throttle.release(address)) if self._throttle.admit(address) else None

    def runner(self) -> asyncio.Task[AppRunner]:
        self._loading = self._loading or asyncio.create_task(self._load())
        return self._loading

    async def _load(self) -> AppRunner:
        await asyncio.to_thread(importlib.import_module, "mud.net.web.app")  # Play goes on meanwhile.
        from mud.net.web.app import start_app

        return await start_app(self._site)


class _Caller(asyncio.Protocol):
    """Holds a socket until aiohttp is there, and then passes everything on to it."""

    def __init__(self, port: WebPort) -> None:
        self._port = port
        self._http = asyncio.Protocol()
        self._early: list[bytes] | None = []

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._socket = cast(asyncio.Transport, transport)
        self._release = self._port.admit((transport.get_extra_info("peername") or [""])[0])
        if self._release:
            self._port.runner().add_done_callback(self._hand_over)
        else:
            self._socket.abort()

    def _hand_over(self, loaded: asyncio.Task[AppRunner]) -> None:
        early, self._early = self._early, None
        if self._socket.is_closing():
            return
        server = loaded.result().server
        assert server is not None
        self._http = server()
        self._http.connection_made(self._socket)
        if early:
            self._socket.resume_reading()
            self._http.data_received(b"".join(early))

    def data_received(self, data: bytes) -> None:
        if self._early is None:
            self._http.data_received(data)
        else:
            self._early.append(data)
            self._socket.pause_reading()

    def pause_writing(self) -> None:
        self._http.pause_writing()

    def resume_writing(self) -> None:
        self._http.resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._release:
            self._release()
        self._http.connection_lost(exc)
