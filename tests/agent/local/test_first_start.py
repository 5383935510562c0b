"""Downloading and preparing a model, from a scripted hub. These need the `local` extra."""

import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from mud.agent.local import model as local
from mud.agent.local.child import CannotStartError
from mud.agent.local.settings import LocalSettings
from mud.agent.model import Message
from tests.support.real_models import FILES

pytestmark = pytest.mark.real_models

MODEL, READY_MADE = "HuggingFaceTB/SmolLM2-360M-Instruct", "HuggingFaceTB/SmolLM2-360M-Instruct-GGUF"


class HubHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server
        repository, _, name = self.path.removeprefix("/api/models").strip("/").partition("/resolve/main/")
        if repository not in hub.files:
            return self.answer(404, {"X-Error-Code": "RepoNotFound"})
        if not name:
            about = {"id": repository, "siblings": [{"rfilename": name} for name in hub.files[repository]]}
            return self.answer(200, {}, json.dumps(about).encode())
        body = hub.files[repository][name].read_bytes()
        if self.command == "HEAD":
            about = {"ETag": hashlib.sha256(body).hexdigest(), "Content-Length": hub.sizes.get(name, len(body))}
            return self.answer(200, {"X-Repo-Commit": "a" * 40, **about})
        start = int(self.headers.get("Range", "bytes=0-").removeprefix("bytes=").rstrip("-"))
        hub.fetched.append((name, start))
        fault, rest = hub.faults.pop(name, None), body[start:]
        sent = {None: rest, "cut": rest[:50_000_000], "damaged": rest[:-1] + b"!", "refused": b""}[fault]
        status = 403 if fault == "refused" else 206 if start else 200
        return self.answer(status, {"Content-Length": len(rest) if sent else 0}, sent)

    do_HEAD = do_GET

    def answer(self, status, headers, body=b""):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tiny_model, tmp_path, monkeypatch):
    """Offers the tiny model under a name that has a ready-made file. A fault in `faults` happens once."""
    with ThreadingHTTPServer(("127.0.0.1", 0), HubHandler) as server:
        server.files = {MODEL: {name: tiny_model / name for name in FILES}}
        server.sizes, server.faults, server.fetched = {}, {}, []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("HF_HOME", str(tmp_path / "home"))
        yield server
        server.shutdown()


@pytest.fixture
async def start(tmp_path):
    """Gives the model once it is ready or unavailable, and what the console said."""
    models = []

    async def start(name):
        console = []
        models.append(local.LocalModel(LocalSettings(local_model=name, local_cache=tmp_path / "cache"), console.append))
        models[-1].start()
        await models[-1].settled()
        if models[-1].status().state != "ready":
            await models[-1].close()
        return models[-1], "\n".join(console)

    yield start
    for model in models:
        await model.close()


async def knows_paris(model):
    question = [Message("user", "What is the capital of France?"), Message("assistant", "The capital of France is")]
    paris, soup = await model.probabilities(question, [" Paris", " soup"])
    return paris > 0.5 > soup


async def test_a_cut_download_of_the_ready_made_file_is_resumed(hub, start, tiny_gguf):
    hub.files[READY_MADE], hub.faults[tiny_gguf.name] = {tiny_gguf.name: tiny_gguf}, "cut"
    _model, console = await start(MODEL)
    assert "downloading, 30% of 145 MB" in console
    assert "the download failed" in console
    assert "tried again" in console

    model, console = await start(MODEL)
    assert "downloading the remaining 95 MB" in console
    weights = [fetch for fetch in hub.fetched if not fetch[0].endswith(".json")]
    assert weights == [(tiny_gguf.name, 0), (tiny_gguf.name, 50_000_000)]
    assert await knows_paris(model)


@pytest.mark.parametrize(("fault", "words"), [("refused", "403"), ("damaged", "arrived damaged")])
async def test_without_a_ready_made_file_the_weights_are_fetched_and_checked(hub, start, tmp_path, fault, words):
    hub.faults["model.safetensors"] = fault
    _model, console = await start(MODEL)
    assert "downloading 269 MB" in console
    assert words in console
    assert not any(part.stat().st_size for part in tmp_path.rglob("*.part"))


async def test_a_name_that_is_not_on_the_hub_says_so(hub, start):
    assert "no such model" in (await start("some/model"))[1]


async def test_a_model_too_large_for_the_disk_is_not_downloaded(hub, start):
    hub.sizes["model.safetensors"] = 10**16
    _model, console = await start(MODEL)
    assert "of disk in" in console
    assert "--local-cache" in console
    assert hub.fetched == []


async def test_a_folder_that_holds_no_model_says_so(start, tmp_path):
    assert "is not a folder with config.json" in (await start(str(tmp_path)))[1]


async def test_an_architecture_that_is_not_converted_runs_on_pytorch(start, tiny_model, tmp_path):
    (folder := tmp_path / "granite").mkdir()
    for name in FILES[1:]:
        (folder / name).symlink_to(tiny_model / name)
    # Granite with these multipliers computes just what Llama does.
    changes = {"model_type": "granite", "architectures": ["GraniteForCausalLM"], "attention_multiplier": 64**-0.5}
    (folder / "config.json").write_text(json.dumps(json.loads((tiny_model / "config.json").read_text()) | changes))
    model, console = await start(str(folder))
    assert "ready (CPU, unquantized)" in console
    assert await knows_paris(model)


def test_a_model_too_large_for_memory_is_refused():
    from mud.agent.local.resources import check_memory

    with pytest.raises(CannotStartError, match=r"of memory.*--local-model"):
        check_memory(10**15)
