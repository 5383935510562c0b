import asyncio
import json
import ssl
from contextlib import aclosing
from dataclasses import replace

import httpx2
import pytest
from aiohttp import web

from mud.agent.api.client import ChatClient
from mud.agent.api.event_stream import LONGEST_EVENT, EventStream
from mud.agent.api.presets import PRESETS
from mud.agent.api.proxies import proxy_for
from mud.agent.model import Fault, ModelError
from scripts.dev.server import free_port
from tests.support.certificates import make_certificate
from tests.support.scripted_model import Raw

STREAM = '\ufeffdata: {"a":\ndata: "灯"}\n\n: keep alive\n\nevent: ping\n\nid: 7\ndata:2\n\ndata: half'


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("size", [1, 2, 7, 1000])
def test_events_are_the_same_however_they_are_split(ending, size):
    sent, stream = STREAM.replace("\n", ending).encode(), EventStream()
    events = [data for at in range(0, len(sent), size) for data in stream.feed(sent[at : at + size])]
    assert list(map(json.loads, events)) == [{"a": "灯"}, 2]


@pytest.mark.parametrize("content_type", ["text/event-stream", "application/json"])
async def test_a_response_without_end_is_given_up(model, agent, content_type):
    model.script = Raw(200, "data: " + "x" * LONGEST_EVENT, content_type)
    error = (await agent.turn()).error
    assert (error.fault, "in one piece" in error.detail) == (Fault.BAD_REPLY, True)


async def test_a_reply_in_slow_chunks_is_whole(model, agent):
    model.seconds_between_chunks = 0.001
    assert (await agent.turn()).prose == model.PROSE


@pytest.fixture(autouse=True)
def no_proxies(monkeypatch):
    for name in ("http_proxy", "https_proxy", "all_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)


@pytest.fixture
async def api():
    """Starts a server that keeps connections open, and returns its port and the requests that it gets."""
    requests = []

    async def answer(request):
        requests.append((request.transport, request.raw_path, request.headers, await request.json()))
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream", "X-Policy": "x" * 20_000})
        response.set_cookie("backend", "7")
        response.enable_compression()
        await response.prepare(request)
        await response.write_eof(b"data: 1\n\ndata: [DONE]\n\n")
        return response

    runner = web.ServerRunner(web.Server(answer))
    await runner.setup()

    async def start(tls=None):
        port = free_port()
        await web.TCPSite(runner, "127.0.0.1", port, ssl_context=tls).start()
        return port, requests

    yield start
    await runner.cleanup()


async def post(url, times=1, text="hello", patience=None):
    client, events = ChatClient(url), []
    try:
        for _ in range(times):
            async with aclosing(client.post("/chat", {"text": text}, "", patience)) as batches:
                events += [event async for batch in batches for event in batch]
    finally:
        await client.close()
    return events


async def test_one_connection_serves_many_requests(api):
    port, requests = await api()
    assert await post(f"http://127.0.0.1:{port}", times=3) == [1, 1, 1]
    assert len({transport for transport, *_rest in requests}) == 1
    assert [headers.get("Cookie") for *_rest, headers, _body in requests] == [None, "backend=7", "backend=7"]


@pytest.mark.parametrize("text", ["灯 and é", "half \ud83d"])
async def test_any_text_is_sent_as_it_is(api, text):
    port, requests = await api()
    await post(f"http://127.0.0.1:{port}", text=text)
    assert requests[0][3] == {"text": text}


async def test_the_environments_proxy_is_used_unless_the_host_is_exempt(api, monkeypatch):
    (port, requests), (proxy, _same) = await api(), await api()
    monkeypatch.setenv("HTTP_PROXY", f"127.0.0.1:{proxy}")
    await post(f"http://127.0.0.1:{port}")
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    await post(f"http://127.0.0.1:{port}")
    assert [path for _transport, path, *_rest in requests] == [f"http://127.0.0.1:{port}/chat", "/chat"]


async def test_a_password_in_netrc_is_not_sent(api, monkeypatch, tmp_path):
    port, requests = await api()
    (tmp_path / "netrc").write_text("machine 127.0.0.1 login ada password private\n")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    await post(f"http://127.0.0.1:{port}")
    assert "Authorization" not in requests[0][2]


async def test_a_certificate_is_checked_against_the_trusted_authorities(api, monkeypatch, tmp_path):
    files, tls = make_certificate(tmp_path, "api"), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(files["tls_cert"], files["tls_key"])
    port, requests = await api(tls)
    with pytest.raises(ModelError, match="certificate"):
        await post(f"https://127.0.0.1:{port}")
    assert requests == []
    monkeypatch.setenv("SSL_CERT_FILE", str(files["tls_cert"]))
    assert await post(f"https://127.0.0.1:{port}") == [1]


NO_PROXY = (
    *("", "*", "a.test, *", "a.test", "A.Test", ".a.test", "*.a.test", "pi.a.test", "a.test:8080", "b.test,,a.test "),
    *("http://a.test", "https://a.test", "all://*a.test", "https://", "localhost", "a.test:http", "[", "."),
    *("10.1.2.3", "10.1.2.3:8080", "10.0.0.0/8", "10.9.0.0/16", "::1", "[::1]", "[::1]:8080", "fd00::/8"),
)
HOSTS = ("a.test", "api.a.test", "ba.test", "localhost", "10.1.2.3", "[::1]", "[fd00::2]")


@pytest.mark.parametrize("exempt", NO_PROXY)
def test_no_proxy_means_what_it_does_for_the_other_apis(monkeypatch, exempt):
    monkeypatch.setenv("ALL_PROXY", "http://127.0.0.1:9")
    monkeypatch.setenv("NO_PROXY", exempt)
    urls = [f"{scheme}://{host}{port}/v1" for scheme in ("http", "https") for host in HOSTS for port in ("", ":8080")]
    with httpx2.Client(verify=False) as other:  # It only chooses a way. Nothing is sent.
        direct = [url for url in urls if other._transport_for_url(httpx2.URL(url)) is other._transport]
    assert [url for url in urls if proxy_for(url) is None] == direct


async def test_a_proxy_gets_its_password_and_no_error_shows_it(api, monkeypatch):
    (port, requests), (proxy, _same) = await api(), await api()
    monkeypatch.setenv("HTTP_PROXY", f"http://ada:private@127.0.0.1:{proxy}")
    await post(f"http://127.0.0.1:{port}")
    assert requests[0][2]["Proxy-Authorization"] == "Basic YWRhOnByaXZhdGU="
    for scheme, place, said in (
        ("http", f"127.0.0.1:{free_port()}", "connection failed"),
        ("http", "127.0.0.1:port", "URL is not valid"),
        ("socks5", f"127.0.0.1:{proxy}", "only HTTP proxies"),
    ):
        monkeypatch.setenv("HTTP_PROXY", f"{scheme}://ada:private@{place}")
        with pytest.raises(ModelError, match=said) as raised:
            await post(f"http://127.0.0.1:{port}")
        assert "private" not in str(raised.value)


async def test_openai_gets_the_headers_that_its_variables_name(api, monkeypatch):
    port, requests = await api()
    monkeypatch.setitem(PRESETS, "openai", replace(PRESETS["openai"], url=f"http://127.0.0.1:{port}"))
    monkeypatch.setenv("OPENAI_ORG_ID", "guild")
    monkeypatch.setenv("OPENAI_PROJECT_ID", "inn")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Trace: a:b\r\nUSER-AGENT: mine\nAuthorization: other\nnonsense")
    await post(f"http://127.0.0.1:{port}")
    names = ("OpenAI-Organization", "OpenAI-Project", "X-Trace", "User-Agent", "Authorization")
    assert [requests[0][2].getall(name, []) for name in names] == [["guild"], ["inn"], ["a:b"], ["mine"], []]


CHUNKED = b"HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nTransfer-Encoding: chunked\r\n\r\n"


@pytest.mark.parametrize(
    ("sent", "hangs_up", "fault"),
    [
        (b"", True, Fault.UNREACHABLE),
        (b"SSH-2.0-OpenSSH\r\n\r\n", True, Fault.UNREACHABLE),
        (CHUNKED + b"9\r\ndata", True, Fault.UNREACHABLE),
        (CHUNKED + b"no size\r\n", True, Fault.UNREACHABLE),
        (b"HTTP/1.1 200 OK\r\nContent-Encoding: gzip\r\n\r\nplain", True, Fault.UNREACHABLE),
        (b"HTTP/1.1 429 Busy\r\nContent-Length: 99\r\n\r\n{", True, Fault.RATE_LIMITED),
        (b"", False, Fault.TIMED_OUT),
        (CHUNKED, False, Fault.TIMED_OUT),
    ],
)
async def test_a_broken_response_is_a_fault_of_the_model(sent, hangs_up, fault):
    async def answer(reader, writer):
        await reader.readuntil(b"}")
        writer.write(sent)
        if not hangs_up:
            await reader.read()
        writer.close()

    async with await asyncio.start_server(answer, "127.0.0.1", port := free_port()):
        with pytest.raises(ModelError) as raised:
            await post(f"http://127.0.0.1:{port}", patience=None if hangs_up else 0)
    assert raised.value.fault is fault
