"""The checks behind `mud check`: a world's YAML files, its skills, and files that the loader would ignore."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from mud.agent.skills import load_skills
from mud.content.extensions import STANDARD_FORMAT, WorldFormat
from mud.content.loader import SUFFIXES, check_world, settings_paths
from mud.content.problems import Problem
from mud.content.world import World


@dataclass(frozen=True, slots=True)
class CheckResult:
    """The outcome of checking a world. Its `str` is what `mud check` prints."""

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


def check(folder: Path, world_format: WorldFormat = STANDARD_FORMAT) -> CheckResult:
    """Check the world in `folder`."""
    report = check_world(folder, world_format=world_format)
    ignored = sorted(_ignored_files(folder)) if settings_paths(folder) else []
    return CheckResult(report.world, report.counts, report.errors + skill_problems(folder), ignored + report.warnings)


def skill_problems(folder: Path) -> list[Problem]:
    """The errors in a world's skills/ folder."""
    return [Problem(str(found.file), found.line, found.message) for found in load_skills(folder / "skills").problems]


def is_hidden(path: Path, folder: Path) -> bool:
    """Whether a path under `folder` is, or is inside, a dotfile or an editor's temporary file."""
    return any(part[0] in ".#~" for part in path.relative_to(folder).parts)


def _ignored_files(folder: Path) -> Iterator[Problem]:
    """A warning for each file that looks like part of the world but is not loaded."""

    def visible(pattern: str) -> Iterator[Path]:
        return (path for path in folder.glob(pattern) if not is_hidden(path, folder))

    for path in (*visible("*"), *visible("*/*")):
        is_misplaced = path.relative_to(folder).parts[0] not in ("areas", "skills", "world.yaml", "world.yml")
        if is_misplaced and path.suffix.lower() in SUFFIXES:
            yield Problem(str(path), 1, "this file is not loaded; area files go in the folder areas/")
    for path in visible("skills/*"):
        if path.suffix.lower() in (".md", ".markdown", ".txt", *SUFFIXES) and path.stem.lower() != "readme":
            name = "NAME" if path.stem.lower() == "skill" else path.stem
            yield Problem(str(path), 1, f"this file is not loaded; a skill goes in skills/{name}/SKILL.md")
    for path in (*visible("SKILL.md"), *visible("*/SKILL.md"), *visible("*/*/SKILL.md")):
        if path.relative_to(folder).parts[0] != "skills":
            yield Problem(str(path), 1, "this file is not loaded; a skill goes in skills/NAME/SKILL.md")
    for path in visible("areas/**/*"):
        if path.name.lower().endswith((".yaml.txt", ".yml.txt", ".json")):
            yield Problem(str(path), 1, "this file is not loaded; the names of area files end in .yaml")
        elif path.is_symlink() and path.is_dir():
            yield Problem(str(path), 1, "a link to a folder is not followed; link to its files instead")
