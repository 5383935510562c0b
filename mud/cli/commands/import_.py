"""`mud import KIND SRC DEST`: converts a character card, a lorebook, or a world of the DikuMUD family."""

import argparse
import shlex
from functools import partial
from pathlib import Path

from mud.building.importers.cards.folder import Importer, import_into
from mud.building.importers.cards.importer import import_card, import_lorebook
from mud.building.importers.importer import READERS, import_world
from mud.building.importers.report import REPORT_FILE, WorldImportError
from mud.cli.commands.check import print_safely
from mud.cli.failure import Failure
from mud.cli.plugins import add_plugins_flag, format_from_flags
from mud.content.loader import check_world

CARD_KINDS = ("card", "lorebook")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "kind", type=str.lower, choices=(*CARD_KINDS, *READERS), help="circle also reads tbaMUD, and rom also Merc"
    )
    parser.add_argument("source", metavar="SRC", type=Path, help="the file, or the lib/world or area folder")
    parser.add_argument(
        "destination", metavar="DEST", type=Path, help="a new or empty folder; for a card or lorebook, also a world"
    )
    cards = parser.add_argument_group("card and lorebook")
    cards.add_argument("--in", dest="room", metavar="ROOM", default="", help="where a card's character goes")
    add_plugins_flag(parser)
    old = parser.add_argument_group("circle and rom")
    old.add_argument("--encoding", type=_encoding, default="UTF-8", help="of the old files, such as latin-1 or big5")
    old.add_argument("--skip-broken", action="store_true", help="leave out records that cannot be read, and go on")


def _encoding(name: str) -> str:
    try:
        "a".encode(name)
    except (LookupError, UnicodeError):
        raise argparse.ArgumentTypeError(f"{name!r} is not an encoding; try latin-1, cp1252, cp437 or big5") from None
    return name


def run(arguments: argparse.Namespace) -> int:
    folder = arguments.destination
    if arguments.room and arguments.kind != "card":
        raise Failure("--in is only for a card.")
    if arguments.kind in CARD_KINDS and (arguments.skip_broken or arguments.encoding != "UTF-8"):
        raise Failure("--encoding and --skip-broken are only for circle and rom.")
    try:
        (_import_card_or_book if arguments.kind in CARD_KINDS else _import_old_world)(arguments)
    except WorldImportError as error:
        raise Failure(str(error)) from None
    except OSError as error:
        raise Failure(f"{error.filename or folder}: {error.strerror}") from None
    # A data folder holds the game of one world.
    data = Path("data", folder.resolve().name)
    print_safely(f"Try it: {shlex.join(['mud', 'play', '--world', str(folder), '--data', str(data)])}")
    return 0


def _import_card_or_book(arguments: argparse.Namespace) -> None:
    importer: Importer = partial(import_lorebook, name=arguments.source.stem)
    if arguments.kind == "card":
        importer = partial(import_card, room=arguments.room)
    imported = import_into(importer, arguments.source, arguments.destination, format_from_flags(arguments))
    print_safely(f"{imported.name}: {imported.report.summary()}\n")
    print_safely(f"Wrote {', '.join(imported.files)} in {arguments.destination}.")


def _import_old_world(arguments: argparse.Namespace) -> None:
    folder = arguments.destination
    report = import_world(
        arguments.kind, arguments.source, folder, encoding=arguments.encoding, skip_broken=arguments.skip_broken
    )
    print_safely(f"{report.summary()}\n\nThe full report is in {folder / REPORT_FILE}.")
    if errors := check_world(folder).errors:
        first = errors[0]
        raise Failure(f"the new world needs mending; mud check has more: {first.file}:{first.line}: {first.message}")
    print_safely("The world keeps its own licence: read that before you share it or open it to players.")
