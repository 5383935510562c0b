"""The builder's entry point: starts and stops builds, lists proposals, and accepts, rejects or reverts them."""

from __future__ import annotations

import asyncio
import logging
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from mud.agent.model import Model, Payer
from mud.building.background import run_in_background
from mud.building.builder.context import PlayerProfile
from mud.building.builder.events import Build, BuildBegan, BuildEnded, Event, Observer
from mud.building.builder.proposals import MOST_PENDING, Decision, Proposal, ProposalStore
from mud.building.builder.settings import BuilderSettings
from mud.building.errors import BuildRefused
from mud.building.world_files import LONGEST_NAME
from mud.content.extensions import STANDARD_FORMAT, WorldFormat

if TYPE_CHECKING:
    from mud.building.builder.area_job import AreaJob
    from mud.building.builder.job import BuildJob

MOST_AT_ONCE = 3
LONGEST_REQUEST = 4_000
MOST_LISTED = 20
NEEDS_A_MODEL = (
    "The builder needs a capable model behind an API: name one with --llm-provider or --llm-url. "
    "The embedded model can only add an area, with /build in a running game, or write a world, with mud new --premise."
)

log = logging.getLogger(__name__)


class Builder:
    """Runs builds for one world, for both `/build` and `mud build`.

    A build runs as its own task, so it continues if the player disconnects. Any request that can't be met raises
    `BuildRefused`.
    """

    def __init__(
        self,
        world: Path,
        data: Path,
        settings: BuilderSettings,
        model: Model | None,
        style: str | None,
        world_format: WorldFormat = STANDARD_FORMAT,
        *,
        is_embedded: bool = False,
    ) -> None:
        self._is_embedded = is_embedded
        self.observers: list[Observer] = []
        self.running: dict[Build, asyncio.Task[Proposal]] = {}
        self._world_format = world_format
        self._world = world
        self._settings = settings
        self._model = model
        self._native_tool_calls = style in (None, "tools")
        self._proposals = ProposalStore(world, data, world_format)
        self.lock_files = self._proposals.locked
        self._starting = asyncio.Lock()

    async def start(
        self, request: str, name: str, character: str = "", *, room: str = "", profile: PlayerProfile | None = None
    ) -> Build:
        """Start a build in the background. `room` is the requester's room, for a request that says "here"."""
        request = _one_line(request)
        if self._model is None:
            raise BuildRefused(NEEDS_A_MODEL)
        if not 0 < len(request) <= LONGEST_REQUEST:
            raise BuildRefused(f"Say what to build, in at most {LONGEST_REQUEST} characters.")
        async with self._starting:
            if any(build.character == character for build in self.running):
                raise BuildRefused("You have a build under way. Wait for it, or stop it.")
            if len(self.running) >= MOST_AT_ONCE:
                raise BuildRefused(f"{MOST_AT_ONCE} builds are under way. Wait for one to end.")
            begun = await asyncio.to_thread(self._proposals.begin, name, request)
            build = Build(begun.number, character, name, request)
            self.running[build] = asyncio.create_task(self._run(build, begun, self._model, room, profile))
            await asyncio.sleep(0)  # A task that is cancelled before it starts would store no proposal.
        return build

    async def propose_upload(self, content: bytes, file_name: str, room: str, name: str) -> Proposal:
        """Make a proposal of a character card or lorebook. It needs no model. `room` is where a character goes."""
        file_name = _one_line(file_name)[:LONGEST_NAME] or "the file"
        return await run_in_background(partial(self._store_upload, content, file_name, _one_line(room), name))

    async def stop(self, build: Build) -> None:
        """Cancel a build, and wait until it has been stored as failed."""
        if task := self.running.get(build):
            if not task.cancelling():
                task.cancel()
            await asyncio.wait([task])

    async def close(self) -> None:
        await asyncio.gather(*map(self.stop, list(self.running)))

    async def recover(self) -> list[Proposal]:
        """Mark the builds that a crash cut short as failed, and return them."""
        try:
            return await asyncio.to_thread(self._proposals.recover)
        except BuildRefused as refusal:
            log.warning("%s", refusal)
            return []

    async def pending(self) -> list[Proposal]:
        """The proposals that await a decision."""
        return await asyncio.to_thread(self._proposals.newest, MOST_PENDING + MOST_AT_ONCE, "pending")

    async def recent(self) -> list[Proposal]:
        """The latest proposals, and all pending ones however old."""
        await self.recover()
        found = [*await self.pending(), *await asyncio.to_thread(self._proposals.newest, MOST_LISTED)]
        return sorted({each.number: each for each in found}.values(), key=lambda each: each.number)

    async def find(self, number: int) -> Proposal:
        return await asyncio.to_thread(self._proposals.find, number)

    async def decide(self, decision: Decision, number: int, by: str) -> Proposal:
        """Accept, reject, revert or reopen a proposal. `by` is the admin's name."""
        return await run_in_background(partial(self._proposals.decide, decision, number, by))

    async def _run(
        self, build: Build, proposal: Proposal, model: Model, room: str, profile: PlayerProfile | None
    ) -> Proposal:
        """Run a build and store its proposal, whether it succeeds, fails or is cancelled."""
        emit = partial(self._emit, build)
        emit(BuildBegan())
        is_stopped = False
        try:
            job = await run_in_background(partial(self._create_job, model, Payer(build.character), room, profile))
            proposal = await job.run(proposal, emit)
        except BuildRefused as refusal:
            proposal = replace(proposal, caveats=(str(refusal),))
        except asyncio.CancelledError:
            proposal, is_stopped = replace(proposal, caveats=("It was stopped.",)), True
        except Exception:
            log.exception("Build %d failed", build.number)
            proposal = replace(proposal, caveats=("The builder broke; the log has the cause.",))
        try:
            await run_in_background(partial(self._proposals.save, proposal))
        except BuildRefused as refusal:
            proposal = replace(proposal, status="failed", caveats=(str(refusal),))
        finally:
            del self.running[build]
            emit(BuildEnded(proposal.summary, "" if proposal.status == "pending" else proposal.caveats[0], is_stopped))
        return proposal

    def _store_upload(self, content: bytes, file_name: str, room: str, name: str) -> Proposal:
        from mud.building.builder.uploads import read_upload  # Slow to import, like the jobs.

        upload = read_upload(content, file_name, room, self._world, self._world_format)
        proposal = replace(
            self._proposals.begin(name, f"Import {file_name}"),
            status="pending",
            summary=upload.summary,
            caveats=upload.caveats,
            changes=upload.changes,
            diff=upload.diff,
            pictures=tuple(upload.pictures),
        )
        self._proposals.save(proposal, upload.pictures.values())
        return proposal

    def _create_job(self, model: Model, payer: Payer, room: str, profile: PlayerProfile | None) -> BuildJob | AreaJob:
        # Slow to import, so they are imported late and on a worker thread.
        from mud.building.builder.area_job import AreaJob
        from mud.building.builder.job import BuildJob

        if self._is_embedded:
            return AreaJob(model, payer, room, self._world_format)
        return BuildJob(model, self._native_tool_calls, self._settings, payer, room, profile, self._world_format)

    def _emit(self, build: Build, event: Event) -> None:
        for observer in self.observers:
            try:
                observer(build, event)
            except Exception:
                log.exception("An observer of build %d failed", build.number)


def _one_line(text: str) -> str:
    return "".join(filter(str.isprintable, " ".join(text.split())))
