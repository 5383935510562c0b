"""`mud restore FILE`: replaces the whole game with a backup."""

import argparse
from pathlib import Path

from mud.cli.databases import run_on_database
from mud.cli.settings import add_settings, read_settings
from mud.store.backups import restore


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="made by `mud backup`")
    add_settings(parser, "data", "db")


def run(arguments: argparse.Namespace) -> int:
    settings = read_settings(arguments)
    before = run_on_database(settings, lambda database: restore(database, arguments.file, settings.data))
    print(f"Restored {arguments.file}.")
    if before:
        print(f"What it replaced is kept in {before}")
    return 0
