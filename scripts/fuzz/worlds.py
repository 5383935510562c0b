"""Fuzzes the world loader. A world must be refused with a line number, or be playable."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mud.content.loader import check_world
from mud.engine.options import options
from scripts.fuzz.commands import ADA, engine_in, play
from scripts.fuzz.folders import TESTS, folder_target
from scripts.fuzz.target import FuzzTarget


@contextmanager
def open_target(scratch: Path) -> Iterator[FuzzTarget]:
    yield folder_target(TESTS / "worlds/saltmarsh", scratch, _read)


def _read(folder: Path) -> None:
    report = check_world(folder)
    assert all(problem.line >= 1 for problem in (*report.errors, *report.warnings))
    if report.world:
        engine = engine_in(report.world, "")
        play(engine, ["look", *(option.command for option in options(engine.view(ADA))[:8])])
