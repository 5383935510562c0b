import asyncio

import pytest

from mud.agent.model import Message
from mud.narrator.events import TurnEnded

pytestmark = pytest.mark.real_models

FIRST_START_SECONDS = 600


async def test_a_real_chat_model_is_fetched_converted_and_plays_a_turn(serve, tmp_path):
    """It is too small to pick well, so only what holds for any model is asked of it."""
    server = await serve(narrator="local", local_model="HuggingFaceTB/SmolLM2-135M-Instruct", local_cache=tmp_path)
    ada = await server.join("Ada")
    assert "Narrator: loading" in await ada.types("/status")
    assert "pebble" in await ada.types("take pebble")
    await asyncio.wait_for(server.app.models_settled(), FIRST_START_SECONDS)
    assert "Narrator: ready" in await ada.types("/status"), server.console

    question = [Message("user", "What is the capital of France?")]
    answers = ["The capital of France is Paris", "The capital of France is soup"]
    paris, soup = await server.app.models.local.weigh(question, answers)
    assert paris > soup

    events = []
    server.game.narrator.observers.append(lambda _turn, event: events.append(event))
    if "Do you mean" in await ada.types("I sprout wings and fly to the beacon"):
        await ada.types("no")
    assert "The Quay" in await ada.types("look")
    await ada.types("n")
    await ada.types("talk to marta")
    endings = [event for event in events if isinstance(event, TurnEnded)]
    assert [ending.fault for ending in endings] == [None, None]
    assert endings[-1].prose
