"""The disk cache of generated files, with least-recently-used eviction.

Pictures, and speech of only the author's words, are shared by all players. Speech that holds the narrator's prose is
deleted with its account, or when its guest leaves.
"""

import asyncio
import hashlib
import os
import re
import secrets
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from mud.media.backends.base import MediaFile

PARTIAL_FILE = ".draft"
SMALLEST_SIZE = 4096  # A file takes a block at least, and so their number is bounded too.
_NAME = re.compile(r"([0-9a-f]{16}-[0-9a-f]{32})-[0-9a-f]{32}\.[a-z0-9]+")

T = TypeVar("T")


class _CachedFile(NamedTuple):
    name: str
    size: int


def key_for(owner: str, fingerprint: str, words: str) -> str:
    """A file's cache key. `owner` is a character, or empty for a file that any player may be given."""
    return f"{key_prefix(owner)}-{_digest(repr((fingerprint, words)))[:32]}"


def key_prefix(owner: str) -> str:
    """The prefix of all of an owner's keys."""
    return _digest(owner)[:16]


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


class MediaCache:
    """A folder of files of at most `most_bytes`. Operations run in order on one thread, and may raise `OSError`."""

    def __init__(self, folder: Path, most_bytes: int) -> None:
        self._folder = folder
        self._most_bytes = most_bytes
        self._files: dict[str, _CachedFile] = {}  # Least recently used first.
        self._size = 0
        self._is_scanned = False
        self._thread = ThreadPoolExecutor(1, "media")

    async def find(self, key: str) -> str | None:
        """The name of the cached file, if there is one."""
        return await self._on_thread(lambda: self._find(key))

    async def store(self, key: str, file: MediaFile) -> str:
        """Store a file and return its name. The name has a random part, since anyone with the link can fetch it."""
        return await self._on_thread(lambda: self._store(key, file))

    async def erase(self, owner: str) -> None:
        """Delete all of an owner's files."""
        await self._on_thread(lambda: self._erase(owner))

    async def close(self) -> None:
        await asyncio.to_thread(self._thread.shutdown)

    async def _on_thread(self, work: Callable[[], T]) -> T:
        def run() -> T:
            if not self._is_scanned:
                self._scan_folder()
            return work()

        return await asyncio.get_running_loop().run_in_executor(self._thread, run)

    def _scan_folder(self) -> None:
        files = (
            (file.stat(), file.name, named[1])
            for file in self._folder.glob("*")
            if (named := _NAME.fullmatch(file.name))
        )
        for status, name, key in sorted(files, key=lambda file: file[0].st_mtime_ns):
            self._add(key, name, status.st_size)
        self._is_scanned = True

    def _find(self, key: str) -> str | None:
        if cached := self._files.pop(key, None):
            self._files[key] = cached
            with suppress(FileNotFoundError):  # An admin may delete any of them.
                os.utime(self._folder / cached.name)
                return cached.name
        return None

    def _store(self, key: str, file: MediaFile) -> str:
        name = f"{key}-{secrets.token_hex(16)}.{file.suffix}"
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        partial_file = self._folder / PARTIAL_FILE
        partial_file.write_bytes(file.content)
        partial_file.replace(self._folder / name)
        self._add(key, name, len(file.content))
        return name

    def _erase(self, owner: str) -> None:
        start = key_prefix(owner)
        for key in [key for key in self._files if key.startswith(start)]:
            self._drop(key)

    def _add(self, key: str, name: str, size: int) -> None:
        if key in self._files and self._files[key].name != name:
            self._drop(key)
        if key not in self._files:
            self._files[key] = _CachedFile(name, max(size, SMALLEST_SIZE))
            self._size += self._files[key].size
        while self._size > self._most_bytes:
            self._drop(next(iter(self._files)))

    def _drop(self, key: str) -> None:
        (self._folder / self._files[key].name).unlink(missing_ok=True)
        self._size -= self._files.pop(key).size
