"""`mud backup [FILE]`: copies the whole game into one file, whether or not the server runs."""

import argparse
import time
from pathlib import Path

from mud.cli.databases import run_on_database
from mud.cli.settings import add_settings, read_settings
from mud.store.backups import back_up


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="or a folder (default: DATA/backups)")
    add_settings(parser, "data", "db")


def run(arguments: argparse.Namespace) -> int:
    settings = read_settings(arguments)
    path = arguments.file or settings.data / "backups"
    if not arguments.file or path.is_dir():
        path /= f"hearthwick-{time.strftime('%Y%m%d-%H%M%S')}.db"
    run_on_database(settings, lambda database: back_up(database, path))
    print(f"Backed up to {path}")
    return 0
