"""Hot reload: a running game follows its world's files, all or nothing."""

import asyncio
import gc
import logging
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from mud.building.background import run_in_background
from mud.building.file_watcher import Stamps, stamps_of, watching
from mud.building.world_check import skill_problems
from mud.content.cache import WorldFileCache
from mud.content.loader import check_world, load_world
from mud.content.problems import Problem
from mud.content.world import World
from mud.engine.core.outcomes import Outcome
from mud.engine.engine import GameEngine
from mud.engine.lifecycle.hot_reload import ReloadPlan, plan_reload
from mud.text import Text, _, ngettext, verbatim

CACHE_FILE = "world.cache"
# Half a file can be a sound world with rooms missing, so files must stay the same this long before they go live.
SETTLING_SECONDS = 0.6
MOST_LINES_TOLD = 10

log = logging.getLogger(__name__)

# Given the coming world on a thread, where it may be slow. What it returns is called on the loop, right after the swap.
Follower = Callable[[World], Callable[[], object]]


@dataclass(frozen=True, slots=True)
class WorldFiles:
    """A world as a game starts with it."""

    world: World
    file_cache: WorldFileCache
    stamps: Stamps


def open_world(folder: Path, data: Path) -> WorldFiles:
    """Raises `WorldError`. Nothing is written until the world is being followed."""
    # Each full collection would walk every definition, now and for as long as the game runs.
    gc.disable()
    try:
        file_cache, stamps = WorldFileCache(data / CACHE_FILE), stamps_of(folder)
        files = WorldFiles(load_world(folder, file_cache), file_cache, stamps)
        gc.freeze()
        return files
    finally:
        gc.enable()


@dataclass(frozen=True, slots=True)
class _Draft:
    errors: list[Problem]
    revision: ReloadPlan | None = None
    after_swap: list[Callable[[], object]] = field(default_factory=list)


class Reloader:
    def __init__(
        self,
        files: WorldFiles,
        engine: GameEngine,
        publish: Callable[[Outcome], None],
        tell_admins: Callable[[Sequence[Text]], None],
    ) -> None:
        self.errors: list[Problem] = []  # Why the last reload was refused; empty if it went live.
        self._folder, self._file_cache, self._stamps = files.world.folder, files.file_cache, files.stamps
        self._engine = engine
        self._publish = publish
        self._tell_admins = tell_admins
        self._followers: list[Follower] = []
        self._one_at_a_time = asyncio.Lock()
        self._stirred = asyncio.Event()

    def follow(self, follower: Follower) -> None:
        self._followers.append(follower)

    async def reload(self) -> list[Problem]:
        """Reload now, whether or not anything changed. Returns the errors that kept the old world running."""
        async with self._one_at_a_time:
            stamps = await run_in_background(partial(stamps_of, self._folder))
            self._finish(await run_in_background(self._draft), stamps)
            return self.errors

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Reload whenever the files are saved."""
        loop = asyncio.get_running_loop()

        def stir() -> None:
            with suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(self._stirred.set)

        self._file_cache.write_cache()
        gc.freeze()  # Now the indexes too, which are as large as the world.
        following = asyncio.create_task(self._follow_files())
        try:
            with watching(self._folder, stir):
                yield
        finally:
            gc.unfreeze()
            following.cancel()
            await asyncio.wait([following])

    async def _follow_files(self) -> None:
        while True:
            await self._stirred.wait()
            try:
                async with self._one_at_a_time:
                    await self._reload_once_settled()
            except Exception:  # The next save must still be followed.
                log.exception("The world could not be reloaded.")

    async def _reload_once_settled(self) -> None:
        stamps = await self._look()
        while stamps != self._stamps:
            settled = asyncio.get_running_loop().time() + SETTLING_SECONDS
            draft = await run_in_background(self._draft)
            drafted, stamps = stamps, await self._next_change(stamps, until=settled)
            if stamps == drafted:
                self._finish(draft, stamps)

    async def _look(self) -> Stamps:
        self._stirred.clear()
        return await run_in_background(partial(stamps_of, self._folder))

    async def _next_change(self, stamps: Stamps, until: float) -> Stamps:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(until):
                    await self._stirred.wait()
            is_time = asyncio.get_running_loop().time() >= until
            if (now := await self._look()) != stamps or is_time:
                return now

    def _draft(self) -> _Draft:
        try:
            report = check_world(self._folder, self._file_cache)
            errors = report.errors + skill_problems(self._folder)
            if errors or report.world is None:
                return _Draft(errors)
            revision = plan_reload(self._engine.context.layout, report.world)
            return _Draft([], revision, [follower(report.world) for follower in self._followers])
        except Exception:
            log.exception("The world could not be made ready.")
            return _Draft([self._fault()])

    def _finish(self, draft: _Draft, stamps: Stamps) -> None:
        self._stamps, self.errors = stamps, draft.errors
        if draft.revision:
            outcome, mended = self._engine.reload(draft.revision)
            if not outcome.refused:
                for follow in draft.after_swap:
                    try:
                        follow()
                    except Exception:  # The mending must be stored all the same.
                        log.exception("Part of the game could not follow the reloaded world.")
                self._publish(outcome)
                self._tell(_("The world has been reloaded."), mended)
                return
            self.errors = [self._fault()]
        refusal = _("The world was not reloaded, and goes on as it was.")
        self._tell(refusal, [verbatim(str(error)) for error in self.errors])

    def _fault(self) -> Problem:
        return Problem(str(self._folder), 1, "the server failed while reloading; its log has the cause")

    def _tell(self, headline: Text, lines: list[Text]) -> None:
        untold = len(lines) - MOST_LINES_TOLD
        more = [ngettext("And {count} more.", "And {count} more.", untold)] if untold > 0 else []
        self._tell_admins([headline, *lines[:MOST_LINES_TOLD], *more])
