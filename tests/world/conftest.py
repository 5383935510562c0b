import pytest

from mud.content.loader import load_world, starter_world_folder
from tests.support.town import Town


@pytest.fixture(scope="session")
def world():
    return load_world(starter_world_folder())


@pytest.fixture
def town(world):
    return Town(world)
