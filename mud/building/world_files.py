"""Reads and writes a world's files. Writes are atomic, and never follow a symbolic link."""

import re
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from mud.building.errors import BuildRefused
from mud.building.world_check import is_hidden
from mud.content.loader import area_paths, settings_paths
from mud.content.problems import WorldError
from mud.content.yaml_source import read_source

MEMORY = "MEMORY.md"
HISTORY = "HISTORY.md"
LONGEST_NAME = 120
LARGEST_WORLD = 256 << 20

_FOLDERS, _STEM = r"(?:\w[\w-]*/)", r"\w[\w-]*"
_NEW_NAME = re.compile(
    rf"areas/{_FOLDERS}*{_STEM}\.ya?ml|skills/{_FOLDERS}+{_STEM}\.(?:md|txt)|playtests/{_FOLDERS}*{_STEM}\.txt"
)


def may_create(name: str) -> bool:
    """Whether the builder may create a file of this name."""
    return name == MEMORY or (len(name) <= LONGEST_NAME and _NEW_NAME.fullmatch(name) is not None)


def read_world(folder: Path) -> dict[str, bytes]:
    """Read a world's files, by relative path. Anything else in the folder, such as data/ or mud.toml, is left out."""
    others = (*folder.glob("skills/*/**/*"), *folder.glob("playtests/**/*"), folder / MEMORY, folder / HISTORY)
    paths = [*settings_paths(folder), *area_paths(folder)]
    texts = (path for path in others if path.suffix.lower() in (".md", ".txt"))
    paths += (path for path in texts if path.is_file() and not is_hidden(path, folder))
    files, size = {}, 0
    for path in sorted(paths):
        try:
            content = files[path.relative_to(folder).as_posix()] = read_source(path).content
        except WorldError as error:
            raise BuildRefused(str(error)) from None
        if (size := size + len(content)) > LARGEST_WORLD:
            raise BuildRefused(f"The world's files come to over {LARGEST_WORLD >> 20} MiB.")
    return files


def is_linked(folder: Path, name: str) -> bool:
    """Whether the file, or any folder on the way to it, is a symbolic link."""
    path = Path(name)
    return any((folder / part).is_symlink() for part in (path, *path.parents[:-1]))


def write_files(folder: Path, contents: Mapping[str, bytes | None]) -> None:
    """Write all of the files, or none if any fails. A content of None deletes its file."""
    for name in contents:
        if Path(name).is_absolute() or ".." in Path(name).parts or is_linked(folder, name):
            raise BuildRefused(f"{name} is behind a link, or outside the world. Nothing was changed.")
    replaced: dict[str, bytes | None] = {}
    try:
        for name, content in contents.items():
            before = (folder / name).read_bytes() if (folder / name).exists() else None
            write_atomically(folder, name, content)
            replaced[name] = before
    except OSError as error:
        for written, before in replaced.items():
            write_atomically(folder, written, before)
        raise BuildRefused(f"Can't write {name}: {error.strerror}. Nothing was changed.") from None


def write_atomically(folder: Path, name: str, content: bytes | None) -> None:
    """Replace one file through a temporary one, keeping its mode. A content of None deletes it."""
    path = folder / name
    if content is None:
        path.unlink(missing_ok=True)
        with suppress(OSError):  # An empty folder under skills/ would be a broken skill.
            for parent in Path(name).parents[:-2]:
                (folder / parent).rmdir()
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    partial.unlink(missing_ok=True)
    try:
        with partial.open("xb") as file:
            file.write(content)
        if path.exists():
            shutil.copymode(path, partial)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
