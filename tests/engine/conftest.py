from pathlib import Path

import pytest

from mud.content.loader import load_world
from tests.support.town import Town

WORLDS = Path(__file__).parents[1] / "worlds"


@pytest.fixture(scope="session")
def worlds():
    return {name: load_world(WORLDS / name) for name in ("fairground", "saltmarsh")}


@pytest.fixture
def fair(worlds):
    return Town(worlds["fairground"])


@pytest.fixture
def marsh(worlds):
    return Town(worlds["saltmarsh"])


@pytest.fixture
def ada(fair):
    return fair.join("Ada")


@pytest.fixture
def bo(fair):
    return fair.join("Bo")
