"""What may happen while the narrator is at work, and what must never reach it."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from mud.store.db.database import SQLITE_FILE
from tests.support.clients import GO_AHEAD, PASSWORD
from tests.support.scripted_model import Answer, ScriptedModel


@pytest.fixture
async def model():
    async with ScriptedModel() as model:
        yield model


@pytest.fixture
async def server(serve, model):
    return await serve(narrator="api", llm_url=model.url, llm_model="scripted")


async def keep_thinking(model, player):
    """Start a narrator turn that ends when the event is set."""
    asked, released = asyncio.Event(), asyncio.Event()

    async def reply(_request):
        asked.set()
        await released.wait()
        return model.PROSE

    model.replies = [reply]
    player.send("I whistle a shanty")
    await asyncio.wait_for(asked.wait(), 20)
    return released


async def test_status_and_chat_overtake_without_cutting_the_prose(server, model):
    ada = await server.join("Ada")
    released = await keep_thinking(model, ada)
    assert "Narrator: ready" in await ada.types("/status")
    assert "one moment" in await ada.types("say one moment")
    released.set()
    assert model.PROSE in await ada.answer()


async def test_a_command_waits_and_chat_does_not_pass_it(server, model):
    ada = await server.join("Ada")
    released = await keep_thinking(model, ada)
    ada.send(b"east\r\nsay here now\r\n/status\r\n")
    assert "in The Quay" in await ada.answer()
    released.set()
    _narrated, moved, said = [await ada.answer() for _ in range(3)]
    assert "The Boathouse" in moved
    assert "here now" in said


async def test_a_new_command_cuts_the_prose_short(server, model):
    ada = await server.join("Ada")
    model.replies = [Answer("The wind drops. A gull wheels. And", stall=True)]
    ada.send("I whistle a shanty")
    await ada.hears("The wind drops.")
    ada.send("east")
    assert "The Boathouse" not in await ada.answer()
    assert "The Boathouse" in await ada.answer()


async def test_stop_ends_the_turn_and_both_lines_get_their_prompt(server, model):
    ada = await server.join("Ada")
    model.script = Answer(stall=True)
    ada.send(b"I whistle a shanty\r\n/stop\r\n/quit\r\n")
    assert "Goodbye" in await ada.last_words()
    assert ada.received.count(GO_AHEAD) == 5


async def test_a_load_cancels_the_turn(server, model):
    ada = await server.join("Ada")
    for line in ("/save one", "east"):
        await ada.types(line)
    await keep_thinking(model, ada)
    ada.send("/load one")
    assert "The Quay" in await ada.answer() + await ada.answer()


async def test_piped_lines_wait_for_all_the_prose(server, model):
    ada = await server.join("Ada")
    ada.send(b"I whistle a shanty\neast\n/status\n")
    ada.stop_sending()
    text = await ada.last_words()
    assert text.index(model.PROSE) < text.index("The Boathouse") < text.index("Narrator:")


async def test_a_second_login_does_not_wait_for_the_narrator(server, model):
    first = await server.join("Ada")
    await keep_thinking(model, first)
    assert "The Quay" in (await server.join("Ada", "connect")).arrival
    assert "somewhere else" in await first.last_words()


async def test_a_password_typed_in_the_game_goes_nowhere(server, model, caplog):
    await server.join("Bo")
    ada = await server.join("Ada")
    for line in (f"connect Ada {PASSWORD}", f"Create Cy {PASSWORD}", f"conect ada {PASSWORD}", PASSWORD):
        assert "already logged in" in await ada.types(line)
    assert "already logged in" in await ada.types("connect bo tide and tallow")
    assert "already logged in" in await ada.types(f"/connect Ada {PASSWORD}")
    for line in ("connect the wires", "create a diversion!"):
        assert model.PROSE in await ada.types(line)
    await server.stop()
    with closing(sqlite3.connect(server.settings["data"] / SQLITE_FILE)) as database:
        stored = "".join(database.iterdump())
    assert "a diversion" in stored
    assert "tallow" not in stored + str(model.requests) + caplog.text + ada.received.decode(errors="replace")
