"""Creates a new world from the template (`mud new`), and writes the JSON Schemas that editors use."""

import json
import re
from pathlib import Path

import yaml

from mud.content.extensions import STANDARD_FORMAT, WorldFormat
from mud.content.schema import FILE_KINDS, schema_of
from mud.content.world import FORMAT

TEMPLATE = Path(__file__).with_name("new_world")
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


def scaffold(folder: Path, title: str | None = None) -> None:
    """Copy the template into a new or empty folder. The title defaults to the folder's name."""
    # Hidden files don't count, so that `git init` may come first.
    if folder.exists() and (not folder.is_dir() or any(path.name[0] != "." for path in folder.iterdir())):
        raise ScaffoldError(f"{folder} is in use. Choose a folder that is new or empty.")
    if title is None:
        title = _title_for(folder)
    if not 0 < len(title.strip()) <= LONGEST_TITLE:
        raise ScaffoldError(f"A title is 1 to {LONGEST_TITLE} characters.")
    title_line = yaml.safe_dump({"title": title.encode(errors="replace").decode()}, allow_unicode=True, width=1000)
    for source in filter(Path.is_file, sorted(TEMPLATE.rglob("*"))):
        target = folder / source.relative_to(TEMPLATE)
        target.parent.mkdir(parents=True, exist_ok=True)
        text = source.read_text(encoding="utf-8").replace("title: New World\n", title_line)
        target.write_text(text, encoding="utf-8")
    write_schemas(folder)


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
