"""The WebSocket that a game is played over. Each text frame from the browser is one typed line."""

import asyncio

from aiohttp import WSCloseCode, WSMsgType, web

from mud.net.web.connection import ENDED, BrowserConnection
from mud.net.web.frame_writer import FrameWriter
from mud.net.web.middleware import SESSIONS, SITE, address_of, find_session, require_identity
from mud.net.web.scrollback import Scrollback
from mud.net.web.sessions import WebSession
from mud.session.auth.identity import Identity
from mud.session.connection import Line

HEARTBEAT_SECONDS = 30
CLOSING_SECONDS = 2


async def play(request: web.Request) -> web.WebSocketResponse:
    """The game's WebSocket. Each text frame from the browser is one typed line."""
    identity, limits = await require_identity(request), request.app[SITE].game.limits
    # Compression would keep a third of a megabyte for each player.
    socket = web.WebSocketResponse(
        max_msg_size=limits.largest_frame, heartbeat=HEARTBEAT_SECONDS, timeout=CLOSING_SECONDS, compress=False
    )
    await socket.prepare(request)
    web_session = find_session(request)
    if request.transport is None or web_session is None:
        return socket
    writer = FrameWriter(socket, request.transport, address_of(request), limits.unread_bytes)
    connection = web_session.connection or _open_connection(request, web_session, identity)
    if connection is None:
        refusal = Scrollback().add("answer", [Line(request.app[SITE].game.too_many_connections(), "notice")])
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


def _open_connection(request: web.Request, web_session: WebSession, identity: Identity) -> BrowserConnection | None:
    game, web_sessions, address = request.app[SITE].game, request.app[SESSIONS], address_of(request)
    if not game.throttle.admit(address):
        return None

    def release() -> None:
        game.throttle.release(address)
        web_sessions.lose_connection(web_session)

    web_session.connection = connection = BrowserConnection(game, address, release)
    connection.start(identity)
    return connection
