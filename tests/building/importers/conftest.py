import shutil
from pathlib import Path

import pytest

from mud.building.importers.importer import import_world
from mud.content.loader import load_world
from tests.support.engine_harness import EngineHarness

WORLDS = Path(__file__).parent / "worlds"


class OldWorld:
    """A copy of a small world, to edit and then import."""

    def __init__(self, kind, folder):
        self.kind = kind
        self.source = shutil.copytree(WORLDS / kind, folder / kind)
        self.destination = folder / f"new-{kind}"

    def edit(self, file, old, new, encoding="utf-8"):
        path = self.source / file
        assert old.encode() in path.read_bytes()
        path.write_bytes(path.read_bytes().replace(old.encode(), new.encode(encoding), 1))
        return self

    def rewrite(self, change):
        for path in self.source.rglob("*"):
            if path.is_file():
                path.write_bytes(change(path.read_bytes()))

    def imported(self, **options):
        shutil.rmtree(self.destination, ignore_errors=True)
        self.report = import_world(self.kind, self.source, self.destination, **options)
        return load_world(self.destination)

    def visitor(self, room=None):
        return EngineHarness(self.imported()).join("Ada", room)

    def warnings(self, kind):
        return [warning for name, found in self.report.warnings.items() if kind in name for warning in found]

    def where(self, file, text):
        """The file and line that has the text."""
        before = (self.source / file).read_bytes().partition(text.encode())[0]
        return f"{file}:{len((before + b'.').splitlines())}"


@pytest.fixture
def circle(tmp_path):
    return OldWorld("circle", tmp_path)


@pytest.fixture
def rom(tmp_path):
    return OldWorld("rom", tmp_path)


@pytest.fixture(params=["circle", "rom"])
def either(request):
    return request.getfixturevalue(request.param)
