"""The HTTP client of the chat API. It is slow to import, so that is done late, in a thread.

It uses aiohttp, whose parser is in C, since a reply comes in hundreds of small pieces.
"""

import asyncio
import json
import os
from collections.abc import AsyncGenerator, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cached_property

import aiohttp
import httpx2
from aiohttp.http import HttpProcessingError
from pydantic_core import to_json

from mud.agent.api.errors import error_in_stream, refusal
from mud.agent.api.event_stream import LONGEST_EVENT, EventStream
from mud.agent.api.presets import PRESETS
from mud.agent.api.proxies import proxy_for
from mud.agent.model import Fault, ModelError

CONNECT_SECONDS = 5
IDLE_SECONDS = 4  # Many servers close a connection after five, and a request sent just then would fail.
LONGEST_HEADER = 100_000
DRAIN_SECONDS = 0.1  # A connection can be used again only if its response was read to the end.
NOT_AN_HTTP_PROXY = "only HTTP proxies are supported; name one in HTTPS_PROXY, or put the API's host in NO_PROXY"


class ChatClient:
    """Sends JSON to one base URL. Every failure comes out as a ModelError."""

    def __init__(self, url: str) -> None:
        self._url = url
        self._proxy = proxy_for(url)
        # The same authorities as for pictures, speech and embeddings: the system's, or those of SSL_CERT_FILE.
        self._tls = httpx2.create_ssl_context()
        self._headers = {"accept": "application/json", "content-type": "application/json", "user-agent": "Hearthwick"}
        if url == PRESETS["openai"].url:
            self._headers |= _openai_headers()

    async def post(
        self, path: str, body: Mapping[str, object], key: str, patience: float | None
    ) -> AsyncGenerator[list[object], None]:
        """Yield a stream's events, as many at a time as have come, or the one body of a plain response.

        `patience` bounds any silence.
        """
        if self._proxy and not self._proxy.lower().startswith(("http://", "https://")):
            raise ModelError(Fault.UNREACHABLE, NOT_AN_HTTP_PROXY)
        silence = None if patience is None else max(patience, 0.001)  # To aiohttp, 0 is no limit.
        with _translating_errors():
            async with self._session.post(
                self._url + path,
                data=_encoded(body),
                headers={**self._headers, "Authorization": f"Bearer {key}"} if key else self._headers,
                timeout=aiohttp.ClientTimeout(connect=CONNECT_SECONDS, sock_read=silence),
                allow_redirects=False,  # The key is for this URL alone.
                proxy=self._proxy,
            ) as response:
                if not 200 <= response.status < 300:
                    raise await _refusal(response)
                if "event-stream" not in response.headers.get("Content-Type", ""):
                    yield [_without_error(json.loads(await _whole_body(response)))]
                    return
                stream, is_done = EventStream(), False
                while not is_done and (piece := await response.content.readany()):
                    events = []
                    try:
                        for data in stream.feed(piece):
                            if is_done := data.startswith(b"[DONE]"):
                                break
                            events.append(_without_error(json.loads(data.decode())))
                    finally:  # What came before an error has still come.
                        if events:
                            yield events
                if not response.content.is_eof():
                    with suppress(TimeoutError, aiohttp.ClientError):
                        async with asyncio.timeout(DRAIN_SECONDS):
                            await response.content.wait_eof()

    async def close(self) -> None:
        await self._session.close()

    @cached_property
    def _session(self) -> aiohttp.ClientSession:
        # Not `trust_env`, which would also send the passwords in ~/.netrc.
        return aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0, ssl=self._tls, keepalive_timeout=IDLE_SECONDS),
            cookie_jar=aiohttp.CookieJar(unsafe=True),  # A load balancer's cookie keeps us where our prompt is cached.
            max_field_size=LONGEST_HEADER,
        )


@contextmanager
def _translating_errors() -> Iterator[None]:
    try:
        yield
    except TimeoutError:
        raise ModelError(Fault.TIMED_OUT, "the server did not answer in time") from None
    except (aiohttp.ClientError, HttpProcessingError, OSError) as error:
        raise ModelError(Fault.UNREACHABLE, f"the connection failed ({_reason(error)})") from None
    except OverflowError:
        raise ModelError(Fault.BAD_REPLY, f"the response has over {LONGEST_EVENT} bytes in one piece") from None
    except (ValueError, RecursionError):
        raise ModelError(Fault.BAD_REPLY, "the response is not JSON; is the URL an API's, ending in /v1?") from None


def _reason(error: Exception) -> str:
    """Its words, less any URL, since a proxy's may hold a password."""
    if isinstance(error, aiohttp.ClientResponseError | HttpProcessingError):
        return error.message
    if isinstance(error, aiohttp.InvalidURL):
        return "the API's or the proxy's URL is not valid"
    return str(error) or "no reason"


def _encoded(body: Mapping[str, object]) -> bytes:
    try:
        return to_json(body)
    except ValueError:  # Half of a surrogate pair, which only an escape can carry.
        return json.dumps(body).encode()


def _without_error(body: object) -> object:
    if isinstance(body, dict) and body.get("error"):
        raise error_in_stream(body["error"])
    return body


async def _whole_body(response: aiohttp.ClientResponse) -> bytes:
    content = bytearray()
    while piece := await response.content.readany():
        content += piece
        if len(content) > LONGEST_EVENT:
            raise OverflowError
    return bytes(content)


async def _refusal(response: aiohttp.ClientResponse) -> ModelError:
    body: object = ""
    with suppress(aiohttp.ClientError, OverflowError, ValueError, RecursionError):  # The status alone says much.
        body = text = (await _whole_body(response)).decode(errors="replace").strip()
        body = json.loads(text)
    headers = {name.lower(): value for name, value in response.headers.items()}
    return refusal(response.status, body.get("error", body) if isinstance(body, dict) else body, headers)


def _openai_headers() -> dict[str, str]:
    """Those that OpenAI's own clients take from the environment. They go to no other server."""
    headers = {
        "openai-organization": os.environ.get("OPENAI_ORG_ID", "").strip(),
        "openai-project": os.environ.get("OPENAI_PROJECT_ID", "").strip(),
    }
    lines = (line.partition(":") for line in os.environ.get("OPENAI_CUSTOM_HEADERS", "").splitlines())
    headers |= {name.strip().lower(): value.strip() for name, _colon, value in lines}
    return {name: value for name, value in headers.items() if name and value and name != "authorization"}
