"""`mud new DIR`: creates a small world to start from."""

import argparse
import shlex
from pathlib import Path

from mud.building.scaffold import DEFAULT_TEMPLATE, TEMPLATES, ScaffoldError, scaffold
from mud.cli.check import print_safely
from mud.cli.failure import Failure


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="a folder that is new or empty")
    parser.add_argument("--title", help="the world's name (default: the folder's, or an example's own)")
    parser.add_argument(
        "--template",
        choices=TEMPLATES,
        type=str.lower,
        default=DEFAULT_TEMPLATE,
        help="the world to copy: two rooms (the default), a whole mystery, or five rooms in Chinese",
    )


def run(arguments: argparse.Namespace) -> int:
    try:
        scaffold(arguments.folder, arguments.title, arguments.template)
    except ScaffoldError as reason:
        raise Failure(str(reason)) from None
    except OSError as error:
        raise Failure(f"Can't write {error.filename}: {error.strerror}.") from None
    folder, data = (shlex.quote(str(path)) for path in (arguments.folder, arguments.folder / "data"))
    first = "areas/garden.yaml" if arguments.template == DEFAULT_TEMPLATE else "world.yaml"
    print_safely(
        f"Made a world in {folder}. Start with {first}.\n"
        f"  mud play --world {folder} --data {data}\n"
        f"  mud check {folder}\n"
        f"  mud playtest {folder}\n"
        "A game that is running follows each file as you save it."
    )
    return 0
