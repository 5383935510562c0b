import pytest

pytest_plugins = ["tests.support.databases"]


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
