import shutil

import pytest

from tests.support.scripted_media import ScriptedMedia
from tests.support.scripted_model import ScriptedModel
from tests.support.server import SALTMARSH


@pytest.fixture
async def model():
    async with ScriptedModel() as scripted:
        yield scripted


@pytest.fixture
async def painter():
    async with ScriptedMedia() as scripted:
        yield scripted


@pytest.fixture
def own_world(tmp_path):
    return shutil.copytree(SALTMARSH, tmp_path / "world")


@pytest.fixture
def narrated(site, model):
    return lambda **settings: site(narrator="api", llm_url=model.url, llm_model="scripted", **settings)
