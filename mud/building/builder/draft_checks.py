"""Checks and playtests a draft. All of it blocks."""

from dataclasses import dataclass, replace

from mud.agent.tools import ToolError
from mud.building.builder.draft import Draft
from mud.building.builder.errors import BuildRefused
from mud.building.playtest import Playtest, playtest
from mud.building.world_check import skill_problems
from mud.content.cache import WorldFileCache
from mud.content.loader import WorldReport, check_world
from mud.content.problems import Problem
from mud.content.world import World

MOST_TOLD = 30
NO_PLAYTEST = "No playtest walks what was added. Write one under playtests/ that reaches it and finishes any quest."


@dataclass(frozen=True, slots=True)
class Findings:
    errors: list[str]  # No build is proposed with these.
    doubts: list[str]


class Inspector:
    """It leaves out the warnings and failed playtests that the world had to begin with."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._file_cache = WorldFileCache()
        self.at_first, errors = self._report()
        # An error quotes its file, so the model could read through the link.
        if closed := [error for error in errors if error.file in draft.linked]:
            raise BuildRefused(f"A linked file has an error, which the builder can't mend: {closed[0]}")
        self._old_warnings = {warning.message for warning in self.at_first.warnings}
        world = self.at_first.world
        self._failed_before = {test.name for test in self._playtests(world) if test.failure} if world else set()

    def check(self) -> tuple[World | None, Findings]:
        report, errors = self._report()
        warnings = [each for each in self._relative(report.warnings) if each.message not in self._old_warnings]
        return None if errors else report.world, Findings(_told("error", errors), _told("warning", warnings))

    def playtest(self, name: str, transcript: str) -> str:
        world, findings = self.check()
        if world is None:
            raise ToolError("\n".join(["Mend these first:", *findings.errors]))
        if not (name or transcript):
            return "\n".join(map(str, self._playtests(world))) or "There are no playtests."
        result = playtest(world, transcript or self._draft.read(name), "transcript" if transcript else name)
        return f"{result}\n\nAll that was played:\n{result.played}"

    def inspect(self) -> Findings:
        world, findings = self.check()
        if world is None:
            return findings
        changed, tests = self._draft.changed(), self._playtests(world)
        failed = [
            test for test in tests if test.failure and (test.name in changed or test.name not in self._failed_before)
        ]
        doubts = findings.doubts + [str(test) for test in failed[:MOST_TOLD]]
        before = self.at_first.world
        has_grown = before and (world.rooms.keys() - before.rooms.keys() or world.quests.keys() - before.quests.keys())
        if has_grown and not any(test.name in changed for test in tests):
            doubts.append(NO_PLAYTEST)
        return Findings([], doubts)

    def _report(self) -> tuple[WorldReport, list[Problem]]:
        report = check_world(self._draft.folder, self._file_cache)
        return report, self._relative(report.errors + skill_problems(self._draft.folder))

    def _relative(self, problems: list[Problem]) -> list[Problem]:
        root = f"{self._draft.folder}/"
        return [
            replace(each, file=each.file.removeprefix(root), message=each.message.replace(root, ""))
            for each in problems
        ]

    def _playtests(self, world: World) -> list[Playtest]:
        names = (
            name for name in self._draft.names() if name.startswith("playtests/") and name.lower().endswith(".txt")
        )
        return [playtest(world, transcript, name) for name, transcript in self._draft.texts(names)]


def _told(severity: str, problems: list[Problem]) -> list[str]:
    lines = [f"{each.file}:{each.line}: {severity}: {each.message}" for each in problems[:MOST_TOLD]]
    return lines + [f"And {len(problems) - MOST_TOLD} more."] * (len(problems) > MOST_TOLD)
