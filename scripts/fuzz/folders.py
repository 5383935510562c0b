"""The base of the targets that read a folder."""

import shutil
from collections.abc import Callable
from pathlib import Path

from scripts.fuzz.target import FuzzTarget

TESTS = Path(__file__).resolve().parents[2] / "tests"


def folder_target(sample: Path, scratch: Path, read: Callable[[Path], None]) -> FuzzTarget:
    """A target whose input is the name of one of a sample folder's files, and then new content for that file."""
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

    return FuzzTarget(run, [f"{name}\n{content}" for name, content in files.items()])
