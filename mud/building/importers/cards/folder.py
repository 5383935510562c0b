"""Imports a card or lorebook file into a world's folder, writing all of the new files or none."""

import shutil
from collections.abc import Callable, Collection
from pathlib import Path

from mud.building.errors import BuildRefused
from mud.building.importers.cards.containers import LARGEST_FILE
from mud.building.importers.cards.importer import Imported
from mud.building.importers.report import WorldImportError
from mud.building.world_files import write_files
from mud.content.extensions import WorldFormat
from mud.content.loader import check_world, settings_paths
from mud.content.world import World

Importer = Callable[[bytes, World | None, Collection[str]], Imported]


def import_into(importer: Importer, source: Path, folder: Path, world_format: WorldFormat) -> Imported:
    """Add to the world in `folder`, or make one if that is new or empty. Raises `WorldImportError` or `OSError`."""
    if not source.is_file():
        raise WorldImportError(f"{source} is not a file" if source.exists() else f"there is no {source}")
    with source.open("rb") as file:
        content = file.read(LARGEST_FILE + 1)
    world = _world_in(folder, world_format)
    try:
        imported = importer(content, world, file_names(folder))
    except WorldImportError as error:
        raise WorldImportError(f"{source} was not imported: {error}.") from None
    made = next((path for path in reversed((folder, *folder.parents)) if not path.exists()), None)
    try:
        # An area file names its portrait, and a running server may reload between the two.
        write_files(folder, dict(sorted(imported.files.items(), key=lambda file: file[0].endswith(".yaml"))))
    except BaseException as error:
        if made:
            shutil.rmtree(made, ignore_errors=True)
        if isinstance(error, BuildRefused):
            raise WorldImportError(str(error)) from None
        raise
    return imported


def file_names(folder: Path) -> list[str]:
    """The paths in a world that an import must not reuse."""
    return [path.relative_to(folder).as_posix() for part in ("areas", "portraits") for path in folder.glob(f"{part}/*")]


def _world_in(folder: Path, world_format: WorldFormat) -> World | None:
    if settings_paths(folder):
        report = check_world(folder, world_format=world_format)
        if report.world is None:
            first = report.errors[0]
            raise WorldImportError(
                f"mend the world first; mud check has more: {first.file}:{first.line}: {first.message}"
            )
        return report.world
    # Hidden files don't count, so that `git init` may come first.
    if folder.exists() and (not folder.is_dir() or any(path.name[0] != "." for path in folder.iterdir())):
        raise WorldImportError(f"{folder} is not a world; name one that has a world.yaml, or a new or empty folder")
    return None
