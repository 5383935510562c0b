"""Turns on a tiny real model, embedded and behind llama.cpp's server. Only what holds for any model is asked."""

import asyncio
import sys

import pytest

from mud.narrator.events import TurnEnded
from scripts.dev.server import free_port
from tests.support.real_models import TINY_MODEL

pytestmark = pytest.mark.real_models

FIRST_START_SECONDS = 600


@pytest.fixture(autouse=True)
def patient_clients(monkeypatch):
    monkeypatch.setattr("tests.support.clients.TIMEOUT", FIRST_START_SECONDS)


async def play_some_turns(server, ada):
    """The turns' endings."""
    events = []
    server.game.narrator.observers.append(lambda _turn, event: events.append(event))
    for line in ("I sprout wings and fly to the beacon", "recall; n", "talk to marta"):
        if "Do you mean" in await ada.types(line):
            await ada.types("no")
    assert "Beacon" not in (await ada.types("look")).splitlines()[0]
    return [event for event in events if isinstance(event, TurnEnded)]


async def test_a_real_chat_model_is_fetched_converted_and_plays(serve, tmp_path):
    server = await serve(narrator="local", local_model=TINY_MODEL, local_cache=tmp_path, llm_turn_seconds=300)
    ada = await server.join("Ada")
    assert "Narrator: loading" in await ada.types("/status")
    assert "pebble" in await ada.types("take pebble")
    await asyncio.wait_for(server.app.models_settled(), FIRST_START_SECONDS)
    assert "Narrator: ready" in await ada.types("/status"), server.console
    assert [ending.fault for ending in await play_some_turns(server, ada)] == [None, None]


@pytest.fixture
async def llama_cpp(tiny_gguf):
    """The URL of a real server."""
    command = ["-m", "scripts.dev.llama_server", str(tiny_gguf), "--port", str(free_port()), "--threads", "1"]
    process = await asyncio.create_subprocess_exec(sys.executable, *command, stdout=asyncio.subprocess.PIPE)
    try:
        yield (await asyncio.wait_for(process.stdout.readline(), FIRST_START_SECONDS)).decode().strip()
    finally:
        process.kill()
        await process.wait()


async def test_the_tools_style_plays_on_a_real_llama_cpp_server(serve, llama_cpp):
    limits = {"llm_turn_seconds": 300, "llm_max_output_tokens": 48}
    server = await serve(narrator="api", llm_provider="llamacpp", llm_url=llama_cpp, llm_model="tiny", **limits)
    ada = await server.join("Ada")
    assert [ending.fault for ending in await play_some_turns(server, ada)] == [None, None]
