"""Checks and playtests a draft. Every call blocks, so run it on a thread."""

from dataclasses import dataclass, replace

from mud.agent.tools import ToolError
from mud.building.builder.draft import Draft
from mud.building.errors import BuildRefused
from mud.building.playtest import PlaytestResult, playtest
from mud.building.world_check import skill_problems
from mud.content.cache import WorldFileCache
from mud.content.extensions import STANDARD_FORMAT, WorldFormat
from mud.content.loader import WorldReport, check_world
from mud.content.problems import Problem
from mud.content.world import World

MOST_PROBLEMS_SHOWN = 30
NO_PLAYTEST = "No playtest walks what was added. Write one under playtests/ that reaches it and finishes any quest."


@dataclass(frozen=True, slots=True)
class Findings:
    """The problems in a draft, as lines for the model and the admin."""

    errors: list[str]  # Any of these fails the build.
    warnings: list[str]


class DraftChecker:
    """Checks a draft, ignoring the warnings and failing playtests that the world already had."""

    def __init__(self, draft: Draft, world_format: WorldFormat = STANDARD_FORMAT) -> None:
        self._world_format = world_format
        self._draft = draft
        self._file_cache = WorldFileCache()
        self.initial_report, errors = self._report()
        # An error quotes its file, so the model could read through the link.
        if linked := [error for error in errors if error.file in draft.linked]:
            raise BuildRefused(f"A linked file has an error, which the builder can't mend: {linked[0]}")
        self._old_warnings = {warning.message for warning in self.initial_report.warnings}
        world = self.initial_report.world
        self._failed_before = {test.name for test in self._playtests(world) if test.failure} if world else set()

    def check(self) -> tuple[World | None, Findings]:
        """Return the draft's world, or None if it has errors, and the findings."""
        report, errors = self._report()
        warnings = [each for each in self._relative(report.warnings) if each.message not in self._old_warnings]
        return None if errors else report.world, Findings(
            _format_problems("error", errors), _format_problems("warning", warnings)
        )

    def playtest(self, name: str, transcript: str) -> str:
        """Report on the given transcript, or else the named file, or else every playtest."""
        world, findings = self.check()
        if world is None:
            raise ToolError("\n".join(["Mend these first:", *findings.errors]))
        if not (name or transcript):
            return "\n".join(map(str, self._playtests(world))) or "There are no playtests."
        result = playtest(world, transcript or self._draft.read(name), "transcript" if transcript else name)
        return f"{result}\n\nAll that was played:\n{result.played}"

    def check_and_playtest(self) -> Findings:
        """Check the draft and run every playtest. New rooms or quests with no playtest are a warning."""
        world, findings = self.check()
        if world is None:
            return findings
        changed, tests = self._draft.changed(), self._playtests(world)
        failed = [
            test for test in tests if test.failure and (test.name in changed or test.name not in self._failed_before)
        ]
        warnings = findings.warnings + [str(test) for test in failed[:MOST_PROBLEMS_SHOWN]]
        before = self.initial_report.world
        has_grown = before and (world.rooms.keys() - before.rooms.keys() or world.quests.keys() - before.quests.keys())
        if has_grown and not any(test.name in changed for test in tests):
            warnings.append(NO_PLAYTEST)
        return Findings([], warnings)

    def _report(self) -> tuple[WorldReport, list[Problem]]:
        report = check_world(self._draft.folder, self._file_cache, world_format=self._world_format)
        return report, self._relative(report.errors + skill_problems(self._draft.folder))

    def _relative(self, problems: list[Problem]) -> list[Problem]:
        """Remove the temporary folder's path from problems."""
        root = f"{self._draft.folder}/"
        return [
            replace(each, file=each.file.removeprefix(root), message=each.message.replace(root, ""))
            for each in problems
        ]

    def _playtests(self, world: World) -> list[PlaytestResult]:
        names = (
            name for name in self._draft.names() if name.startswith("playtests/") and name.lower().endswith(".txt")
        )
        return [playtest(world, transcript, name) for name, transcript in self._draft.texts(names)]


def _format_problems(severity: str, problems: list[Problem]) -> list[str]:
    lines = [f"{each.file}:{each.line}: {severity}: {each.message}" for each in problems[:MOST_PROBLEMS_SHOWN]]
    return lines + [f"And {len(problems) - MOST_PROBLEMS_SHOWN} more."] * (len(problems) > MOST_PROBLEMS_SHOWN)
