"""`mud restore FILE`: replaces the whole game with a backup."""

import argparse
import shlex
from collections.abc import Iterator
from pathlib import Path

from mud.cli.backup.archive import has_files
from mud.cli.backup.restore import Restored, restore_with_files
from mud.cli.databases import run_on_database
from mud.cli.settings import Settings, add_settings, read_settings
from mud.cli.startup.ssh_port import HOST_KEY_FILE
from mud.store.backups import restore


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="made by `mud backup`")
    parser.add_argument(
        "--world", metavar="PATH", help="where the world goes (default: this game's configured world, or DATA/world)"
    )
    parser.add_argument(
        "--database-only", action="store_true", help="leave the world, the host key and other files alone"
    )
    add_settings(parser, "data", "db")


def run(arguments: argparse.Namespace) -> int:
    settings, path = read_settings(arguments), arguments.file
    if arguments.database_only or not has_files(path):
        before = run_on_database(settings, lambda database: restore(database, path, settings.data))
        restored = Restored(None, None, frozenset(), before)
    else:
        usual = settings.world if "world" in settings.model_fields_set else None
        named = usual if arguments.world else None
        restored = run_on_database(
            settings,
            lambda database: restore_with_files(database, path, settings.data, named_world=named, usual_world=usual),
        )
    print(f"Restored {path}.")
    for line in _report(restored, settings, arguments):
        print(line)
    return 0


def _report(restored: Restored, settings: Settings, arguments: argparse.Namespace) -> Iterator[str]:
    if count := sum(name.startswith("world/") for name in restored.replaced):
        yield f"The world in {restored.world} differed. Files replaced or removed: {count}."
    if f"data/{HOST_KEY_FILE}" in restored.replaced:
        yield "The SSH host key differed, and is now the backup's."
    if restored.before:
        yield f"What it replaced is kept in {restored.before}"
    if restored.other_world:
        yield f"The world in {restored.other_world} differs, and was left alone. To replace it, name it with --world."
    if restored.world:
        words = ["mud", "serve", *(["--config", arguments.config] if arguments.config else [])]
        words += ["--data", str(settings.data), "--world", str(restored.world)]
        # The URL is not repeated, since it may hold a password.
        yield f"To serve it{', with the same --db' if arguments.db else ''}: {shlex.join(words)}"
    elif arguments.world and not arguments.database_only:
        yield f"This backup holds no world, so {settings.world} was left alone."
