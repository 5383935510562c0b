"""`mud schema`: prints or writes the JSON Schema of world files."""

import argparse
from pathlib import Path

from mud.building.scaffold import schema_text, write_schemas
from mud.cli.failure import Failure
from mud.cli.plugins import add_plugins_flag, format_from_flags
from mud.content.schema import FILE_KINDS


def configure(parser: argparse.ArgumentParser) -> None:
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("kind", nargs="?", choices=FILE_KINDS, help="of area files (the default), or of world.yaml")
    choice.add_argument("--into", metavar="DIR", type=Path, help="write both into this world's schema/ folder")
    add_plugins_flag(parser)


def run(arguments: argparse.Namespace) -> int:
    world_format = format_from_flags(arguments)
    if arguments.into is None:
        print(schema_text(arguments.kind or "area", world_format), end="")
        return 0
    try:
        print("Wrote", " and ".join(map(str, write_schemas(arguments.into, world_format))))
    except OSError as error:
        raise Failure(f"Can't write {error.filename}: {error.strerror}.") from None
    return 0
