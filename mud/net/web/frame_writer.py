"""Writes JSON frames to one WebSocket, so that the game never waits for a browser."""

import asyncio
import json
from contextlib import suppress

from aiohttp import web

from mud.session.limits import log_limit


class FrameWriter:
    """A queue of outgoing frames. It drops a browser that leaves more than `most_unread` bytes unread."""

    def __init__(
        self, socket: web.WebSocketResponse, transport: asyncio.Transport, address: str, most_unread: int
    ) -> None:
        self._address = address
        self._most_unread = most_unread
        self._socket = socket
        self._transport = transport
        self._frames: asyncio.Queue[bytes | int] = asyncio.Queue()  # A number is a close code.
        self._unread = 0

    def put(self, kind: str, /, **fields: object) -> None:
        frame = json.dumps({"type": kind, **fields}, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")
        self._unread += len(frame)
        if self._unread > self._most_unread:
            if not self._transport.is_closing():
                log_limit("unread_bytes", self._address)
            self._transport.abort()
        else:
            self._frames.put_nowait(frame)

    def close(self, code: int) -> None:
        """Close with this code, once the earlier frames are sent."""
        self._frames.put_nowait(code)

    async def deliver(self) -> None:
        with suppress(ConnectionError):
            while isinstance(frame := await self._frames.get(), bytes):
                await self._socket.send_frame(frame, web.WSMsgType.TEXT)
                self._unread -= len(frame)
            await self._socket.close(code=frame)
