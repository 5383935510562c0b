from pathlib import Path

import pytest

from mud.content.loader import load_world
from tests.support.engine_harness import EngineHarness

WORLDS = Path(__file__).parents[1] / "worlds"


@pytest.fixture(scope="session")
def worlds():
    return {name: load_world(WORLDS / name) for name in ("fairground", "saltmarsh")}


@pytest.fixture
def fair(worlds):
    return EngineHarness(worlds["fairground"])


@pytest.fixture
def marsh(worlds):
    return EngineHarness(worlds["saltmarsh"])


@pytest.fixture
def ada(fair):
    return fair.join("Ada")


@pytest.fixture
def bo(fair):
    return fair.join("Bo")
