import pytest

from tests.support.scripted_media import ScriptedMedia
from tests.support.scripted_model import ScriptedModel


@pytest.fixture
async def api():
    async with ScriptedMedia() as scripted:
        yield scripted


@pytest.fixture
async def model():
    async with ScriptedModel() as scripted:
        yield scripted


@pytest.fixture
def media_server(api, model, site):
    """Starts the whole server with a narrator, pictures and speech."""

    def start(**settings):
        narrator = {"narrator": "api", "llm_url": model.url, "llm_model": "scripted", "npc_reactions_per_hour": 0}
        media = {"image_url": api.url, "image_model": "painter", "voice_url": api.url, "voice_model": "reader"}
        return site(**(narrator | media | settings))

    return start
