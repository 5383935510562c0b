"""Backups and snapshots. Either is one SQLite file, whichever database the game is on."""

import re
import sqlite3
import tempfile
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import aclosing, asynccontextmanager, closing, contextmanager
from pathlib import Path

from sqlalchemy import select

from mud.store.accounts import name_key
from mud.store.backup_checksum import add_checksum, damage_in
from mud.store.db import schema, tables
from mud.store.db.database import SQLITE_FILE, Database, file_url
from mud.store.db.writer import exclusive_access
from mud.store.errors import DatabaseError
from mud.store.game_copy import is_played, replace_contents

BACKUPS = "backups"
SNAPSHOTS = "snapshots"
LONGEST_NAME = 60


async def back_up(database: Database, path: Path, add_files: Callable[[Path], None] | None = None) -> None:
    """Write a backup, even while the game runs. It appears complete, with what `add_files` put in it, or not at all."""
    # Just after an upgrade, the backup that is wanted is one that the older release can still restore.
    older_file = database.file if await schema.revision_of(database) in schema.REVISIONS[:-1] else None
    if not older_file:
        await schema.require_current(database)
    if path.exists():
        raise DatabaseError(f"{path} already exists. Choose another name, or delete it first.")
    with _temporary_database(path.parent) as partial:
        if older_file:
            _copy_checked(older_file, partial)
        else:
            async with aclosing(Database(file_url(partial))) as backup:
                await schema.make_current(backup)
                await replace_contents(database, backup)
        if add_files:
            add_files(partial)
        add_checksum(partial)
        partial.rename(path)


@asynccontextmanager
async def temporary_copy(database: Database, data: Path) -> AsyncIterator[Path]:
    """A data folder with a copy of the game, which may be running. It is deleted when the block ends."""
    with tempfile.TemporaryDirectory(prefix=".copy-", dir=data if data.is_dir() else None) as scratch:
        await back_up(database, Path(scratch, SQLITE_FILE))
        yield Path(scratch)


async def restore(database: Database, path: Path, data: Path) -> Path | None:
    """Replace the whole database from a backup. Returns a snapshot of the game that was there, if there was one."""
    async with open_backup(path) as backup, exclusive_access(database):
        before = before_restore_path(data) if await is_played(database) else None
        if before:
            await back_up(database, before)
        await replace_contents(backup, database)
    return before


def before_restore_path(data: Path) -> Path:
    """An unused path among the snapshots, for what a restore is about to replace."""
    return _snapshot_path(data, _dated("before-restore", data))


async def take_snapshot(database: Database, data: Path, name: str = "") -> Path:
    """Write a named backup into the data folder."""
    path = _snapshot_path(data, name or _dated("snapshot", data))
    if path.exists():
        raise DatabaseError(f"There is already a snapshot called {path.stem}. Choose another name, or delete it first.")
    await back_up(database, path)
    return path


async def roll_back(database: Database, data: Path, name: str) -> Path:
    """Restore a snapshot, except for accounts, sanctions and the audit log. Returns a snapshot of the state before."""
    await schema.require_current(database)
    async with open_backup(find_snapshot(data, name)) as snapshot, exclusive_access(database):
        if await _seed(snapshot) != await _seed(database):
            raise DatabaseError(
                f"The snapshot {name} is of another game than {database}. `mud restore` can replace it."
            )
        before = await take_snapshot(database, data, _dated("before-rollback", data))
        rolled_back = [table for table in tables.CONTENTS if table not in tables.NEVER_ROLLED_BACK]
        await replace_contents(snapshot, database, rolled_back)
    return before


def snapshots(data: Path) -> list[Path]:
    """The snapshot files, oldest first."""
    return sorted((data / SNAPSHOTS).glob("*.db"), key=lambda path: path.stat().st_mtime)


def find_snapshot(data: Path, name: str) -> Path:
    path = _snapshot_path(data, name)
    if not path.exists():
        raise DatabaseError(f"There is no snapshot called {name}. `mud snapshot list` shows them.")
    return path


def _snapshot_path(data: Path, name: str) -> Path:
    key = name_key(name.strip())
    if len(key) > LONGEST_NAME or not re.fullmatch(r"\w[\w .-]*", key):
        raise DatabaseError(f"A snapshot's name is up to {LONGEST_NAME} letters, digits, spaces, dots and dashes.")
    return data / SNAPSHOTS / f"{key}.db"


def _dated(stem: str, data: Path) -> str:
    name = f"{stem}-{time.strftime('%Y%m%d-%H%M%S')}"
    while _snapshot_path(data, name).exists():
        name += "_"
    return name


async def _seed(database: Database) -> int:
    async with database.reading() as connection:
        return int((await connection.execute(select(tables.game.c.seed))).scalar_one())


@asynccontextmanager
async def open_backup(path: Path) -> AsyncIterator[Database]:
    """Open a checked and upgraded copy of a backup, so that the backup itself is never changed."""
    if not path.is_file():
        raise DatabaseError(f"There is no file {path}.")
    if damage := damage_in(path):
        raise DatabaseError(f"{path} is damaged: {damage}. Nothing was changed.")
    with _temporary_database(None) as scratch:
        _copy_checked(path, scratch)
        async with aclosing(Database(file_url(scratch), shown_as=str(path))) as backup:
            if await schema.revision_of(backup) is None:
                raise DatabaseError(f"{path} is not a Hearthwick backup.")
            await schema.make_current(backup)
            yield backup


def _copy_checked(path: Path, copy: Path) -> None:
    try:
        read_only = f"{path.resolve().as_uri()}?mode=ro"
        with closing(sqlite3.connect(read_only, uri=True)) as source, closing(sqlite3.connect(copy)) as target:
            source.backup(target)
            target.execute("PRAGMA journal_mode = DELETE")
            (verdict,) = target.execute("PRAGMA quick_check").fetchone()
    except sqlite3.Error as error:
        verdict = str(error)
    if verdict != "ok":
        raise DatabaseError(f"{path} is damaged, or is not a Hearthwick backup ({verdict}). Nothing was changed.")


@contextmanager
def _temporary_database(folder: Path | None) -> Iterator[Path]:
    try:
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
        scratch = tempfile.TemporaryDirectory(prefix=".partial-", dir=folder)
    except OSError as error:
        raise DatabaseError(f"Can't write in {folder or tempfile.gettempdir()}: {error.strerror}.") from None
    with scratch:
        path = Path(scratch.name, "game.db")
        path.touch(mode=0o600)  # It holds password hashes and private chat.
        yield path
