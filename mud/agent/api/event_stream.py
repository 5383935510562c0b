"""Splits a stream of server-sent events into their data."""

import codecs

LONGEST_EVENT = 4 << 20


class EventStream:
    """Takes a response's bytes in pieces of any size. Comments, and fields other than `data`, are dropped."""

    __slots__ = ("_after_return", "_data", "_partial", "_size")

    def __init__(self) -> None:
        self._partial: list[bytes] = []  # Of a line whose end has not come.
        self._data: list[bytes] = []
        self._size = 0
        self._after_return = False

    def feed(self, piece: bytes) -> list[bytes]:
        """The data of each event that this piece completes. Raises OverflowError if one is too long."""
        # A CR ends its line at once, so the LF that completes it may come in the next piece.
        fresh = piece.removeprefix(b"\n") if self._after_return else piece
        self._after_return = piece.endswith(b"\r")
        events = []
        for line in fresh.splitlines(keepends=True):
            self._size += len(line)
            if self._size > LONGEST_EVENT:
                raise OverflowError
            if not line.endswith((b"\n", b"\r")):
                self._partial.append(line)
                continue
            if self._partial:
                line, self._partial = b"".join([*self._partial, line]), []
            if line := line.rstrip(b"\r\n").removeprefix(codecs.BOM_UTF8):
                if line.startswith(b"data:"):
                    self._data.append(line[5:].removeprefix(b" "))
                continue
            if data := b"\n".join(self._data):
                events.append(data)
            self._data, self._size = [], 0
        return events
