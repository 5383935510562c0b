import pytest

from mud.content.loader import load_world, starter_world_folder
from tests.support.engine_harness import EngineHarness


@pytest.fixture(scope="session")
def world():
    return load_world(starter_world_folder())


@pytest.fixture
def town(world):
    return EngineHarness(world)
