import pytest

from tests.support.wall_clock import Calendar


@pytest.fixture
def calendar(monkeypatch):
    return Calendar(monkeypatch)
