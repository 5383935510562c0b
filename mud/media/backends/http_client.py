"""The HTTP client of the media APIs. It is imported late and on a thread, because httpx is slow to import."""

import json
from collections.abc import Mapping
from contextlib import suppress

import httpx2

from mud.agent.api.config import Target
from mud.agent.api.errors import is_the_keys_fault, refusal
from mud.agent.model import Fault, ModelError

CONNECT_SECONDS = 5
LONGEST_ERROR = 100_000


class HttpClient:
    """Sends requests to one API and limits the size of responses. Every failure is raised as `ModelError`."""

    def __init__(self, target: Target, key_faults: dict[str, Fault]) -> None:
        """`key_faults` is kept up to date with the keys whose last request was refused."""
        self._target = target
        self._key_faults = key_faults
        self._keys = list(target.keys) or [""]  # A key that fails goes last.
        self._client = httpx2.AsyncClient(
            follow_redirects=False,
            timeout=httpx2.Timeout(None, connect=CONNECT_SECONDS),
            # A compressed body could unpack to far more than the limit before it was counted.
            headers={"Accept-Encoding": "identity"},
        )

    async def post(self, path: str, body: Mapping[str, object], most_bytes: int) -> bytes:
        """Post with each key in turn, for as long as it is the key that is refused."""
        errors = []
        for key in tuple(self._keys):
            headers = {"Authorization": f"Bearer {key}"} if key else {}
            request = self._client.build_request("POST", self._target.url + path, json=body, headers=headers)
            try:
                content = await self._send(request, most_bytes)
            except ModelError as error:
                if not is_the_keys_fault(error):
                    raise
                self._keys.remove(key)
                self._keys.append(key)
                self._key_faults[key] = error.fault
                errors.append(error)
            else:
                self._key_faults.pop(key, None)
                return content
        raise min(errors, key=lambda error: error.retry_after or 0)

    async def fetch(self, link: str, most_bytes: int) -> bytes:
        """Follow a link that the API gave, with no key, and only to the API's own origin."""
        own = httpx2.URL(self._target.url)
        with suppress(httpx2.InvalidURL, ValueError):
            url = own.join(link)
            if (url.scheme, url.host, url.port) == (own.scheme, own.host, own.port):
                return await self._send(self._client.build_request("GET", url), most_bytes)
        remedy = 'put {"response_format": "b64_json"} in --image-extra-body'
        raise ModelError(Fault.BAD_REPLY, f"it linked to another origin, which is not followed; {remedy}")

    async def close(self) -> None:
        await self._client.aclose()

    async def _send(self, request: httpx2.Request, most_bytes: int) -> bytes:
        try:
            response = await self._client.send(request, stream=True)
            try:
                content = await _read(response, most_bytes if response.is_success else LONGEST_ERROR)
            finally:
                await response.aclose()
        except httpx2.HTTPError as error:
            raise ModelError(Fault.UNREACHABLE, f"the connection failed ({error or type(error).__name__})") from None
        if not response.is_success:
            raise refusal(response.status_code, _error_in(content), response.headers)
        if len(content) > most_bytes:
            raise ModelError(Fault.BAD_REPLY, f"the response is over {most_bytes} bytes")
        return content


async def _read(response: httpx2.Response, most_bytes: int) -> bytes:
    content = bytearray()
    async for piece in response.aiter_raw():
        content += piece
        if len(content) > most_bytes:
            break
    return bytes(content)


def _error_in(content: bytes) -> object:
    try:
        body = json.loads(content)
    except (ValueError, RecursionError):
        return content.decode(errors="replace")
    return body.get("error", body) if isinstance(body, dict) else body
