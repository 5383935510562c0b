"""Reads one SKILL.md: YAML front matter between two `---` lines, then Markdown."""

from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

import yaml
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from mud.agent.tools import RESULT_BYTES

SKILL_FILE = "SKILL.md"
LONGEST_FRONT_MATTER = 4_000
# Skills written for other agents have these. They mean nothing here, but are no mistake.
_IGNORED_KEYS = ("license", "compatibility", "metadata", "allowed-tools", "version", "author", "homepage")


@dataclass(frozen=True, slots=True)
class Skill:
    """Instructions for a model. If `always` is set they are in every prompt; otherwise the model asks for them."""

    name: str
    description: str
    always: bool
    body: str
    folder: Path


class SkillProblem(Exception):
    """A mistake in a skill, with its file and line."""

    def __init__(self, file: Path, line: int, message: str) -> None:
        super().__init__(f"{file}:{line}: {message}")
        self.file = file
        self.line = line
        self.message = message


class _FrontMatter(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True)

    name: str = Field(min_length=1, max_length=64)
    description: str = Field(min_length=1, max_length=1024)
    always: bool = False


def read_skill_file(file: Path) -> Skill:
    """Raises SkillProblem."""
    lines = _read_text(file).split("\n")
    start = next((number for number, line in enumerate(lines) if line.strip()), 0)
    fences = [number for number, line in enumerate(lines) if line.rstrip() == "---"]
    if fences[:1] != [start]:
        raise SkillProblem(file, start + 1, "a skill begins with a line of ---, then its name and description")
    if len(fences) < 2:
        raise SkillProblem(file, start + 1, "the front matter needs a closing line of ---")
    # Blank lines stand in for what comes before, so that YAML's line numbers are the file's.
    values, line_of = _read_keys(file, "\n" * (start + 1) + "\n".join(lines[start + 1 : fences[1]]))
    try:
        front = _FrontMatter.model_validate(values)
    except ValidationError as error:
        first = error.errors()[0]
        key = str(first["loc"][0])
        message = f"the front matter has no {key}" if first["type"] == "missing" else f"{key}: {first['msg']}"
        raise SkillProblem(file, line_of.get(key, start + 1), message) from None
    body = "\n".join(lines[fences[1] + 1 :]).strip()
    return Skill(front.name, " ".join(front.description.split()), front.always, body, file.parent)


def _read_text(file: Path) -> str:
    if not file.is_file():
        raise SkillProblem(file, 1, f"a skill's folder needs a {SKILL_FILE}")
    try:
        if file.stat().st_size > RESULT_BYTES:
            raise SkillProblem(file, 1, f"this is over {RESULT_BYTES} bytes; move some to other files in its folder")
        return file.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise SkillProblem(file, 1, f"this cannot be read: {error.strerror}") from None
    except UnicodeDecodeError as error:
        raise SkillProblem(file, error.object.count(b"\n", 0, error.start) + 1, "this is not UTF-8") from None


def _read_keys(file: Path, text: str) -> tuple[dict[str, object], dict[str, int]]:
    """Each key's value, left as text so that `name: no` is a word, and its line."""
    values: dict[str, object] = {}
    line_of: dict[str, int] = {}
    for key_node, value_node in _compose(file, text):
        key, line = key_node.value, key_node.start_mark.line + 1
        if not isinstance(key, str):
            raise SkillProblem(file, line, "a key should be a word")
        if key in values:
            raise SkillProblem(file, line, f"{key} is given twice")
        if key not in _FrontMatter.model_fields and key not in _IGNORED_KEYS:
            near = get_close_matches(key.lower(), _FrontMatter.model_fields, n=1)
            raise SkillProblem(file, line, f"unknown key {key!r}" + (f"; did you mean {near[0]!r}?" if near else ""))
        values[key], line_of[key] = value_node.value, line
    return values, line_of


def _compose(file: Path, text: str) -> list[tuple[yaml.Node, yaml.Node]]:
    if len(text) > LONGEST_FRONT_MATTER:
        raise SkillProblem(file, 1, f"the front matter is over {LONGEST_FRONT_MATTER} characters")
    try:
        root = yaml.compose(text.replace("\N{NO-BREAK SPACE}", " "), yaml.BaseLoader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise SkillProblem(file, line, f"{error.problem}; indent with spaces, and quote text with ': ' in it") from None
    except yaml.reader.ReaderError as error:
        raise SkillProblem(file, text.count("\n", 0, error.position) + 1, "there is a control character") from None
    except RecursionError:
        raise SkillProblem(file, 1, "the front matter nests too deeply") from None
    if not isinstance(root, yaml.MappingNode):
        raise SkillProblem(file, 2, "the front matter should be lines of `key: value`")
    return list(root.value)
