"""`mud new DIR`: creates a small world to start from, or has the narrator's model write one from a premise."""

import argparse
import shlex
from pathlib import Path

from mud.agent.local.settings import LocalSettings
from mud.agent.settings import ApiSettings
from mud.building.scaffold import DEFAULT_TEMPLATE, TEMPLATES, ScaffoldError, scaffold
from mud.cli.commands.check import print_safely
from mud.cli.commands.premise import generate_world
from mud.cli.failure import Failure
from mud.cli.settings import add_settings, read_settings

MODEL_SETTINGS = [name for name in ApiSettings.model_fields if name.startswith("llm_")]


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="a folder that is new or empty")
    parser.add_argument("--title", help="the world's name (default: the folder's, an example's own, or the model's)")
    source = parser.add_mutually_exclusive_group()
    source.add_argument(
        "--template",
        choices=TEMPLATES,
        type=str.lower,
        default=DEFAULT_TEMPLATE,
        help="the world to copy: two rooms (the default), a whole mystery, or five rooms in Chinese",
    )
    source.add_argument("--premise", metavar="TEXT", help="have the narrator's model write a world about this")
    parser.add_argument("--seed", type=int, help="with --premise, fixes the map and the kinds of puzzle")
    add_settings(parser, "narrator", *MODEL_SETTINGS, *LocalSettings.model_fields)


def run(arguments: argparse.Namespace) -> int:
    try:
        if arguments.premise is None:
            scaffold(arguments.folder, arguments.title, arguments.template)
        else:
            settings = read_settings(arguments)
            generate_world(settings, arguments.folder, arguments.premise, arguments.title, arguments.seed)
    except ScaffoldError as reason:
        raise Failure(str(reason)) from None
    except OSError as error:
        raise Failure(f"Can't write {error.filename}: {error.strerror}.") from None
    folder, data = (shlex.quote(str(path)) for path in (arguments.folder, arguments.folder / "data"))
    first = "areas/garden.yaml" if arguments.template == DEFAULT_TEMPLATE and not arguments.premise else "world.yaml"
    print_safely(
        f"Made a world in {folder}. Start with {first}.\n"
        f"  mud play --world {folder} --data {data}\n"
        f"  mud check {folder}\n"
        f"  mud playtest {folder}\n"
        "A game that is running follows each file as you save it."
    )
    return 0
