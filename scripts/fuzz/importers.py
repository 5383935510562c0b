"""Fuzzes `mud import`. An import must be refused with a message, or give a world with no errors."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from mud.building.importers.importer import import_world
from mud.building.importers.report import WorldImportError
from mud.content.loader import check_world
from scripts.fuzz.folders import TESTS, folder_target
from scripts.fuzz.target import FuzzTarget


@contextmanager
def _open(kind: str, scratch: Path) -> Iterator[FuzzTarget]:
    imported = scratch / "imported"

    def read(folder: Path) -> None:
        shutil.rmtree(imported, ignore_errors=True)
        with suppress(WorldImportError):
            import_world(kind, folder, imported, skip_broken=True)
            errors = check_world(imported).errors
            assert not errors, errors[0]

    yield folder_target(TESTS / "building/importers/worlds" / kind, scratch, read)


open_circle = partial(_open, "circle")
open_rom = partial(_open, "rom")
