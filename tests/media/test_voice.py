import io
import wave

import numpy
import pytest

from mud.media.speaker import LONGEST_SCRIPT, script_of
from tests.support.browsers import until
from tests.support.scripted_media import downloaded, failure, link_heard, settled, silence
from tests.support.scripted_model import Answer, action

NO_SPEECH_API = {"voice_url": None, "voice_model": None}


async def test_the_story_is_read_aloud_but_not_messages_or_chat(media_server, api):
    server = await media_server()
    ada, bram = await server.join("Ada"), await server.join("Bram")
    assert "voice is off" in await ada.types("/voice")
    await ada.types("/voice on")
    await bram.types("tell ada a private word")
    for line in ("say hello Bram", "tell bram another", "inventory", "take pebble"):
        await ada.types(line)
    await ada.types("north")
    assert await downloaded(await link_heard(ada, "Listen:")) == ("audio/wav", silence())
    await ada.types("ask marta about keeper")
    await ada.gets("Listen:")
    await ada.types("/voice off")
    await ada.types("south")
    await settled(server)
    assert api.scripts == [
        "The Drowned Bell\nLow beams, a peat fire and more chairs than customers.\n"
        'Marta looks you over. "If you want work, the beacon is out."',
        '"I don\'t talk about him."',
    ]
    assert b"Listen" not in bram.received


async def test_a_narrated_turn_is_one_piece_and_a_retelling_only_the_prose(media_server, api, model):
    server = await media_server()
    ada = await server.join("Ada")
    await ada.types("/voice on")
    model.replies = [action("x pebble"), "It gleams. You pocket the silver locket.", "It is dull."]
    await ada.types("ponder that little stone")
    await ada.gets("Listen:")
    await ada.types("/retry")
    await ada.gets("Listen:")
    assert api.scripts == ["The sea has made it smooth.\nIt gleams.", "It is dull."]


async def test_a_stopped_turn_is_not_read(media_server, api, model):
    server = await media_server()
    ada = await server.join("Ada")
    await ada.types("/voice on")
    model.replies = [Answer("The wind rises. And then", stall=True)]
    ada.send("hum a shanty")
    await ada.gets("The wind rises.")
    ada.send("/stop")
    await ada.gets("Stopped")
    ada.send("x pebble")
    await ada.gets("Listen:")
    assert api.scripts == ["The sea has made it smooth."]


async def test_speech_of_a_guests_story_goes_with_them_even_if_it_is_unfinished(media_server, api, model, tmp_path):
    server = await media_server()
    guest = await server.connect()
    await guest.types("guest")
    await guest.types("/voice on")
    await guest.types("look")
    shared = await link_heard(guest, "Listen:")
    await guest.types("hum a shanty")
    await guest.gets("Listen:")
    api.answering.clear()
    model.replies = ["Nobody joins in."]
    await guest.types("hum it louder")
    await until(lambda: len(api.scripts) == 3)
    guest.send("/quit")
    await guest.last_words()
    api.answering.set()
    ada = await server.join("Ada")
    await ada.types("/voice on")
    await ada.types("look")
    assert await link_heard(ada, "Listen:") == shared
    await server.stop()
    assert [file.name for file in (tmp_path / "data/media").iterdir()] == [shared.rpartition("/")[2]]


async def test_a_fault_is_told_once_and_the_voice_comes_back(media_server, api):
    server = await media_server()
    ada = await server.join("Ada")
    await ada.types("/voice on")
    api.replies = [failure(429, "slow down", **{"Retry-After": "0"}) for _ in range(2)]
    for line in ("look", "x pebble", "x bollard"):
        await ada.types(line)
        await settled(server)
    await ada.gets("Listen:")
    assert ada.received.count(b"can't speak just now") == 1


@pytest.mark.parametrize("sentence", ["The tide turns. ", "潮水转向了。", "x"])
def test_a_long_script_ends_on_a_whole_sentence(sentence):
    script = script_of([sentence * 3000, "Never reached."])
    assert LONGEST_SCRIPT * 0.4 < len(script) <= LONGEST_SCRIPT
    assert script.endswith(sentence.strip())


@pytest.mark.real_models
async def test_piper_reads_a_room_and_only_its_own_language(media_server):
    server = await media_server(**NO_SPEECH_API, voice_piper="en_US-ljspeech-medium")
    ada = await server.join("Ada")
    await ada.types("/voice on")
    await ada.types("look")
    await settled(server)  # The voice may have to be downloaded.
    kind, content = await downloaded(await link_heard(ada, "Listen:"))
    with wave.open(io.BytesIO(content)) as sound:
        seconds = sound.getnframes() / sound.getframerate()
        samples = numpy.frombuffer(sound.readframes(sound.getnframes()), "<i2") / 2**15
    assert kind == "audio/wav" and 5 < seconds < 15  # It is 22 words.
    assert 0.03 < samples.std() < 0.5

    await ada.types("/language zh")
    await ada.types("hum a shanty")
    await settled(server)
    await ada.types("/status")
    assert ada.received.count(b"/media/") == 1


@pytest.mark.real_models
async def test_a_broken_piper_voice_is_logged_and_play_goes_on(media_server, tmp_path, caplog):
    for name in ("mine.onnx", "mine.onnx.json"):
        (tmp_path / name).write_text("not a voice")
    server = await media_server(**NO_SPEECH_API, voice_piper=str(tmp_path / "mine.onnx"))
    ada = await server.join("Ada")
    await ada.types("/voice on")
    await ada.types("look")
    await ada.gets("can't speak just now")
    assert "No file came from the Piper voice mine" in caplog.text
    assert "Low beams" in await ada.types("north")
