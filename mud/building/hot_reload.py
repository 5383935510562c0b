"""Hot reload: applies changes in a world's files to the running game, either wholly or not at all."""

import asyncio
import gc
import logging
import time
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import AbstractContextManager, asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from mud.building.background import run_in_background
from mud.building.errors import BuildRefused
from mud.building.file_watcher import FileStamps, file_stamps, watch_files
from mud.building.world_check import skill_problems
from mud.building.world_files import write_files
from mud.content.cache import WorldFileCache
from mud.content.extensions import STANDARD_FORMAT, WorldFormat
from mud.content.loader import WorldReport, check_world, load_world
from mud.content.problems import Problem
from mud.content.world import World
from mud.engine.core.outcomes import Outcome
from mud.engine.engine import GameEngine
from mud.engine.lifecycle.hot_reload import ReloadPlan, plan_reload
from mud.text import Text, _, ngettext, verbatim

CACHE_FILE = "world.cache"
# A half-written file can be a valid world with rooms missing, so files must be unchanged this long before a reload.
SETTLING_SECONDS = 0.6
MOST_LINES_SHOWN = 10
EDIT_ATTEMPTS = 3  # An edit is planned again if the files change under it.

log = logging.getLogger(__name__)

# Called with the new world on a worker thread. The callback that it returns runs on the loop, right after the swap.
ReloadListener = Callable[[World], Callable[[], object]]
# Gives the new contents of area files, by their paths in the world.
EditPlan = Callable[[WorldReport], Mapping[str, bytes]]
FileLock = Callable[[], AbstractContextManager[None]]


@dataclass(frozen=True, slots=True)
class WorldFiles:
    """A world as loaded at start-up, with the cache and file stamps that reloading needs."""

    world: World
    file_cache: WorldFileCache
    stamps: FileStamps


def open_world(folder: Path, data: Path, world_format: WorldFormat = STANDARD_FORMAT) -> WorldFiles:
    """Load a world for a new game, or raise `WorldError`. The cache is not written until a `Reloader` runs."""
    # Each full collection would walk every definition, now and for as long as the game runs.
    gc.disable()
    try:
        file_cache, stamps = WorldFileCache(data / CACHE_FILE), file_stamps(folder)
        files = WorldFiles(load_world(folder, file_cache, world_format=world_format), file_cache, stamps)
        gc.freeze()
        return files
    finally:
        gc.enable()


@dataclass(frozen=True, slots=True)
class _PreparedReload:
    """A reload that is ready to apply, or the errors that prevent it."""

    errors: list[Problem]
    revision: ReloadPlan | None = None
    after_swap: list[Callable[[], object]] = field(default_factory=list)
    report: WorldReport | None = None


@dataclass(frozen=True, slots=True)
class _WrittenEdit:
    """An edit that is in the files, and not yet in the game."""

    before: WorldReport
    prepared: _PreparedReload
    stamps: FileStamps
    replaced: dict[str, bytes]


class EditRejected(Exception):
    """The world would have errors after an edit. If the edit is not the cause, the files have them already."""

    def __init__(self, errors: list[Problem], *, is_the_cause: bool) -> None:
        super().__init__(errors)
        self.errors = errors
        self.is_the_cause = is_the_cause


class Reloader:
    """Reloads the world when its files change or on request, and tells admins the result."""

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
        self._listeners: list[ReloadListener] = []
        self._lock = asyncio.Lock()
        self._changed = asyncio.Event()

    def follow(self, listener: ReloadListener) -> None:
        """Add a listener that prepares for each new world."""
        self._listeners.append(listener)

    async def reload(self) -> list[Problem]:
        """Reload now, whether or not anything changed. Returns the errors that kept the old world running."""
        async with self._lock:
            stamps = await run_in_background(partial(file_stamps, self._folder))
            self._apply(await run_in_background(self._prepare), stamps)
            return self.errors

    async def edit(self, plan: EditPlan, lock: FileLock) -> tuple[WorldReport, WorldReport]:
        """Check, write and load an edit, and return the check's reports from before and after it.

        `plan` is called on a worker thread with the files as they are now. Nothing is written unless the result passes
        the check. Raises `EditRejected` or `BuildRefused`.
        """
        async with self._lock:
            for _attempt in range(EDIT_ATTEMPTS):
                if written := await run_in_background(partial(self._write_edit, plan, lock)):
                    break
            else:
                raise BuildRefused("The world's files keep changing, so nothing was written. Try again.")
            self._apply(written.prepared, written.stamps, is_quiet=True)
            if self.errors:
                await run_in_background(partial(write_files, self._folder, written.replaced))
                raise EditRejected(self.errors, is_the_cause=True)
            assert written.prepared.report
            return written.before, written.prepared.report

    def _write_edit(self, plan: EditPlan, lock: FileLock) -> _WrittenEdit | None:
        """Returns None, having written nothing, if the files changed meanwhile. It runs on a worker thread."""
        folder, stamps = self._folder, file_stamps(self._folder)
        if stamps != self._stamps:  # Somebody may be halfway through saving.
            time.sleep(SETTLING_SECONDS)
            if file_stamps(folder) != stamps:
                return None
        before = check_world(folder, self._file_cache, world_format=self._engine.world.format)
        if errors := before.errors + skill_problems(folder):
            raise EditRejected(errors, is_the_cause=False)
        contents = plan(before)
        edited = {folder / name: content for name, content in contents.items()}
        if (prepared := self._prepare(edited)).errors:
            raise EditRejected(prepared.errors, is_the_cause=True)
        with lock():
            if file_stamps(folder) != stamps:
                return None
            replaced = {name: (folder / name).read_bytes() for name in contents}
            write_files(folder, contents)
            # Only these files' stamps are renewed, so the watcher passes over this edit and still sees any other.
            stamps |= {path: stamp for path, stamp in file_stamps(folder).items() if path in edited}
        return _WrittenEdit(before, prepared, stamps, replaced)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Watch the world's files, and reload whenever they change."""
        loop = asyncio.get_running_loop()

        def on_change() -> None:
            with suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(self._changed.set)

        self._file_cache.write_cache()
        gc.freeze()  # Now the indexes too, which are as large as the world.
        task = asyncio.create_task(self._reload_on_changes())
        try:
            with watch_files(self._folder, on_change):
                yield
        finally:
            gc.unfreeze()
            task.cancel()
            await asyncio.wait([task])

    async def _reload_on_changes(self) -> None:
        while True:
            await self._changed.wait()
            try:
                async with self._lock:
                    await self._reload_once_settled()
            except Exception:  # Keep watching for the next change.
                log.exception("The world could not be reloaded.")

    async def _reload_once_settled(self) -> None:
        stamps = await self._read_stamps()
        while stamps != self._stamps:
            settled = asyncio.get_running_loop().time() + SETTLING_SECONDS
            prepared = await run_in_background(self._prepare)
            before, stamps = stamps, await self._next_change(stamps, until=settled)
            if stamps == before:
                self._apply(prepared, stamps)

    async def _read_stamps(self) -> FileStamps:
        self._changed.clear()
        return await run_in_background(partial(file_stamps, self._folder))

    async def _next_change(self, stamps: FileStamps, until: float) -> FileStamps:
        """Wait until the stamps change or the loop's clock reaches `until`, and return the current stamps."""
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(until):
                    await self._changed.wait()
            is_time = asyncio.get_running_loop().time() >= until
            if (now := await self._read_stamps()) != stamps or is_time:
                return now

    def _prepare(self, edited: Mapping[Path, bytes] | None = None) -> _PreparedReload:
        """Load and check the files, and do the slow part of the reload. It runs on a worker thread."""
        try:
            report = check_world(self._folder, self._file_cache, world_format=self._engine.world.format, edited=edited)
            errors = report.errors + skill_problems(self._folder)
            if errors or report.world is None:
                return _PreparedReload(errors)
            revision = plan_reload(self._engine.context.layout, report.world)
            return _PreparedReload([], revision, [listener(report.world) for listener in self._listeners], report)
        except Exception:
            log.exception("The world could not be made ready.")
            return _PreparedReload([self._internal_error()])

    def _apply(self, prepared: _PreparedReload, stamps: FileStamps, *, is_quiet: bool = False) -> None:
        """Swap the new world in, or report why it can't be. If it is quiet, admins hear only of repairs."""
        self._stamps, self.errors = stamps, prepared.errors
        if prepared.revision:
            outcome, repairs = self._engine.reload(prepared.revision)
            if not outcome.refused:
                for callback in prepared.after_swap:
                    try:
                        callback()
                    except Exception:  # The repairs must still be stored.
                        log.exception("Part of the game could not follow the reloaded world.")
                self._publish(outcome)
                misreads = prepared.report.misreads if prepared.report and not is_quiet else []
                if repairs or not is_quiet:
                    lines = [*repairs, *(verbatim(str(warning)) for warning in misreads)]
                    self._announce(_("The world has been reloaded."), lines)
                return
            self.errors = [self._internal_error()]
        refusal = _("The world was not reloaded, and goes on as it was.")
        self._announce(refusal, [verbatim(str(error)) for error in self.errors])

    def _internal_error(self) -> Problem:
        return Problem(str(self._folder), 1, "the server failed while reloading; its log has the cause")

    def _announce(self, headline: Text, lines: list[Text]) -> None:
        hidden = len(lines) - MOST_LINES_SHOWN
        more = [ngettext("And {count} more.", "And {count} more.", hidden)] if hidden > 0 else []
        self._tell_admins([headline, *lines[:MOST_LINES_SHOWN], *more])
