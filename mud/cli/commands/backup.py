"""`mud backup [FILE]`: copies the whole game into one file, whether or not the server runs."""

import argparse
import os
import sys
import time
from pathlib import Path

from mud.cli.backup.archive import FilesError
from mud.cli.backup.contents import GameFiles
from mud.cli.backup.create import back_up_with_files
from mud.cli.databases import run_on_database
from mud.cli.failure import Failure
from mud.cli.settings import Settings, add_settings, read_settings
from mud.cli.startup.world_guard import last_world_folder
from mud.content.loader import settings_paths
from mud.store.backups import BACKUPS, back_up
from mud.store.db.database import Database

MOST_NAMES_SHOWN = 10


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", metavar="FILE", help="or a folder (default: DATA/backups)")
    parser.add_argument("--world", metavar="PATH", help="the world to include (default: the one last served)")
    parser.add_argument(
        "--database-only", action="store_true", help="leave out the world, the host key and other files"
    )
    add_settings(parser, "data", "db")


def run(arguments: argparse.Namespace) -> int:
    settings = read_settings(arguments)
    path = Path(arguments.file or settings.data / BACKUPS)
    # Unlike Path.is_dir, this doesn't raise for a name that is too long.
    if not arguments.file or arguments.file.endswith(os.sep) or os.path.isdir(path):  # noqa: PTH112
        path /= f"hearthwick-{time.strftime('%Y%m%d-%H%M%S')}.db"
    if arguments.world and not settings_paths(settings.world):
        raise Failure(f"There is no world in {settings.world}. Check --world.")
    if arguments.database_only:
        run_on_database(settings, lambda database: back_up(database, path))
    else:
        run_on_database(settings, lambda database: _back_up_everything(database, path, settings, arguments.world))
    print(f"Backed up to {path}")  # Scripts read the path from this, so it is the only line on standard output.
    return 0


async def _back_up_everything(database: Database, path: Path, settings: Settings, flag: str | None) -> None:
    # The server may have been given its world by a flag that this command never sees.
    played = None if flag else await last_world_folder(database)
    configured = settings.world if "world" in settings.model_fields_set else None
    world = next((folder for folder in (played, configured) if folder and settings_paths(folder)), None)
    try:
        await back_up_with_files(database, path, settings.data, world)
    except FilesError as failure:
        if flag:
            raise
        # A file that is too large or unreadable must not cost a nightly job the players' data too.
        await back_up(database, path)
        print(f"The backup holds only the database. {failure}", file=sys.stderr)
        return
    if world is None:
        why = f"{played} is gone" if played else "this game has no record of its folder"
        print(f"The backup holds no world, since {why}. Name it with --world.", file=sys.stderr)
    if others := GameFiles(settings.data, database).unknown_data(world, path):
        names = ", ".join(others[:MOST_NAMES_SHOWN]) + " and more" * (len(others) > MOST_NAMES_SHOWN)
        print(f"Not in the backup, from {settings.data}: {names}", file=sys.stderr)
