"""`mud db`: moves a game between SQLite and MySQL, or prunes it."""

import argparse
import asyncio
from contextlib import aclosing
from pathlib import Path

from mud.cli.databases import errors_as_failures
from mud.cli.failure import Failure
from mud.cli.settings import Settings, add_settings, read_settings
from mud.retention.offline import prune_a_copy, prune_now
from mud.retention.settings import RetentionSettings
from mud.store.db.database import Database, file_url, locate
from mud.store.game_copy import copy_game


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION", dest="action")
    copy = actions.add_parser("copy", help="copy a stopped game into an empty database")
    copy.add_argument("source", metavar="SOURCE", help="a data folder, an SQLite file or a database URL")
    copy.add_argument("target", metavar="TARGET", help="the same")
    prune = actions.add_parser("prune", help="apply the retention settings to a stopped game now, and shrink its file")
    prune.add_argument("--dry-run", action="store_true", help="only count what would go; the server may be running")
    prune.add_argument(
        "--include-old", action="store_true", help="end the protection of what was stored before an upgrade, for good"
    )
    add_settings(prune, "data", "db", *RetentionSettings.model_fields)


def run(arguments: argparse.Namespace) -> int:
    with errors_as_failures():
        if arguments.action == "prune":
            _prune(read_settings(arguments), dry_run=arguments.dry_run, include_old=arguments.include_old)
        else:
            asyncio.run(_copy(arguments.source, arguments.target))
    return 0


def _prune(settings: Settings, *, dry_run: bool, include_old: bool) -> None:
    if settings.keep_everything:
        raise Failure("keep_everything is set, so nothing was pruned.")
    prune = prune_a_copy if dry_run else prune_now
    report = asyncio.run(prune(settings.db, settings.data, settings, include_old=include_old))
    print("Nothing was changed. Without --dry-run, this would delete:" if dry_run else "Deleted:")
    print(f"  routine lines: {report.routine:,}\n  entries of abandoned branches: {report.abandoned:,}")
    print(f"  runs: {report.runs:,}\n  journal rows: {report.journal:,}")
    if report.has_protected:
        print("What was stored before the upgrade is kept. --include-old prunes that too.")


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
