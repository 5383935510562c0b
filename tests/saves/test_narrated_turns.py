"""Loading and undoing what a model did."""

import pytest

from tests.support.scripted_model import Answer, ScriptedModel, action, prompt_of


@pytest.fixture
async def model():
    async with ScriptedModel() as model:
        yield model


@pytest.fixture
async def ada(serve, model):
    server = await serve(narrator="api", llm_url=model.url, llm_model="scripted")
    player = await server.join("Ada")
    await player.types("I hum a tune about marmalade")
    return player


async def assert_the_porcupines_never_were(ada, model):
    assert "pebble" not in await ada.types("inventory")
    assert "The Quay" in await ada.types("look")
    await ada.types("I try to recall my tunes")
    prompt = prompt_of(next(request for request in model.requests if "recall my tunes" in prompt_of(request)))
    assert ("marmalade" in prompt, "porcupines" in prompt) == (True, False)


async def test_undo_takes_back_all_of_a_narrated_turn(ada, model):
    model.replies = [action("take pebble"), action("east"), "Your song of porcupines echoes."]
    assert "The Boathouse" in await ada.types("Singing of porcupines, I pocket the stone and wander off")
    assert "Undone" in await ada.types("/undo")
    await assert_the_porcupines_never_were(ada, model)


async def test_a_load_takes_back_a_turn_that_is_half_done(ada, model):
    await ada.types("/save")
    model.replies = [action("take pebble"), Answer("Far off, porcupines rustle. And", stall=True)]
    ada.send("Singing of porcupines, I pocket the stone")
    await ada.hears("porcupines rustle")
    ada.send("/load")
    assert "Loaded quicksave." in await ada.answer() + await ada.answer()
    await assert_the_porcupines_never_were(ada, model)
