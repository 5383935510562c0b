import asyncio
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest

from memory import ApiEmbedder, EmbedderError, LocalEmbedder
from memory.embedders import local
from tests.support.memory_fakes import ThesaurusEmbedder

STAND_IN = """
import os, time, numpy
class SentenceTransformer:
    def __init__(self, name, **options):
        print("chatter on stdout")
        if name == "missing":
            raise OSError("no such model\\nand a long story")
    def encode(self, texts, **options):
        time.sleep(0.2 * ("slow" in texts))
        if "crash" in texts:
            os._exit(1)
        return numpy.array([[len(text), 0] if len(text) % 2 else [0, len(text)] for text in texts])
"""
TORCH_STAND_IN = """
from contextlib import nullcontext
cpu = bfloat16 = None
def set_num_threads(count): pass
def autocast(device, **options): return nullcontext()
"""


@pytest.fixture
async def local_embedder(tmp_path, monkeypatch):
    """The real worker process, with a stand-in for the slow imports."""
    (tmp_path / "sentence_transformers.py").write_text(STAND_IN)
    (tmp_path / "torch.py").write_text(TORCH_STAND_IN)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    embedder = LocalEmbedder("stand-in")
    yield embedder
    await embedder.close()


@pytest.fixture
def api():
    class Endpoint(BaseHTTPRequestHandler):
        def do_POST(self):
            server.keys.append(self.headers["Authorization"])
            texts = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["input"]
            rows = [{"index": index, "embedding": [3, 4 * index]} for index in range(len(texts))]
            status, kind, body = server.reply or (200, "application/json", json.dumps({"data": rows[::-1]}))
            self.send_response(status)
            self.send_header("Content-Type", kind)
            self.end_headers()
            self.wfile.write(body.encode())

    with HTTPServer(("127.0.0.1", 0), Endpoint) as server:
        server.keys, server.reply, server.url = [], None, f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


async def test_texts_are_encoded_once_and_with_the_prefixes_that_e5_needs():
    embedder = ThesaurusEmbedder("intfloat/e5-small-v2")
    await embedder.embed(["lamp", "lamp"])
    await embedder.embed(["lamp"], as_query=True)
    assert (await embedder.embed(["lamp", "rope"])).shape == (2, 256)
    assert embedder.seen == ["passage: lamp", "query: lamp", "passage: rope"]


async def test_a_cancelled_callers_answer_is_not_given_to_the_next(local_embedder):
    assert local_embedder.state == "loading"
    await local_embedder.embed(["warm"])
    assert local_embedder.state == "ready"
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(local_embedder.embed(["slow"]), 0.02)
    assert (await local_embedder.embed(["odd"])).tolist() == [[1, 0]]


async def test_a_worker_that_dies_is_started_again(local_embedder, monkeypatch):
    monkeypatch.setattr(local, "RETRY_SECONDS", 0)
    with pytest.raises(EmbedderError, match="process stopped"):
        await local_embedder.embed(["crash"])
    assert local_embedder.state == "unavailable"
    assert (await local_embedder.embed(["odd"])).tolist() == [[1, 0]]


async def test_a_model_that_cannot_load_says_why(local_embedder):
    local_embedder.name = "missing"
    with pytest.raises(EmbedderError, match=r"missing failed: no such model\.$"):
        await local_embedder.embed(["lamp"])


async def test_the_api_gives_unit_rows_in_order_and_gets_no_key_meant_for_another(api, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-not-for-you")
    embedder = ApiEmbedder("small", api.url)
    np.testing.assert_allclose(await embedder.embed(["a", "b"]), [[1, 0], [0.6, 0.8]])
    assert api.keys == ["Bearer none"]
    await embedder.close()


@pytest.mark.parametrize(
    "rows",
    [
        '{"index": 1, "embedding": [0, 2]}, {"embedding": [3, 0]}',
        '{"embedding": [3, 0]}, {"embedding": [0, 2]}',
    ],
)
async def test_a_row_needs_no_index(api, rows):
    api.reply = 200, "application/json", f'{{"data": [{rows}]}}'
    embedder = ApiEmbedder("small", api.url)
    assert (await embedder.embed(["a", "b"])).tolist() == [[1, 0], [0, 1]]
    await embedder.close()


@pytest.mark.parametrize(
    "reply",
    [
        (401, "application/json", '{"error": {"message": "bad key sk-secret"}}'),
        (200, "text/html", "<html>Log in</html>"),
        (200, "application/json", '{"data": []}'),
        (200, "application/json", '{"data": [{"index": 0, "embedding": []}]}'),
    ],
)
async def test_a_bad_api_reply_is_one_error_without_the_key(api, reply):
    api.reply = reply
    embedder = ApiEmbedder("small", api.url, "sk-secret")
    with pytest.raises(EmbedderError) as failure:
        await embedder.embed(["a"])
    assert "sk-secret" not in str(failure.value)
    await embedder.close()
