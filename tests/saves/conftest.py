import pytest

from tests.support.table import Table


@pytest.fixture
async def table(db_url, tmp_path):
    opened = Table(db_url, tmp_path)
    await opened.start()
    yield opened
    await opened.stop()
