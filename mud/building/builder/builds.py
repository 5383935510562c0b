"""Where builds are started, watched and decided. A build belongs to no connection, so it outlives any."""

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
from mud.building.builder.errors import BuildRefused
from mud.building.builder.events import Build, BuildBegan, BuildEnded, Event, Observer
from mud.building.builder.proposals import MOST_PENDING, Decision, Proposal, Proposals
from mud.building.builder.settings import BuilderSettings

if TYPE_CHECKING:
    from mud.building.builder.job import Commission

MOST_AT_ONCE = 3
LONGEST_REQUEST = 4_000
MOST_LISTED = 20
NEEDS_A_MODEL = (
    "The builder needs a capable model behind an API: name one with --llm-provider or --llm-url. "
    "The embedded model is far too small to write a world."
)

log = logging.getLogger(__name__)


class Builder:
    """Whatever can't be done raises `BuildRefused`."""

    def __init__(
        self, world: Path, data: Path, settings: BuilderSettings, model: Model | None, style: str | None
    ) -> None:
        self.observers: list[Observer] = []
        self.running: dict[Build, asyncio.Task[Proposal]] = {}
        self._world = world
        self._settings = settings
        self._model = model
        self._calls_functions = style in (None, "tools")
        self._proposals = Proposals(world, data)
        self._starting = asyncio.Lock()

    async def start(
        self, request: str, name: str, character: str = "", *, room: str = "", profile: PlayerProfile | None = None
    ) -> Build:
        """`room` is where they stand, for a request that says "here"."""
        request = "".join(filter(str.isprintable, " ".join(request.split())))
        if self._model is None:
            raise BuildRefused(NEEDS_A_MODEL)
        if not 0 < len(request) <= LONGEST_REQUEST:
            raise BuildRefused(f"Say what to build, in at most {LONGEST_REQUEST} characters.")
        async with self._starting:
            if any(build.character == character for build in self.running):
                raise BuildRefused("You have a build under way. Wait for it, or stop it.")
            if len(self.running) >= MOST_AT_ONCE:
                raise BuildRefused(f"{MOST_AT_ONCE} builds are under way. Wait for one to end.")
            build = Build(await asyncio.to_thread(self._proposals.next_number), character, name, request)
            self.running[build] = asyncio.create_task(self._run(build, self._model, room, profile))
            await asyncio.sleep(0)  # Cancelled before its first step, it would leave no record.
        return build

    async def stop(self, build: Build) -> None:
        if task := self.running.get(build):
            if not task.cancelling():
                task.cancel()
            await asyncio.wait([task])

    async def close(self) -> None:
        await asyncio.gather(*map(self.stop, list(self.running)))

    async def pending(self) -> list[Proposal]:
        return await asyncio.to_thread(self._proposals.newest, MOST_PENDING + MOST_AT_ONCE, "pending")

    async def recent(self) -> list[Proposal]:
        """With all that are pending, however old."""
        found = [*await self.pending(), *await asyncio.to_thread(self._proposals.newest, MOST_LISTED)]
        return sorted({each.number: each for each in found}.values(), key=lambda each: each.number)

    async def find(self, number: int) -> Proposal:
        return await asyncio.to_thread(self._proposals.find, number)

    async def decide(self, decision: Decision, number: int, by: str) -> Proposal:
        return await run_in_background(partial(self._proposals.decide, decision, number, by))

    async def _run(self, build: Build, model: Model, room: str, profile: PlayerProfile | None) -> Proposal:
        emit = partial(self._emit, build)
        emit(BuildBegan())
        proposal = Proposal(build.number, "failed", self._world.resolve(), build.name, build.request, "", (), (), "")
        try:
            commission = await run_in_background(
                partial(self._commission, model, Payer(build.character), room, profile)
            )
            proposal = await commission.carry_out(proposal, emit)
        except BuildRefused as refusal:
            proposal = replace(proposal, caveats=(str(refusal),))
        except asyncio.CancelledError:
            proposal = replace(proposal, caveats=("It was stopped.",))
        except Exception:
            log.exception("Build %d failed", build.number)
            proposal = replace(proposal, caveats=("The builder broke; the log has the cause.",))
        try:
            await run_in_background(partial(self._proposals.keep, proposal))
        except BuildRefused as refusal:
            proposal = replace(proposal, status="failed", caveats=(str(refusal),))
        finally:
            del self.running[build]
            emit(BuildEnded(proposal.summary, "" if proposal.status == "pending" else proposal.caveats[0]))
        return proposal

    def _commission(self, model: Model, payer: Payer, room: str, profile: PlayerProfile | None) -> Commission:
        # Slow to import, so neither at a server's start nor on its loop.
        from mud.building.builder.job import Commission

        return Commission(model, self._calls_functions, self._settings, payer, room, profile)

    def _emit(self, build: Build, event: Event) -> None:
        for observer in self.observers:
            try:
                observer(build, event)
            except Exception:
                log.exception("An observer of build %d failed", build.number)
