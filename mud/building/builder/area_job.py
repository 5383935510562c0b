"""Runs a build on the embedded model, which can't edit files: the generator writes an area, and code joins it on.

The area joins the room that the request names, or else the requester's or the start, in the direction asked for if that
is free. Its quest does not end the game.
"""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from random import Random

from mud.agent.model import Model, ModelError, Payer, Priority, Request
from mud.agent.tools import ToolError
from mud.building.background import run_in_background
from mud.building.builder.context import rooms_named
from mud.building.builder.draft import Draft
from mud.building.builder.draft_checks import DraftChecker
from mud.building.builder.events import Event, StepBegan
from mud.building.builder.merge import Conflict
from mud.building.builder.proposals import Proposal
from mud.building.builder.yaml_merge import merge_yaml
from mud.building.errors import BuildRefused
from mud.building.generator.area import AreaDraft
from mud.building.generator.generate import (
    GenerationError,
    Progress,
    clean_premise,
    stock_notice,
    walkthroughs,
    winnable_world,
    write_manuscript,
)
from mud.building.generator.manuscript import Manuscript
from mud.building.generator.outline import OPPOSITE, STEPS, Outline, lay_out
from mud.building.generator.writers import LineWriter
from mud.building.importers.convert.yaml_writer import as_yaml
from mud.content.definitions import Area
from mud.content.extensions import WorldFormat
from mud.content.loader import WorldReport
from mud.content.world import World
from mud.engine.words import words_of

ONLY_ADDS = "The embedded model can only add a new area with a quest. It does not change what is there."
MOST_ROOMS_TRIED = 50


@dataclass(frozen=True, slots=True)
class _Entrance:
    """The exit that will lead to the new area, and the file that has its room."""

    room: str
    direction: str
    file: str


@dataclass(frozen=True, slots=True)
class AreaJob:
    """One build's model and requester. `room` is where they stand, if they are in the game."""

    model: Model
    payer: Payer
    room: str
    world_format: WorldFormat

    async def run(self, proposal: Proposal, emit: Callable[[Event], None]) -> Proposal:
        """Run the build, and return `proposal` with the results filled in. Raises `BuildRefused`."""
        try:
            return await self._run(proposal, clean_premise(proposal.request), emit)
        except (GenerationError, ToolError) as error:
            raise BuildRefused(str(error)) from None
        except ModelError as error:
            raise BuildRefused(f"The model failed ({error}).") from None

    async def _run(self, proposal: Proposal, premise: str, emit: Callable[[Event], None]) -> Proposal:
        def report(progress: Progress) -> None:
            if progress.begins_section:
                emit(StepBegan("write", 100 * progress.done // progress.total))

        with tempfile.TemporaryDirectory(prefix="hearthwick-") as folder:
            draft = await run_in_background(partial(Draft, proposal.world, Path(folder)))
            checker = await run_in_background(partial(DraftChecker, draft, self.world_format))
            if (world := checker.initial_report.world) is None:
                raise BuildRefused("The world's files have errors. Mend those first: mud check lists them.")
            entrance = await run_in_background(partial(self._entrance, world, checker.initial_report, draft, premise))
            outline = lay_out(Random(), way_back=OPPOSITE[entrance.direction])
            writer = LineWriter(self.model, premise, Request((), priority=Priority.BACKGROUND, payer=self.payer))
            text = await write_manuscript(outline, writer, report)
            emit(StepBegan("check"))
            await run_in_background(partial(winnable_world, outline, text, premise))  # Replaces unusable names.
            await run_in_background(partial(_add_area, draft, world, entrance, outline, text))
            findings = await run_in_background(checker.check_and_playtest)
        where = f"{entrance.direction} of {world.rooms[entrance.room].name}"
        summary = f"{text['title']}: {len(outline.exits)} rooms and a quest, {where}."
        changes = draft.changes()
        proposal = replace(proposal, summary=summary, changes=changes, diff="\n".join(each.diff() for each in changes))
        if findings.errors:
            return replace(proposal, caveats=("It left the world with errors.", *findings.errors))
        caveats = filter(None, (stock_notice(text), *findings.warnings))
        return replace(proposal, status="pending", summary=f"{summary} {ONLY_ADDS}", caveats=tuple(caveats))

    def _entrance(self, world: World, report: WorldReport, draft: Draft, request: str) -> _Entrance:
        """A free side of the room that the request names, or else of the requester's, the start, or any other."""
        words = words_of(request)
        here = [self.room] if self.room in world.rooms else []
        rooms = [*here * ("here" in words), *rooms_named(world, request), *here, world.settings.start, *world.rooms]
        for room in list(dict.fromkeys(rooms))[:MOST_ROOMS_TRIED]:
            file = report.origins[room].source.name.removeprefix(f"{draft.folder}/")
            for direction in sorted(STEPS, key=lambda way: way not in words):
                if direction not in world.rooms[room].exits:
                    with suppress(ToolError, Conflict):
                        _with_exit(draft.read(file), entrance := _Entrance(room, direction, file), "area")
                        return entrance
        raise BuildRefused("No room was found with a free compass exit, in a file that the builder may change.")


def _add_area(draft: Draft, world: World, entrance: _Entrance, outline: Outline, text: Manuscript) -> None:
    taken = {id_ for kind in (*Area.model_fields, *world.sections) for id_ in world.definitions(kind)}
    taken |= {Path(name).stem.lower() for name in (*draft.names(), *draft.linked)}  # The quest's id names its files.
    area = AreaDraft(outline, text, taken, ends=False)
    area.join(OPPOSITE[entrance.direction], entrance.room, world.rooms[entrance.room].name)
    draft.write(f"areas/{area.ids['title']}.yaml", as_yaml(area.document()))
    arrival = f"> /goto {entrance.room}\n> {entrance.direction}\n{text['room0']}\n\n"
    for name, transcript in walkthroughs(outline, text, area.ids["title"], arrival).items():
        draft.write(name, transcript)
    before = draft.read(entrance.file)
    draft.edit(entrance.file, before, _with_exit(before, entrance, area.ids["room0"]))


def _with_exit(source: str, entrance: _Entrance, to: str) -> str:
    """A file with one more exit, and otherwise as its author laid it out. Raises `Conflict`."""
    for before, after in _sketches(entrance, to):
        with suppress(Conflict):
            return merge_yaml(before, source, after)
    raise Conflict


def _sketches(entrance: _Entrance, to: str) -> Iterator[tuple[str, str]]:
    """The bare room without and with the exit, in each layout. A merge needs the one that the author used."""
    exit_ = f"{entrance.direction}: {to if to[0].isalpha() else repr(to)}"
    room = f"rooms:\n  '{entrance.room}':"
    for exits in (f"\n      {exit_}", f" {{{exit_}}}"):
        yield f"{room}\n    name: x\n", f"{room}\n    name: x\n    exits:{exits}\n"
    yield f"{room} {{name: x}}\n", f"{room} {{name: x, exits: {{{exit_}}}}}\n"
