"""`mud playtest DIR [FILE...]`: plays transcripts against a world."""

import argparse
from pathlib import Path

from mud.building.playtest import playtest
from mud.building.transcript import read_transcript
from mud.cli.commands.check import add_world_folder, load_valid_world, print_safely
from mud.cli.failure import Failure
from mud.content.problems import WorldError


def configure(parser: argparse.ArgumentParser) -> None:
    add_world_folder(parser)
    parser.add_argument("files", metavar="FILE", type=Path, nargs="*", help="default: all of DIR/playtests/**/*.txt")
    parser.add_argument("--show", action="store_true", help="print all that the game said, as a transcript")
    parser.add_argument("--seed", type=int, default=0, help="for other dice (default: 0)")


def run(arguments: argparse.Namespace) -> int:
    world, _origins = load_valid_world(arguments)
    paths = arguments.files or _transcripts_in(arguments.folder / "playtests")
    has_failed = False
    for path in paths:
        try:
            result = playtest(world, read_transcript(path), str(path), seed=arguments.seed)
        except WorldError as error:
            print_safely(str(error))
            has_failed = True
            continue
        has_failed |= result.failure is not None
        print_safely(result.played if arguments.show else str(result))
        if arguments.show and result.failure:
            print_safely(str(result.failure))
    return 1 if has_failed else 0


def _transcripts_in(folder: Path) -> list[Path]:
    paths = sorted(path for path in folder.rglob("*") if path.suffix.lower() == ".txt" and path.name[0] not in ".#~")
    if not paths:
        raise Failure(f"There is no .txt file in {folder}. Put a transcript there, or name one after the world.")
    return paths
