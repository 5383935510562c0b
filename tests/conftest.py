import asyncio
import shutil

import pytest

pytest_plugins = ["tests.support.databases", "tests.support.real_models"]


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that would be skipped")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
        report.longrepr = f"Skipped, although everything should be installed: {report.longrepr}"
    return report


@pytest.fixture
async def serve(tmp_path):
    """Starts the whole server on Saltmarsh with no models. Keywords are its settings: `await serve(narrator="api")`."""
    from tests.support.server import Server

    servers = []

    async def start(**settings):
        servers.append(Server(tmp_path / "data", **settings))
        await servers[-1].start()
        return servers[-1]

    yield start
    for server in servers:
        server.drop_players()
        await server.stop()


@pytest.fixture
def site(serve):
    """Starts the whole server with its web port on. `.url` is its front page."""
    from scripts.dev.server import free_port

    async def start(**settings):
        port = free_port()
        server = await serve(web_port=port, **settings)
        server.url = f"http://127.0.0.1:{port}"
        return server

    return start


@pytest.fixture
async def web_client():
    """Makes clients that speak as the page does, each with cookies of its own."""
    from tests.support.browsers import WebClient

    clients = []

    def make(server, **headers):
        clients.append(WebClient(server.url, headers))
        return clients[-1]

    yield make
    await asyncio.gather(*(each.close() for each in clients))


@pytest.fixture
async def browser():
    """Opens the front page in Chromium, with cookies of its own. A script error or policy violation fails the test."""
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("chromium is not installed")
    from playwright.async_api import async_playwright

    from tests.support.browsers import BrowserPlayer

    readers = []
    async with async_playwright() as playwright, await playwright.chromium.launch(executable_path=chromium) as running:

        async def open_page(server, **options):
            context = await running.new_context(base_url=server.url, **({"locale": "en-GB"} | options))
            readers.append(BrowserPlayer(await context.new_page()))
            await readers[-1].page.goto("/")
            return readers[-1]

        yield open_page
    assert [fault for reader in readers for fault in reader.faults] == []
