"""Carries out builders' edits: plans each against the files as they are, then checks, writes and reloads."""

import os
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from mud.building.background import run_in_background
from mud.building.builder.changes import Change
from mud.building.editing.file_edits import FileEdits
from mud.building.editing.operations import Edit
from mud.building.errors import BuildRefused
from mud.building.hot_reload import EditRejected, FileLock, Reloader
from mud.content.loader import WorldReport, starter_world_folder
from mud.content.problems import Problem
from mud.engine.core.keys import definition_of
from mud.engine.core.outcomes import Refusal
from mud.engine.engine import GameEngine
from mud.text import Text, _, verbatim

KEPT_EDITS = 100  # For /unbuild, of all builders together.
KEPT_CHARACTERS = 16 << 20  # Of the files' text before and after those edits. The last edit is kept whatever its size.
MOST_PROBLEMS_SHOWN = 5


@dataclass(frozen=True, slots=True, eq=False)
class _Made:
    """An edit that its builder can still take back."""

    by: str
    edit: Edit
    changes: list[Change]

    @property
    def size(self) -> int:
        return sum(len(change.before or "") + len(change.after or "") for change in self.changes)


class WorldEditor:
    """Edits the running world's files. A method raises `Refusal`, having changed nothing, or returns the edit."""

    def __init__(self, engine: GameEngine, reloader: Reloader, lock: FileLock) -> None:
        """`lock` keeps out whoever accepts a build, in this process or another."""
        self._engine = engine
        self._reloader = reloader
        self._lock = lock
        self._made: deque[_Made] = deque(maxlen=KEPT_EDITS)

    async def apply(self, by: str, operation: Callable[[FileEdits], Edit]) -> tuple[Edit, list[Text]]:
        """Make an edit. Also returns the warnings that `mud check` did not have before it."""
        edit, changes, warnings = await self._carry_out(operation)
        self._made.append(_Made(by, edit, changes))
        while len(self._made) > 1 and sum(made.size for made in self._made) > KEPT_CHARACTERS:
            self._made.popleft()
        return edit, warnings

    async def take_back(self, by: str) -> tuple[Edit, list[Text]]:
        """Revert the builder's last edit. What anyone has changed since stays."""
        last = next((made for made in reversed(self._made) if made.by == by), None)
        if last is None:
            raise Refusal(_("You have made no edit that can be taken back. Edits are remembered until a restart."))

        def revert(edits: FileEdits) -> Edit:
            for change in reversed(last.changes):
                edits.revert(change)
            return Edit(_("Taken back: {what}", what=last.edit.answer), last.edit.subject, str(last.edit.answer))

        edit, _changes, warnings = await self._carry_out(revert, may_be_idle=True)
        if last in self._made:
            self._made.remove(last)
        return edit, warnings

    async def _carry_out(
        self, operation: Callable[[FileEdits], Edit], *, may_be_idle: bool = False
    ) -> tuple[Edit, list[Change], list[Text]]:
        folder = self._engine.world.folder
        if folder.resolve() == starter_world_folder():
            why = _("This is the starter world, which belongs to the installation: an upgrade would replace it. {how}")
            raise Refusal(why.given({"how": _how_to_copy(folder)}))
        used_ids = set(map(definition_of, self._engine.state.subjects()))
        planned: list[tuple[Edit, list[Change]]] = []

        def plan(report: WorldReport) -> Mapping[str, bytes]:
            edits = FileEdits(report, used_ids)
            planned.append((operation(edits), edits.changes))
            if not (edits.changes or may_be_idle):
                raise Refusal(_("It is like that already."))
            for change in edits.changes:
                _require_writable(folder, change.name)
            return edits.contents()

        try:
            before, after = await self._reloader.edit(plan, self._lock)
        except EditRejected as rejection:
            why = _("The world's files have errors, which must be mended first:{problems}")
            if rejection.is_the_cause:
                why = _("That would leave the world with errors, so nothing was changed:{problems}")
            problems = "".join(f"\n{line}" for line in _lines(rejection.errors, folder))
            raise Refusal(why.given({"problems": problems})) from None
        except BuildRefused as refusal:
            raise Refusal(verbatim(str(refusal))) from None
        warnings = await run_in_background(lambda: _new_warnings(before, after))
        return *planned[-1], [_("Warning: {problem}", problem=line) for line in _lines(warnings, folder)]


def _require_writable(folder: Path, name: str) -> None:
    """A rename would replace a read-only file without complaint, and root may write anywhere."""
    for path in (folder / name, (folder / name).parent):
        if path.exists() and not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222):
            why = _("{path} is read-only, so nothing was changed. Let the server write there, or use a copy. {how}")
            raise Refusal(why.given({"path": path, "how": _how_to_copy(folder)}))


def _how_to_copy(folder: Path) -> Text:
    how = _("To build, copy the folder {folder} and start the server with --world and the copy. Characters carry over.")
    return how.given({"folder": folder})


def _new_warnings(before: WorldReport, after: WorldReport) -> list[Problem]:
    if not after.warnings:
        return []
    known = {warning.message for warning in before.warnings}  # By message, since an edit shifts the lines.
    return [warning for warning in after.warnings if warning.message not in known]


def _lines(problems: list[Problem], folder: Path) -> list[str]:
    lines = [str(problem).removeprefix(f"{folder}/") for problem in problems[:MOST_PROBLEMS_SHOWN]]
    return lines + ["..."] * (len(problems) > MOST_PROBLEMS_SHOWN)
