"""Checks the world's files, the data folder and the database."""

import os
import shlex
import shutil
from contextlib import aclosing
from pathlib import Path

from mud.cli.diagnostics.findings import Findings, fail, note, ok
from mud.cli.failure import Failure
from mud.cli.plugins import load_format
from mud.cli.settings import Settings
from mud.content.loader import check_world
from mud.store import DatabaseError, DatabaseUnavailable
from mud.store.db import schema
from mud.store.db.database import Database, locate
from mud.store.db.lock import ConnectionLock, FileLock
from mud.store.db.writer import LAPSE_SECONDS

LOW_DISK_BYTES = 500_000_000


async def check_world_files(settings: Settings) -> Findings:
    try:
        report = check_world(settings.world, world_format=load_format(settings.plugins))
    except Failure as failure:
        yield fail("plug-ins", str(failure))
        return
    flags = ["--plugins", settings.plugins] if settings.plugins else []
    command = f"`mud check {shlex.join([str(settings.world), *flags])}`"
    if report.world is None:
        first = report.errors[0]
        yield fail("world", f"{first.file}:{first.line}: {first.message}\n{command} lists every error.")
        return
    yield ok("world", f"{report.world.settings.title}; rooms: {report.counts['rooms']:,}")
    if report.warnings:
        yield note("world", f"It has warnings, which {command} lists.")


async def check_data(settings: Settings) -> Findings:
    folder = settings.data.absolute()
    nearest = _nearest_existing(folder)
    if not nearest.is_dir():
        yield fail("data", f"{nearest} is a file, so it can't hold the game. Choose another --data.")
    elif not os.access(nearest, os.W_OK | os.X_OK):
        yield fail("data", f"This user can't write in {nearest}. Change its owner, or choose another --data.")
    elif (free := shutil.disk_usage(nearest).free) < LOW_DISK_BYTES:
        yield note("data", f"{folder} has only {free // 10**6} MB free, and play pauses on a full disk. Make room.")
    else:
        yield ok("data", f"{folder}{'' if nearest == folder else ' will be made'}; {free / 1e9:.1f} GB free")


async def check_database(settings: Settings) -> Findings:
    async with aclosing(Database(locate(settings.db, settings.data))) as database:
        if database.file and not os.access(nearest := _nearest_existing(database.file.absolute()), os.W_OK):
            yield fail("database", f"This user can't write {nearest}. Change its owner.")
            return
        try:
            revision = await schema.revision_of(database)
        except DatabaseUnavailable as error:
            mend = "`mud restore` a backup" if database.file else "start the server, and check MUD_DB and its grants"
            yield fail("database", f"{error}\nTo mend it, {mend}.")
            return
        if revision is None:
            yield ok("database", f"{database} has no game yet; `mud serve` will start one")
        elif revision != schema.REVISION:
            yield note("database", f"{database} is from an older release, and `mud serve` will upgrade it.")
        else:
            yield ok("database", f"{database} holds a game")


async def is_being_served(settings: Settings) -> bool:
    try:
        async with aclosing(Database(locate(settings.db, settings.data))) as database:
            return await schema.revision_of(database) is not None and await _is_locked(database)
    except (DatabaseError, OSError):
        return False  # The database's own check says why.


async def _is_locked(database: Database) -> bool:
    lock = FileLock(database.file) if database.file else ConnectionLock(database.url.database or "", LAPSE_SECONDS)
    try:
        async with database.reading() as connection:
            return not await connection.run_sync(lock.take)
    finally:
        lock.release()


def _nearest_existing(path: Path) -> Path:
    return next(each for each in (path, *path.parents) if each.exists())
