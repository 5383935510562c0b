"""`mud import circle|rom SRC DEST`: converts a world of the DikuMUD family."""

import argparse
import shlex
from pathlib import Path

from mud.building.importers.importer import READERS, import_world
from mud.building.importers.report import REPORT_FILE, WorldImportError
from mud.cli.check import print_safely
from mud.cli.failure import Failure
from mud.content.loader import check_world


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("kind", type=str.lower, choices=READERS, help="circle also reads tbaMUD, and rom also Merc")
    parser.add_argument("source", metavar="SRC", type=Path, help="the lib/world folder, or the area folder")
    parser.add_argument("destination", metavar="DEST", type=Path, help="a new or empty folder")
    parser.add_argument("--encoding", type=_encoding, default="UTF-8", help="of the old files, such as latin-1 or big5")
    parser.add_argument("--skip-broken", action="store_true", help="leave out records that cannot be read, and go on")


def _encoding(name: str) -> str:
    try:
        "a".encode(name)
    except (LookupError, UnicodeError):
        raise argparse.ArgumentTypeError(f"{name!r} is not an encoding; try latin-1, cp1252, cp437 or big5") from None
    return name


def run(arguments: argparse.Namespace) -> int:
    folder = arguments.destination
    try:
        report = import_world(
            arguments.kind, arguments.source, folder, encoding=arguments.encoding, skip_broken=arguments.skip_broken
        )
    except WorldImportError as error:
        raise Failure(str(error)) from None
    except OSError as error:
        raise Failure(f"{error.filename or folder}: {error.strerror}") from None
    print_safely(f"{report.summary()}\n\nThe full report is in {folder / REPORT_FILE}.")
    if errors := check_world(folder).errors:
        first = errors[0]
        raise Failure(f"the new world needs mending; mud check has more: {first.file}:{first.line}: {first.message}")
    print_safely("The world keeps its own licence: read that before you share it or open it to players.")
    print_safely(f"Try it: mud play --world {shlex.quote(str(folder))}")
    return 0
