"""Creates a new world from a template (`mud new`), and writes the JSON Schemas that editors use."""

import json
import re
from pathlib import Path

import yaml

from mud.content.extensions import STANDARD_FORMAT, WorldFormat
from mud.content.schema import FILE_KINDS, schema_of
from mud.content.world import FORMAT

# A wheel carries the example worlds inside this package. A checkout has them at its top.
_INSTALLED_EXAMPLES = Path(__file__).with_name("examples")
_EXAMPLES = _INSTALLED_EXAMPLES if _INSTALLED_EXAMPLES.is_dir() else Path(__file__).parents[2] / "examples"
DEFAULT_TEMPLATE = "garden"
TEMPLATES = {
    DEFAULT_TEMPLATE: Path(__file__).with_name("new_world"),
    "last-plane": _EXAMPLES / "last-plane",
    "qingshi-ferry": _EXAMPLES / "qingshi-ferry",
}
LONGEST_TITLE = 120
BLANK_AREA = """\
# yaml-language-server: $schema=../schema/area.json
rooms:
  start:
    name: The Start
    description: This room is a placeholder. Rewrite it as the place where the story begins.
"""


class ScaffoldError(Exception):
    """A world could not be created, and nothing was written. The message says why."""


def scaffold(folder: Path, title: str | None = None, template: str = DEFAULT_TEMPLATE) -> None:
    """Copy a template into a new or empty folder. With no title, an example keeps its own."""
    require_unused(folder)
    if title is None and template == DEFAULT_TEMPLATE:
        title = _title_for(folder)
    if title is not None:
        require_valid_title(title)
    root = TEMPLATES[template]
    # Only the world's own files: an example that has been played may have a data folder beside them.
    parts = (path for part in ("areas", "skills", "playtests") for path in sorted((root / part).rglob("*")))
    for source in (root / "world.yaml", *filter(Path.is_file, parts)):
        name = source.relative_to(root)
        text = source.read_text(encoding="utf-8")
        if name == Path("world.yaml") and title is not None:
            text = _retitled(text, title)
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(_schema_line(name) + text, encoding="utf-8")
    write_schemas(folder)


def require_unused(folder: Path) -> None:
    # Hidden files don't count, so that `git init` may come first.
    if folder.exists() and (not folder.is_dir() or any(path.name[0] != "." for path in folder.iterdir())):
        raise ScaffoldError(f"{folder} is in use. Choose a folder that is new or empty.")


def require_valid_title(title: str) -> None:
    if not 0 < len(title.strip()) <= LONGEST_TITLE:
        raise ScaffoldError(f"A title is 1 to {LONGEST_TITLE} characters.")


def _retitled(settings: str, title: str) -> str:
    line = yaml.safe_dump({"title": title.encode(errors="replace").decode()}, allow_unicode=True, width=1000)
    return re.sub(r"^title: .*\n", lambda _match: line, settings, count=1, flags=re.MULTILINE)


def _schema_line(name: Path) -> str:
    """The comment that tells an editor where a file's schema is, if it has one."""
    if name.suffix != ".yaml":
        return ""
    kind = "world" if name == Path("world.yaml") else "area"
    return f"# yaml-language-server: $schema={'../' * (len(name.parts) - 1)}schema/{kind}.json\n"


def scaffold_blank(folder: Path) -> None:
    """Write the smallest world that loads, one bare room, for the builder to start from."""
    settings = {"format": FORMAT, "title": _title_for(folder).encode(errors="replace").decode(), "start": "start"}
    (folder / "areas").mkdir(parents=True, exist_ok=True)
    (folder / "areas/start.yaml").write_text(BLANK_AREA, encoding="utf-8")
    (folder / "world.yaml").write_text(yaml.safe_dump(settings, allow_unicode=True, sort_keys=False), encoding="utf-8")
    write_schemas(folder)


def _title_for(folder: Path) -> str:
    title = " ".join(word[0].upper() + word[1:] for word in re.findall(r"[^\s_-]+", folder.resolve().name))
    return title[:LONGEST_TITLE] or "New World"


def write_schemas(folder: Path, world_format: WorldFormat = STANDARD_FORMAT) -> list[Path]:
    """Write a JSON Schema for each kind of world file into schema/, and return their paths."""
    (folder / "schema").mkdir(exist_ok=True)
    paths = [folder / "schema" / f"{kind}.json" for kind in FILE_KINDS]
    for path in paths:
        path.write_text(schema_text(path.stem, world_format), encoding="utf-8")
    return paths


def schema_text(kind: str, world_format: WorldFormat = STANDARD_FORMAT) -> str:
    return json.dumps(schema_of(kind, world_format), indent=1) + "\n"
