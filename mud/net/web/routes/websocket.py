"""The WebSocket that a game is played over. Each text frame from the browser is one typed line."""

import asyncio

from aiohttp import WSCloseCode, WSMsgType, web

from mud.net.web.connection import ENDED, BrowserConnection
from mud.net.web.frame_writer import FrameWriter
from mud.net.web.middleware import SITE, VISITS, address_of, find_visit, identity_of
from mud.net.web.scrollback import Story
from mud.net.web.sessions import Visit
from mud.session.auth.identity import Identity
from mud.session.connection import Line

HEARTBEAT_SECONDS = 30
CLOSING_SECONDS = 2


async def play(request: web.Request) -> web.WebSocketResponse:
    identity, limits = await identity_of(request), request.app[SITE].game.limits
    # Compression would keep a third of a megabyte for each player.
    socket = web.WebSocketResponse(
        max_msg_size=limits.largest_frame, heartbeat=HEARTBEAT_SECONDS, timeout=CLOSING_SECONDS, compress=False
    )
    await socket.prepare(request)
    visit = find_visit(request)
    if request.transport is None or visit is None:
        return socket
    writer = FrameWriter(socket, request.transport, address_of(request), limits.unread_bytes)
    connection = visit.connection or _connect(request, visit, identity)
    if connection is None:
        refusal = Story().add("answer", [Line(request.app[SITE].game.too_many_connections(), "notice")])
        writer.put("passage", **refusal.frame)
        writer.close(ENDED)
        await writer.deliver()
        return socket
    connection.attach(writer)
    delivering = asyncio.create_task(writer.deliver())
    try:
        async for message in socket:
            if message.type is not WSMsgType.TEXT:
                break
            await connection.receive(writer, message.data)
    finally:
        connection.detach(writer)
        writer.close(WSCloseCode.UNSUPPORTED_DATA)  # Does nothing to a socket that has closed already.
        await asyncio.wait([delivering], timeout=CLOSING_SECONDS)
        delivering.cancel()
    return socket


def _connect(request: web.Request, visit: Visit, identity: Identity) -> BrowserConnection | None:
    game, visits, address = request.app[SITE].game, request.app[VISITS], address_of(request)
    if not game.throttle.admit(address):
        return None

    def release() -> None:
        game.throttle.release(address)
        visits.lose_connection(visit)

    visit.connection = connection = BrowserConnection(game, address, release)
    connection.start(identity)
    return connection
