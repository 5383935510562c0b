"""What the admin reads when there can be no model. These need the `local` extra, but download nothing."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from mud.agent.local.child import CannotStartError
from mud.agent.local.model import LocalModel
from mud.agent.local.settings import LocalSettings

pytestmark = pytest.mark.real_models


class Hub(BaseHTTPRequestHandler):
    """Offers one model of `size` bytes, whose download is refused; or with no size, none."""

    size = 0

    def do_GET(self):
        weights = {"type": "file", "path": "model.safetensors", "size": self.size, "oid": "b" * 40}
        about = {"id": "some/model", "sha": "a" * 40, "siblings": [{"rfilename": "model.safetensors"}]}
        if not self.size:
            self.answer(404, {"X-Error-Code": "RepoNotFound"})
        elif self.path.startswith("/api/"):
            self.answer(200, {}, json.dumps([weights] if "/tree/" in self.path else about).encode())
        else:
            self.answer(403, {})

    def do_HEAD(self):
        self.answer(200, {"X-Repo-Commit": "a" * 40, "ETag": "b" * 40, "Content-Length": self.size})

    def answer(self, status, headers, body=b""):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


async def console_of(name, cache):
    console = []
    model = LocalModel(LocalSettings(local_model=name, local_cache=cache), console.append)
    model.start()
    await model.settled()
    assert model.status().state == "unavailable"
    await model.close()
    return "\n".join(console)


@pytest.mark.parametrize(
    ("size", "words"),
    [
        (0, ["no such model"]),
        (10**16, ["of disk in", "--local-cache"]),
        (2_000_000, ["downloading 2 MB", "the download failed", "403", "tried again"]),
    ],
)
async def test_a_model_that_cannot_be_fetched_says_why(size, words, tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), type("SizedHub", (Hub,), {"size": size})) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{hub.server_port}")
        monkeypatch.setenv("HF_HOME", str(tmp_path / "home"))
        try:
            console = await console_of("some/model", tmp_path)
        finally:
            hub.shutdown()
    assert [each for each in words if each not in console] == [], console


async def test_a_folder_that_holds_no_model_says_so(tmp_path):
    assert "is not a folder with config.json" in await console_of(str(tmp_path), tmp_path / "cache")


def test_a_model_too_large_for_memory_is_refused():
    from mud.agent.local.resources import check_memory

    with pytest.raises(CannotStartError, match=r"of memory.*--local-model"):
        check_memory(10**15)
