"""Finds a source world's files, through its index file if it has one, and decodes them."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from mud.building.importers.readers.scanner import Scanner
from mud.building.importers.report import ImportReport, WorldImportError
from mud.building.importers.text import without_controls

LARGEST_FILE = 32 * 2**20
MOST_FILES = 5000


def entries_of(folder: Path) -> dict[str, Path]:
    """A folder's visible entries by lower-case name, since many worlds have passed through DOS or Windows."""
    paths = sorted(folder.iterdir()) if folder.is_dir() else []
    return {path.name.lower(): path for path in paths if not path.name.startswith((".", "#", "~"))}


@dataclass(frozen=True)
class SourceFiles:
    """Opens the files under `root` as scanners. `clean` removes the format's colour codes."""

    root: Path
    encoding: str
    report: ImportReport
    clean: Callable[[str], str]

    def scanners(self, folder: Path, index: str, suffix: str) -> Iterator[Scanner]:
        """A scanner for each file that the index lists, in order, or with no index for each that has the suffix."""
        entries = entries_of(folder)
        paths = [path for name, path in entries.items() if name.endswith(suffix) and path.is_file()]
        paths.sort(key=lambda path: (len(path.stem) if path.stem.isdigit() else 0, path.name))
        if index in entries:
            listed = list(dict.fromkeys(self._listed_in(entries[index], entries)))
            for path in sorted(set(paths) - set(listed)):
                self.report.warn("files that the index does not list, skipped", self._name(path), "not read")
            paths = listed
        if len(paths) > MOST_FILES:
            raise WorldImportError(f"{folder} has over {MOST_FILES:,} world files")
        return map(self.scanner, paths)

    def scanner(self, path: Path) -> Scanner:
        return Scanner(self._name(path), self._text_of(path), self.report, self.clean)

    def _listed_in(self, index: Path, entries: dict[str, Path]) -> Iterator[Path]:
        for line_number, line in enumerate(self._text_of(index).split("\n"), 1):
            for name in line.partition("*")[0].split():
                if name.startswith("$"):
                    return
                if name.startswith("#"):
                    break
                # Merc marks the areas that it reads from a pipe with a dash.
                paths = index.parent / name, entries.get(name.lower().removeprefix("-"))
                if path := next(filter(self._is_world_file, filter(None, paths)), None):
                    yield path
                else:
                    where = f"{self._name(index)}:{line_number}"
                    self.report.warn("listed files that are not in the folder", where, repr(name[:80]))

    def _is_world_file(self, path: Path) -> bool:
        try:
            return path.is_file() and path.resolve().is_relative_to(self.root.resolve())
        except OSError:  # No file can have that name.
            return False

    def _text_of(self, path: Path) -> str:
        if path.stat().st_size > LARGEST_FILE:
            raise WorldImportError(f"{path} is over {LARGEST_FILE // 2**20} MiB")
        try:
            text = path.read_bytes().decode(self.encoding)
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            raise WorldImportError(
                f"{path}:{line}: this is not {self.encoding} text; name the world's encoding, as in --encoding latin-1"
            ) from None
        if text[:100].count("\0") > 10:
            raise WorldImportError(
                f"{path}:1: this is not {self.encoding} text; if it is UTF-16, add --encoding utf-16"
            )
        if not text.strip():
            self.report.warn("empty files", self._name(path), "was it cut short?")
        # Diku servers end lines with LF CR, and DOS editors with CR LF.
        return without_controls(re.sub(r"\r{0,2}\n\r?|\r", "\n", text))

    def _name(self, path: Path) -> str:
        return without_controls(path.relative_to(self.root).as_posix())
