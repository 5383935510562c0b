import pytest

from tests.support.saves_harness import SavesHarness


@pytest.fixture
async def game(db_url, tmp_path):
    opened = SavesHarness(db_url, tmp_path)
    await opened.start()
    yield opened
    await opened.stop()
