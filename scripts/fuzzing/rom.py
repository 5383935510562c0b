"""`mud import rom`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .folders import importer_target
from .target import Target


@contextmanager
def opened(scratch: Path) -> Iterator[Target]:
    yield importer_target("rom", scratch)
