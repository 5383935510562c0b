"""Loads a folder of skills. A model always sees their descriptions, and reads their files with a tool."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from mud.agent.skill_file import SKILL_FILE, Skill, SkillProblem, read_skill_file
from mud.agent.tools import RESULT_BYTES, Tool, ToolError, lookup

MOST_SKILLS = 200
MOST_LISTED_FILES = 100


@dataclass(frozen=True, slots=True)
class Skills:
    """The skills of one folder, and the problems found in it."""

    skills: tuple[Skill, ...] = ()
    problems: tuple[SkillProblem, ...] = ()  # A skill with a problem is left out.

    def prompt(self) -> str:
        """Every name and description, and the bodies of those marked `always`."""
        on_demand = [f"- {skill.name}: {skill.description}" for skill in self.skills if not skill.always]
        parts = ["\n".join(["Skills that you can read with read_skill when one applies:", *on_demand])]
        always = [f"Skill {skill.name}: {skill.description}\n{skill.body}" for skill in self.skills if skill.always]
        return "\n\n".join((parts if on_demand else []) + always)

    def tools(self) -> list[Tool]:
        """The `read_skill` tool, if there are any skills."""

        def read_skill(
            name: str, file: Annotated[str, "One of the skill's other files; omit for the skill"] = ""
        ) -> str:
            """Read a skill's instructions, or one of its files."""
            return self.read(name, file)

        return [lookup(read_skill)] if self.skills else []

    def read(self, name: str, file: str = "") -> str:
        """A skill's body, or one of its other files. Raises ToolError."""
        skill = next((skill for skill in self.skills if skill.name.casefold() == name.strip().casefold()), None)
        if skill is None:
            raise ToolError(f"There is no such skill. The skills are: {', '.join(each.name for each in self.skills)}.")
        # The model's words only choose among these; they never become a path.
        files = {path.relative_to(skill.folder).as_posix(): path for path in _resources(skill.folder)}
        listing = ", ".join(list(files)[:MOST_LISTED_FILES])
        file = file.strip().replace("\\", "/").removeprefix("./")
        if file.casefold() in ("", SKILL_FILE.casefold()):
            return f"{skill.body}\n\nIts other files: {listing}" if files else skill.body
        if file not in files:
            raise ToolError(f"The skill has no such file. Its other files: {listing or 'none'}.")
        try:
            with files[file].open(encoding="utf-8-sig") as text:
                return text.read(RESULT_BYTES + 1)
        except (OSError, UnicodeDecodeError):
            raise ToolError("That file cannot be read as text.") from None


def load_skills(folder: Path) -> Skills:
    """Read each NAME/SKILL.md in the folder, which need not exist."""
    skills: dict[str, Skill] = {}
    problems: list[SkillProblem] = []
    homes = [home for home in _shown(folder.glob("*")) if home.is_dir()]
    if len(homes) > MOST_SKILLS:
        return Skills(problems=(SkillProblem(folder, 1, f"there are over {MOST_SKILLS} skills"),))
    for home in homes:
        named = (path for path in _shown(home.glob("*")) if path.name.casefold() == SKILL_FILE.casefold())
        file = next(named, home / SKILL_FILE)
        try:
            if not file.resolve().is_relative_to(folder.resolve()):
                raise SkillProblem(file, 1, "this is a link to somewhere outside the skills folder")
            skill = read_skill_file(file)
            if first := skills.get(skill.name.casefold()):
                raise SkillProblem(file, 2, f"the skill in {first.folder.name}/ is already named {skill.name!r}")
            skills[skill.name.casefold()] = skill
        except SkillProblem as problem:
            problems.append(problem)
    return Skills(tuple(skills.values()), tuple(problems))


def _shown(paths: Iterable[Path]) -> list[Path]:
    """The paths in order, without hidden files and editors' backups."""
    return sorted(path for path in paths if not path.name.startswith((".", "#", "__")) and not path.name.endswith("~"))


def _resources(folder: Path) -> Iterator[Path]:
    for path in _shown(folder.glob("*")):
        if path.is_symlink():  # It could lead out of the skill's folder.
            continue
        if path.is_dir():
            yield from _resources(path)
        elif path.is_file() and path.name.casefold() != SKILL_FILE.casefold():
            yield path
