"""`mud import rom`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from scripts.fuzz.folders import importer_target
from scripts.fuzz.target import Target


@contextmanager
def opened(scratch: Path) -> Iterator[Target]:
    yield importer_target("rom", scratch)
