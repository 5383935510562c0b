"""`mud check DIR`: validates a world."""

import argparse
import json
import sys
from dataclasses import asdict
from pathlib import Path

from mud.building.world_check import check
from mud.cli.failure import Failure
from mud.cli.plugins import add_plugins_flag, format_from_flags
from mud.content.checks.references import DefinedId
from mud.content.loader import check_world
from mud.content.world import World
from mud.session.terminal.text import plain


def configure(parser: argparse.ArgumentParser) -> None:
    add_world_folder(parser)
    parser.epilog = "It exits with 1 if there are errors."
    parser.add_argument(
        "--json",
        action="store_true",
        help="print the counts `rooms`, `exits`, `items` and `npcs`, and the lists `errors` and `warnings`, "
        "whose entries have `file`, `line` and `message`",
    )


def run(arguments: argparse.Namespace) -> int:
    verdict = check(arguments.folder, format_from_flags(arguments))
    problems = {"errors": list(map(asdict, verdict.errors)), "warnings": list(map(asdict, verdict.warnings))}
    print_safely(json.dumps(verdict.counts | problems) if arguments.json else str(verdict))
    return 1 if verdict.errors else 0


def add_world_folder(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="the folder that holds world.yaml")
    add_plugins_flag(parser)


def print_safely(text: str) -> None:
    """Print an author's text, without control codes, and escaping any letters that the terminal lacks."""
    encoding = sys.stdout.encoding or "utf-8"
    print(plain(text).encode(encoding, "backslashreplace").decode(encoding))


def load_valid_world(arguments: argparse.Namespace) -> tuple[World, dict[str, DefinedId]]:
    """Return the world and where each of its ids is defined, or raise `Failure` with its errors."""
    report = check_world(arguments.folder, world_format=format_from_flags(arguments))
    if report.world is None:
        raise Failure(plain("\n".join(["The world can't be loaded.", *map(str, report.errors)])))
    return report.world, report.origins
