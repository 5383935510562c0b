import shutil

import pytest

from tests.support.scripted_model import ScriptedModel
from tests.support.server import SALTMARSH


@pytest.fixture
async def model():
    async with ScriptedModel() as scripted:
        yield scripted


@pytest.fixture
def narrated(serve, model):
    """Starts the whole server, with the scripted model as its narrator."""
    return lambda **settings: serve(narrator="api", llm_url=model.url, llm_model="scripted", **settings)


@pytest.fixture
async def server(narrated):
    return await narrated()


@pytest.fixture
async def ada(server):
    return await server.join("Ada")


@pytest.fixture
def saltmarsh_with(tmp_path):
    """A copy of Saltmarsh with a further area, and any other files."""

    def build(area="", **files):
        world = shutil.copytree(SALTMARSH, tmp_path / "world", dirs_exist_ok=True)
        for name, text in {**files, **({"areas/more.yaml": area} if area else {})}.items():
            (world / name).parent.mkdir(parents=True, exist_ok=True)
            (world / name).write_text(text, encoding="utf-8")
        return world

    return build
