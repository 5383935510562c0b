"""The folder of files that have been made. When it is full, those used longest ago go."""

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

from mud.media.backends.base import Made

DRAFT = ".draft"
SMALLEST_SIZE = 4096  # A file takes a block at least, and so their number is bounded too.
_NAME = re.compile(r"([0-9a-f]{16}-[0-9a-f]{32})-[0-9a-f]{32}\.[a-z0-9]+")

T = TypeVar("T")


class _Kept(NamedTuple):
    name: str
    size: int


def key_for(owner: str, recipe: str, words: str) -> str:
    """`owner` is a character, or empty for what any player may be given."""
    return f"{keys_of(owner)}-{_digest(repr((recipe, words)))[:32]}"


def keys_of(owner: str) -> str:
    """What all of an owner's keys start with."""
    return _digest(owner)[:16]


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


class Cache:
    """All of its work is done in order, on one thread. Any of it may raise OSError."""

    def __init__(self, folder: Path, most_bytes: int) -> None:
        self._folder = folder
        self._most_bytes = most_bytes
        self._kept: dict[str, _Kept] = {}  # The one used longest ago comes first.
        self._size = 0
        self._is_listed = False
        self._thread = ThreadPoolExecutor(1, "media")

    async def find(self, key: str) -> str | None:
        return await self._in_turn(lambda: self._find(key))

    async def keep(self, key: str, made: Made) -> str:
        """The file's name, which can't be worked out from its words: a link is all that guards it."""
        return await self._in_turn(lambda: self._keep(key, made))

    async def erase(self, owner: str) -> None:
        await self._in_turn(lambda: self._erase(owner))

    async def close(self) -> None:
        await asyncio.to_thread(self._thread.shutdown)

    async def _in_turn(self, work: Callable[[], T]) -> T:
        def run() -> T:
            if not self._is_listed:
                self._list()
            return work()

        return await asyncio.get_running_loop().run_in_executor(self._thread, run)

    def _list(self) -> None:
        files = (
            (file.stat(), file.name, named[1])
            for file in self._folder.glob("*")
            if (named := _NAME.fullmatch(file.name))
        )
        for status, name, key in sorted(files, key=lambda file: file[0].st_mtime_ns):
            self._add(key, name, status.st_size)
        self._is_listed = True

    def _find(self, key: str) -> str | None:
        if kept := self._kept.pop(key, None):
            self._kept[key] = kept
            with suppress(FileNotFoundError):  # An admin may delete any of them.
                os.utime(self._folder / kept.name)
                return kept.name
        return None

    def _keep(self, key: str, made: Made) -> str:
        name = f"{key}-{secrets.token_hex(16)}.{made.suffix}"
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft = self._folder / DRAFT
        draft.write_bytes(made.content)
        draft.replace(self._folder / name)
        self._add(key, name, len(made.content))
        return name

    def _erase(self, owner: str) -> None:
        start = keys_of(owner)
        for key in [key for key in self._kept if key.startswith(start)]:
            self._drop(key)

    def _add(self, key: str, name: str, size: int) -> None:
        if key in self._kept and self._kept[key].name != name:
            self._drop(key)
        if key not in self._kept:
            self._kept[key] = _Kept(name, max(size, SMALLEST_SIZE))
            self._size += self._kept[key].size
        while self._size > self._most_bytes:
            self._drop(next(iter(self._kept)))

    def _drop(self, key: str) -> None:
        (self._folder / self._kept[key].name).unlink(missing_ok=True)
        self._size -= self._kept.pop(key).size
