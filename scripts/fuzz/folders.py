"""Targets that read a folder. An input's first line names one of a sample's files, and the rest takes its place."""

import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from mud.building.importers.importer import import_world
from mud.building.importers.report import WorldImportError
from mud.content.loader import check_world
from scripts.fuzz.target import Target

TESTS = Path(__file__).resolve().parents[2] / "tests"


def folder_target(sample: Path, scratch: Path, read: Callable[[Path], None]) -> Target:
    folder = shutil.copytree(sample, scratch / "sample")
    files = {
        path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8")
        for path in sorted(folder.rglob("*"))
        if path.is_file()
    }

    def run(text: str) -> None:
        name, _, content = text.partition("\n")
        if name in files:
            (folder / name).write_text(content, encoding="utf-8")
            try:
                read(folder)
            finally:
                (folder / name).write_text(files[name], encoding="utf-8")

    return Target(run, [f"{name}\n{content}" for name, content in files.items()])


def importer_target(kind: str, scratch: Path) -> Target:
    """An import is refused in words, or gives a world with no errors."""
    imported = scratch / "imported"

    def read(folder: Path) -> None:
        shutil.rmtree(imported, ignore_errors=True)
        with suppress(WorldImportError):
            import_world(kind, folder, imported, skip_broken=True)
            errors = check_world(imported).errors
            assert not errors, errors[0]

    return folder_target(TESTS / "building/importers/worlds" / kind, scratch, read)
