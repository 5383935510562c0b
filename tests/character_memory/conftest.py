import pytest

from tests.support.scripted_model import ScriptedModel


@pytest.fixture
async def model():
    async with ScriptedModel() as scripted:
        yield scripted


@pytest.fixture
def serve_narrated(serve, model):
    return lambda **settings: serve(narrator="api", llm_url=model.url, llm_model="scripted", **settings)
