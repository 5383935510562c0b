import asyncio

import pytest

from mud.agent.completion import complete
from mud.agent.local import model as local
from mud.agent.local.process import child_process
from mud.agent.local.settings import DEFAULT_MODEL, LocalSettings, converted_folder, model_for
from mud.agent.model import Fault, Message, ModelError, Request


def saying(words):
    return (Message("user", words),)


@pytest.fixture
async def model(tmp_path, monkeypatch, request):
    settings = LocalSettings(local_model=DEFAULT_MODEL, local_cache=tmp_path)
    converted_folder(settings).mkdir()
    monkeypatch.setenv("PYTHONPATH", str(request.path.parent))
    monkeypatch.setattr(local, "is_installed", lambda: True)
    monkeypatch.setattr(local, "child_process", lambda *_: child_process("echo_worker"))
    monkeypatch.setattr(local, "RETRY_SECONDS", (0,))
    news = asyncio.Queue()
    model = local.LocalModel(settings, news.put_nowait)
    model.news = news
    yield model
    await model.close()


async def fault_of(model, words):
    with pytest.raises(ModelError) as raised:
        await complete(model, Request(saying(words)))
    return raised.value.fault


async def test_it_says_that_it_is_loading_and_then_answers(model):
    model.start()
    assert await fault_of(model, "hello") is Fault.LOADING
    await model.settled()
    reply = await complete(model, Request(saying("one two three"), max_tokens=2))
    assert (reply.text.strip(), reply.cut_off, model.context_tokens) == ("one two", True, 512)


async def test_a_refused_request_leaves_the_worker_running(model):
    model.start()
    await model.settled()
    assert await fault_of(model, "overflow") is Fault.CONTEXT_TOO_LONG
    assert (await complete(model, Request(saying("hello")))).text.strip() == "hello"


async def test_a_worker_that_dies_is_replaced_and_reads_the_standing_prompts_again(model):
    model.keep_cached([Message("system", "rules")])
    model.start()
    await model.settled()
    assert await fault_of(model, "die") is Fault.UNREACHABLE
    news = [await asyncio.wait_for(model.news.get(), 20) for _ in range(3)]
    assert "It will be tried again" in news[1]
    assert news[2].endswith("ready (CPU).")
    assert await model.probabilities(saying("which"), ["rules", "other"]) == [1, 0]


async def test_missing_libraries_are_named(model, monkeypatch):
    monkeypatch.setattr(local, "is_installed", lambda: False)
    model.start()
    await model.settled()
    assert model.status().state == "unavailable"
    assert "[local]" in model.news.get_nowait()


def test_a_folder_whose_weights_change_is_converted_again(tmp_path):
    settings = LocalSettings(local_model=str(tmp_path), local_cache=tmp_path / "cache")
    before = converted_folder(settings)
    (tmp_path / "model.safetensors").write_bytes(b"new")
    assert converted_folder(settings) != before


@pytest.mark.parametrize(("gigabytes", "name"), [(2, "360M"), (4, "360M"), (7.5, "SmolLM3-3B"), (64, "SmolLM3-3B")])
def test_the_model_suits_the_machines_memory(gigabytes, name):
    assert name in model_for(gigabytes * 1e9)


async def test_a_small_machine_is_told_that_it_gets_a_smaller_model(tmp_path, monkeypatch):
    monkeypatch.setattr(local, "model_source", lambda _settings: model_for(2e9))
    console = []
    model = local.LocalModel(LocalSettings(local_cache=tmp_path), console.append)
    model.start()
    await model.close()
    assert "360M" in console[0]
    assert f"too little memory for {DEFAULT_MODEL}" in console[0]
