from textwrap import dedent

import pytest

from mud.content.loader import check_world

SETTINGS = "format: 1\ntitle: Test\nstart: hall\n"
HALL = "rooms:\n  hall: {name: The Hall}\n"


@pytest.fixture
def write_world(tmp_path):
    """Writes a world of one hall, and an area file whose first line is the first that isn't blank."""

    def write(area="", settings=SETTINGS):
        (tmp_path / "areas").mkdir(exist_ok=True)
        (tmp_path / "world.yaml").write_text(settings)
        (tmp_path / "areas/hall.yaml").write_text(HALL)
        content = area if isinstance(area, bytes) else dedent(area).lstrip("\n").encode()
        (tmp_path / "areas/more.yaml").write_bytes(content)
        return tmp_path

    return write


@pytest.fixture
def errors_in(write_world):
    return lambda *files: [(error.line, error.message) for error in check_world(write_world(*files)).errors]
