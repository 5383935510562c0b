"""Everything that `mud check` looks at: a world's YAML files, its skills, and files that would be passed over."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from mud.agent.skills import load_skills
from mud.content.loader import SUFFIXES, check_world, settings_paths
from mud.content.problems import Problem
from mud.content.world import World


@dataclass(frozen=True, slots=True)
class CheckResult:
    world: World | None  # None if its YAML files have errors.
    counts: dict[str, int]
    errors: list[Problem]
    warnings: list[Problem]

    def __str__(self) -> str:
        lines = [
            f"{problem.file}:{problem.line}: {severity}: {problem.message}"
            for severity, problems in (("warning", self.warnings), ("error", self.errors))
            for problem in problems
        ]
        totals = {**self.counts, "errors": len(self.errors), "warnings": len(self.warnings)}
        summary = ", ".join(f"{count} {kind[:-1] if count == 1 else kind}" for kind, count in totals.items())
        return "\n".join([*lines, summary.replace("npc", "NPC")])


def check(folder: Path) -> CheckResult:
    report = check_world(folder)
    passed_over = sorted(_passed_over(folder)) if settings_paths(folder) else []
    return CheckResult(
        report.world, report.counts, report.errors + skill_problems(folder), passed_over + report.warnings
    )


def skill_problems(folder: Path) -> list[Problem]:
    return [Problem(str(found.file), found.line, found.message) for found in load_skills(folder / "skills").problems]


def _passed_over(folder: Path) -> Iterator[Problem]:
    def shown(pattern: str) -> Iterator[Path]:
        paths = folder.glob(pattern)
        return (path for path in paths if not any(part[0] in ".#~" for part in path.relative_to(folder).parts))

    for path in (*shown("*"), *shown("*/*")):
        is_astray = path.relative_to(folder).parts[0] not in ("areas", "skills", "world.yaml", "world.yml")
        if is_astray and path.suffix.lower() in SUFFIXES:
            yield Problem(str(path), 1, "this file is not loaded; area files go in the folder areas/")
    for path in shown("areas/**/*"):
        if path.name.lower().endswith((".yaml.txt", ".yml.txt", ".json")):
            yield Problem(str(path), 1, "this file is not loaded; the names of area files end in .yaml")
        elif path.is_symlink() and path.is_dir():
            yield Problem(str(path), 1, "a link to a folder is not followed; link to its files instead")
