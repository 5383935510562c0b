import asyncio
import shutil

import pytest

from tests.support.browsers import Caller, Reader
from tests.support.scripted_model import ScriptedModel
from tests.support.server import SALTMARSH, free_port


@pytest.fixture
async def model():
    async with ScriptedModel() as scripted:
        yield scripted


@pytest.fixture
def own_world(tmp_path):
    return shutil.copytree(SALTMARSH, tmp_path / "world")


@pytest.fixture
def site(serve):
    """Starts the whole server with its web port on. `.url` is its front page."""

    async def start(**settings):
        port = free_port()
        server = await serve(web_port=port, **settings)
        server.url = f"http://127.0.0.1:{port}"
        return server

    return start


@pytest.fixture
def narrated(site, model):
    return lambda **settings: site(narrator="api", llm_url=model.url, llm_model="scripted", **settings)


@pytest.fixture
async def caller():
    """Makes clients that speak as the page does, each with cookies of its own."""
    callers = []

    def make(server, **headers):
        callers.append(Caller(server.url, headers))
        return callers[-1]

    yield make
    await asyncio.gather(*(each.close() for each in callers))


@pytest.fixture
async def browser():
    """Opens the front page in Chromium, with cookies of its own. A script error or policy violation fails the test."""
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("chromium is not installed")
    from playwright.async_api import async_playwright

    readers = []
    async with async_playwright() as playwright, await playwright.chromium.launch(executable_path=chromium) as running:

        async def open_page(server, **options):
            context = await running.new_context(base_url=server.url, **({"locale": "en-GB"} | options))
            readers.append(Reader(await context.new_page()))
            await readers[-1].page.goto("/")
            return readers[-1]

        yield open_page
    assert [fault for reader in readers for fault in reader.faults] == []
