"""`mud map DIR`: draws a world as SVG."""

import argparse
from pathlib import Path

from mud.building.map_svg import render_svg, rooms_around
from mud.cli.commands.check import add_world_folder, load_valid_world
from mud.cli.failure import Failure
from mud.content.checks.references import DefinedId
from mud.content.problems import did_you_mean, quoted
from mud.content.world import World

DEFAULT_STEPS = 5


def configure(parser: argparse.ArgumentParser) -> None:
    add_world_folder(parser)
    parser.add_argument("-o", "--output", metavar="FILE", type=Path, help="default: standard output")
    part = parser.add_mutually_exclusive_group()
    part.add_argument("--area", metavar="PATH", type=Path, help="only the rooms of this file or folder under areas/")
    part.add_argument("--around", metavar="ROOM", help="only the rooms near this one")
    parser.add_argument("--steps", type=int, help=f"how near (default: {DEFAULT_STEPS}, and from the start)")


def run(arguments: argparse.Namespace) -> int:
    world, origins = load_valid_world(arguments)
    svg = render_svg(world, _chosen_rooms(world, origins, arguments))
    if arguments.output is None:
        print(svg.encode("ascii", "xmlcharrefreplace").decode(), end="")  # Right in whatever encoding it is saved.
        return 0
    try:
        arguments.output.write_text(svg, encoding="utf-8")
    except OSError as error:
        raise Failure(f"Can't write {arguments.output}: {error.strerror}.") from None
    return 0


def _chosen_rooms(world: World, origins: dict[str, DefinedId], arguments: argparse.Namespace) -> list[str]:
    if arguments.area:
        if arguments.steps is not None:
            raise Failure("--steps goes with --around, not with --area.")
        meant = {(base / arguments.area).resolve() for base in (Path(), world.folder, world.folder / "areas")}
        files = {origin.source.name for origin in origins.values()}
        files = {name for name in files if any(map(Path(name).resolve().is_relative_to, meant))}
        if rooms := [room for room in world.rooms if origins[room].source.name in files]:
            return rooms
        raise Failure(f"No room is defined in {arguments.area}.")
    if arguments.around is None and arguments.steps is None:
        return [world.settings.start, *world.rooms]
    centre = arguments.around or world.settings.start
    if centre not in world.rooms:
        raise Failure(f"There is no room {quoted(centre)}{did_you_mean(centre, world.rooms) or '.'}")
    return rooms_around(world, centre, DEFAULT_STEPS if arguments.steps is None else arguments.steps)
