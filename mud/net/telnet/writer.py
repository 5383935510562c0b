"""Writes bytes to one telnet client, with MCCP2 compression if it is agreed."""

import asyncio
import zlib

from telnetlib3.telopt import IAC, MCCP2_COMPRESS, SB, SE

from mud.session.limits import log_limit

LINGER_SECONDS = 5
# zlib's defaults hold 256 KiB for each connection. These hold 16, and still reach back over a few rooms.
WINDOW_BITS = 11
MEMORY_LEVEL = 2


class SocketWriter:
    """One client's outgoing bytes. It drops a client that leaves more than `most_unread` of them unread."""

    __slots__ = ("_compressor", "_lingering", "_most_unread", "socket")

    def __init__(self, socket: asyncio.Transport, most_unread: int) -> None:
        self._most_unread = most_unread
        self.socket = socket
        self._compressor: zlib._Compress | None = None
        self._lingering: asyncio.TimerHandle | None = None

    def write(self, data: bytes) -> None:
        if self.socket.is_closing():
            return
        if self._compressor:
            data = self._compressor.compress(data) + self._compressor.flush(zlib.Z_SYNC_FLUSH)
        self.socket.write(data)
        if self.socket.get_write_buffer_size() > self._most_unread:
            log_limit("unread_bytes", (self.socket.get_extra_info("peername") or [""])[0])
            self.socket.abort()

    def subnegotiate(self, option: bytes, payload: bytes = b"") -> None:
        self.write(IAC + SB + option + payload.replace(IAC, IAC + IAC) + IAC + SE)

    def start_compressing(self) -> None:
        self.subnegotiate(MCCP2_COMPRESS)
        self._compressor = zlib.compressobj(wbits=WINDOW_BITS, memLevel=MEMORY_LEVEL)

    def stop_compressing(self) -> None:
        compressor, self._compressor = self._compressor, None
        if compressor:
            self.write(compressor.flush(zlib.Z_FINISH))

    def close(self) -> None:
        """Close once the buffer is flushed, or after `LINGER_SECONDS` if the client isn't reading."""
        if not self.socket.is_closing():
            self.stop_compressing()
            self.socket.close()
            self._lingering = asyncio.get_running_loop().call_later(LINGER_SECONDS, self.socket.abort)

    def closed(self) -> None:
        if self._lingering:
            self._lingering.cancel()
