"""`mud db copy SOURCE TARGET`: moves a game between SQLite and MySQL."""

import argparse
import asyncio
from contextlib import aclosing
from pathlib import Path

from mud.cli.databases import errors_as_failures
from mud.store.db.database import Database, file_url, locate
from mud.store.game_copy import copy_game


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")
    copy = actions.add_parser("copy", help="copy a stopped game into an empty database")
    copy.add_argument("source", metavar="SOURCE", help="a data folder, an SQLite file or a database URL")
    copy.add_argument("target", metavar="TARGET", help="the same")


def run(arguments: argparse.Namespace) -> int:
    with errors_as_failures():
        asyncio.run(_copy(arguments.source, arguments.target))
    return 0


async def _copy(source_name: str, target_name: str) -> None:
    async with aclosing(_database(source_name)) as source, aclosing(_database(target_name)) as target:
        await copy_game(source, target)
        print(f"Copied the game from {source} to {target}")


def _database(name: str) -> Database:
    if ":/" in name or ("@" in name and ":" in name):  # Even a mistyped URL must not become a folder's name.
        return Database(locate(name, Path()))
    path = Path(name).expanduser().resolve()
    is_file = path.is_file() or path.suffix in (".db", ".sqlite", ".sqlite3")
    return Database(file_url(path) if is_file else locate(None, path))
