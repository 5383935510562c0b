"""A backup's checksum. SQLite checks a file's structure, but would not notice a changed byte or a lost last one.

It is kept in the header's `user_version`, so that a backup is still a plain database. The header's change counter is
set to a mark. Any write by SQLite moves it on, so a backup that was edited on purpose is not taken for a damaged one.
"""

import os
import zlib
from functools import partial
from pathlib import Path
from typing import BinaryIO

# The fields of SQLite's file header.
_MAGIC = b"SQLite format 3\0"
_HEADER_BYTES = 100
_PAGE_SIZE = slice(16, 18)
_CHANGE_COUNTER = slice(24, 28)
_USER_VERSION = slice(60, 64)
_VERSION_VALID_FOR = slice(92, 96)  # A copy of the change counter.
_MARK = b"HWbk"


def add_checksum(backup: Path) -> None:
    """The file must be complete, and closed by SQLite."""
    with backup.open("r+b") as file:
        header = bytearray(file.read(_HEADER_BYTES))
        header[_CHANGE_COUNTER] = header[_VERSION_VALID_FOR] = _MARK
        header[_USER_VERSION] = _checksum(header, file)
        file.seek(0)
        file.write(header)
        file.flush()
        os.fsync(file.fileno())


def damage_in(backup: Path) -> str | None:
    """What is wrong with the file's bytes, if anything. Older releases' backups have no checksum, only a length."""
    with backup.open("rb") as file:
        header = bytearray(file.read(_HEADER_BYTES))
        if not header.startswith(_MAGIC):
            return None  # SQLite says what it is.
        page_size = int.from_bytes(header[_PAGE_SIZE])
        if backup.stat().st_size % (page_size if page_size > 1 else 1 << 16):
            return "it is cut short"
        if header[_CHANGE_COUNTER] == _MARK and header[_USER_VERSION] != _checksum(header, file):
            return "its checksum is wrong"
    return None


def _checksum(header: bytearray, rest: BinaryIO) -> bytes:
    crc = zlib.crc32(header[: _USER_VERSION.start] + header[_USER_VERSION.stop :])
    for chunk in iter(partial(rest.read, 1 << 20), b""):
        crc = zlib.crc32(chunk, crc)
    return crc.to_bytes(4)
