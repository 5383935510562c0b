"""The table of files inside a backup. It is an SQLite Archive, so `sqlite3 FILE -Ax` unpacks it too."""

import os
import sqlite3
import stat
import zlib
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from mud.cli.failure import Failure

MOST_FILES = 100_000
LARGEST_FILE = 256 << 20
LARGEST_TOTAL = 4 << 30
LONGEST_PATH = 1024

_CREATE = "CREATE TABLE sqlar (name TEXT PRIMARY KEY, mode INT, mtime INT, sz INT, data BLOB)"


class FilesError(Failure):
    """The game's files can't be put in a backup."""


@dataclass(frozen=True, slots=True)
class Member:
    """A file or folder in the archive."""

    name: str
    mode: int
    content: bytes | None  # None for a folder.


def pack(backup: Path, paths: Mapping[str, Path]) -> None:
    """Store these files and folders under these names, in place of any that were stored before."""
    try:
        with closing(sqlite3.connect(backup)) as connection, connection:
            connection.execute("DROP TABLE IF EXISTS sqlar")
            connection.execute(_CREATE)
            connection.executemany("INSERT INTO sqlar VALUES (?, ?, ?, ?, ?)", _rows(paths))
    except sqlite3.Error as error:
        raise FilesError(f"Can't add the files to the backup: {error}.") from None


def _rows(paths: Mapping[str, Path]) -> Iterator[tuple[str | bytes, int, int, int, bytes | None]]:
    total = 0
    for count, (name, path) in enumerate(paths.items(), 1):
        try:
            status = path.stat()
            size = 0 if stat.S_ISDIR(status.st_mode) else status.st_size
            total += size
            if excess := _over_a_limit(name, size, count, total):
                raise FilesError(f"Can't back up {path}: {excess}. Move it away, or use --database-only.")
            content = None if stat.S_ISDIR(status.st_mode) else path.read_bytes()
        except FileNotFoundError:  # A running server has deleted it since it was listed.
            continue
        stored = content and min(content, zlib.compress(content), key=len)
        yield _storable(name), status.st_mode, int(status.st_mtime), len(content or b""), stored


def _storable(name: str) -> str | bytes:
    try:
        name.encode()
    except UnicodeEncodeError:
        return os.fsencode(name)
    return name


def has_files(backup: Path) -> bool:
    """False for a snapshot, a backup of the database alone, and a file that is no backup."""
    try:
        with _reading(backup) as connection:
            return bool(
                connection.execute("SELECT 1 FROM sqlite_master WHERE (type, name) = ('table', 'sqlar')").fetchall()
            )
    except sqlite3.Error:
        return False


def members(backup: Path) -> Iterator[Member]:
    """Unpack one member at a time. Raises `ValueError` at one that is damaged, too large or not plainly named."""
    total = 0
    try:
        with _reading(backup) as connection:
            connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, LARGEST_FILE + (1 << 20))
            rows = connection.execute("SELECT name, mode, sz, data FROM sqlar")
            for count, (raw_name, mode, size, stored) in enumerate(rows, 1):
                if not (isinstance(raw_name, str | bytes) and isinstance(mode, int) and isinstance(size, int)):
                    raise ValueError("its list of files is damaged")
                name = os.fsdecode(raw_name)
                total += size
                if excess := _over_a_limit(name, size, count, total):
                    raise ValueError(excess)
                if "\0" in name or {"", ".", ".."} & set(name.split("/")):
                    raise ValueError(f"{name!r} leads outside its folder")
                if not (stat.S_ISDIR(mode & 0xFFFF) or stat.S_ISREG(mode & 0xFFFF)) or size < 0:
                    raise ValueError(f"{name!r} is neither a file nor a folder")
                content = None if stat.S_ISDIR(mode & 0xFFFF) else _inflated(name, stored, size)
                yield Member(name, mode & 0o777, content)
    except (sqlite3.Error, zlib.error) as error:
        raise ValueError(f"its files are damaged ({error})") from None


def _inflated(name: str, stored: object, size: int) -> bytes:
    if isinstance(stored, bytes):
        if len(stored) == size:
            return stored
        inflater = zlib.decompressobj()
        content = inflater.decompress(stored, size + 1)
        if inflater.eof and len(content) == size:
            return content
    raise ValueError(f"{name!r} is damaged")


def _over_a_limit(name: str, size: int, count: int, total: int) -> str | None:
    if len(name) > LONGEST_PATH:
        return f"a path is over {LONGEST_PATH} characters long"
    if size > LARGEST_FILE:
        return f"{name!r} is over {LARGEST_FILE >> 20} MiB"
    if count > MOST_FILES:
        return f"there are over {MOST_FILES:,} files"
    return f"the files come to over {LARGEST_TOTAL >> 30} GiB" if total > LARGEST_TOTAL else None


@contextmanager
def _reading(backup: Path) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(f"{backup.resolve().as_uri()}?mode=ro", uri=True)) as connection:
        yield connection
