import shutil
from dataclasses import dataclass

import pytest

from mud.agent.api.factory import open_api
from mud.building.builder.builds import Builder
from mud.cli.settings import Settings
from tests.support.scripted_build import REQUEST
from tests.support.scripted_model import ScriptedModel
from tests.support.server import SALTMARSH


@pytest.fixture
def world(tmp_path):
    return shutil.copytree(SALTMARSH, tmp_path / "world")


@pytest.fixture
async def model():
    async with ScriptedModel("I can do no more.") as scripted:
        yield scripted


@pytest.fixture
def flags(world, model, tmp_path):
    api = {"llm_url": model.url, "llm_model": "scripted", "llm_context_tokens": 64_000}
    return {"world": world, "data": tmp_path / "data", **api}


@dataclass
class BuildRunner:
    model: ScriptedModel
    flags: dict
    builder: Builder | None = None

    async def __call__(self, *replies, **changed):
        """The proposal that comes of these replies, with no game running."""
        self.model.replies = list(replies)
        settings = Settings(**self.flags | changed)
        api = open_api(settings, {}, settings.data)
        self.builder = Builder(settings.world, settings.data, settings, api.model, settings.llm_style)
        try:
            build = await self.builder.start(REQUEST, "Ada")
            return await self.builder.running[build]
        finally:
            await api.model.close()


@pytest.fixture
def build(model, flags):
    return BuildRunner(model, flags)
