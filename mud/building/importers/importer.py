"""The entry point of `mud import`: reads a world, converts it and writes the result."""

import shutil
from pathlib import Path

from mud.building.importers.convert.world import convert_world
from mud.building.importers.readers.circle import read_circle
from mud.building.importers.readers.rom import read_rom
from mud.building.importers.report import ImportReport, WorldImportError

READERS = {"circle": read_circle, "rom": read_rom}
MOST_SHOWN = 20


def import_world(
    kind: str, source: Path, destination: Path, *, encoding: str = "UTF-8", skip_broken: bool = False
) -> ImportReport:
    """Import `source` into a new or empty folder, or raise `WorldImportError` having written nothing."""
    if not source.exists():
        raise WorldImportError(f"there is no {source}")
    if destination.exists() and (not destination.is_dir() or any(destination.iterdir())):
        raise WorldImportError(f"{destination} is in use; name a new or empty folder")
    report = ImportReport()
    world = READERS[kind](source, encoding, report)
    if report.unreadable and not skip_broken:
        unshown = len(report.unreadable) - MOST_SHOWN
        lines = [*report.unreadable[:MOST_SHOWN], *([f"and {unshown:,} more"] if unshown > 0 else [])]
        advice = "Nothing was written. Mend these, or add --skip-broken to import the rest."
        raise WorldImportError("\n".join([f"some of {source} cannot be read:", *lines, advice]))
    if report.unreadable:
        report.warnings["records that cannot be read, skipped"] = report.unreadable
    _write(convert_world(world, report), destination)
    return report


def _write(files: dict[str, str], destination: Path) -> None:
    (destination / "areas").mkdir(parents=True)
    try:
        for name, text in files.items():
            (destination / name).write_text(text, encoding="utf-8")
    except BaseException:
        for name in files:
            (destination / name).unlink(missing_ok=True)
        shutil.rmtree(destination / "areas")
        raise
