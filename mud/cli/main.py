"""The entry point. Each subcommand is a module of `mud.cli.commands`."""

import argparse
import importlib
import keyword
import os
import sys
from collections.abc import Collection, Sequence

from mud.cli.failure import Failure
from mud.cli.logs import LogSettings, start_logging

COMMANDS = {
    "serve": "run the server",
    "play": "play alone in this terminal",
    "doctor": "test the settings, ports, database and model, and say what to do",
    "new": "start a world",
    "check": "validate a world",
    "playtest": "play a transcript of commands and expected text against a world",
    "map": "draw a world as SVG",
    "schema": "print the JSON Schema of world files",
    "import": "bring in a character card, a lorebook, or a CircleMUD or ROM world",
    "build": "have a model add to a world",
    "saves": "export or import a player's save",
    "backup": "copy the database, the world and the host key into one file, even while the server runs",
    "restore": "replace the whole game with a backup, or set it up on a new machine",
    "snapshot": "take snapshots of the world, and roll back to one",
    "db": "move a game between SQLite and MySQL, or prune it",
    "admin": "invite players, give roles, and manage accounts",
    "completion": "print a script that completes `mud` commands in bash, zsh or fish",
}

INTERRUPTED = 130


class _PrintVersion(argparse.Action):
    """Argparse's own action needs the version beforehand, and looking it up would slow every command."""

    def __call__(self, parser: argparse.ArgumentParser, *_details: object, **_named: object) -> None:
        from importlib.metadata import version

        print(f"Hearthwick {version('hearthwick')}")
        parser.exit()


def build_parser(configured: Collection[str] = COMMANDS) -> argparse.ArgumentParser:
    """The parser of `mud`. Every command is listed, and the `configured` ones have their arguments."""
    parser = argparse.ArgumentParser(prog="mud", description="Hearthwick, a MUD where you can type anything.")
    parser.add_argument("--version", action=_PrintVersion, nargs=0, help="print the installed version, and exit")
    subparsers = parser.add_subparsers(metavar="COMMAND")
    for name, summary in COMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if name in configured:
            module = importlib.import_module(f"mud.cli.commands.{name}{'_' * keyword.iskeyword(name)}")
            module.configure(subparser)
            subparser.set_defaults(run=module.run)
    return parser


def main(words: Sequence[str] | None = None) -> int:
    """Run `mud` with these arguments, by default the process's, and return its exit status."""
    words = sys.argv[1:] if words is None else words
    try:
        parser = build_parser(words[:1])  # Only the chosen command is imported, so none pays for another's libraries.
        arguments = parser.parse_args(words)
        if "run" not in arguments:
            parser.print_help()
            return 2
        start_logging(LogSettings())
        return int(arguments.run(arguments))
    except Failure as failure:
        print(f"mud: {failure}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader has gone, as in `mud check | head`. Python flushes again as it exits, and must not fail twice.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
