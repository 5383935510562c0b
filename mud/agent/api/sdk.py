"""The only module that imports the openai SDK. That takes over a second, so it is imported late, in a thread."""

from collections.abc import AsyncGenerator, Mapping
from contextlib import aclosing

import httpx2
import openai

from mud.agent.api.errors import error_in_stream, refusal
from mud.agent.api.presets import PRESETS
from mud.agent.model import Fault, ModelError

CONNECT_SECONDS = 5


class SdkClient:
    """Sends JSON to one base URL. Every failure comes out as a ModelError."""

    def __init__(self, url: str) -> None:
        self._client = openai.AsyncOpenAI(
            base_url=url,
            api_key="unused",  # Each request names its own.
            max_retries=0,
            http_client=openai.DefaultAsyncHttpxClient(follow_redirects=False),
        )
        # The SDK adds OPENAI_ORG_ID, OPENAI_CUSTOM_HEADERS and the like from the environment. Those are for OpenAI.
        wanted = ("accept", "content-type", "user-agent", "authorization")
        ambient = [name for name in self._client.default_headers if name.lower() not in wanted]
        self._headers = {} if url == PRESETS["openai"].url else dict.fromkeys(ambient, openai.omit)

    async def post(
        self, path: str, body: Mapping[str, object], key: str, patience: float | None
    ) -> AsyncGenerator[object, None]:
        """Yield each event of a stream, or the one body of a plain response. `patience` bounds any silence."""
        try:
            async with aclosing(self._post(path, body, key, patience)) as events:
                async for event in events:
                    yield event
        except openai.APIStatusError as error:
            raise refusal(error.status_code, error.body, error.response.headers) from None
        except openai.APITimeoutError:
            raise ModelError(Fault.TIMED_OUT, "the server did not answer in time") from None
        except openai.APIConnectionError as error:
            raise ModelError(Fault.UNREACHABLE, f"the connection failed ({error.__cause__ or 'no reason'})") from None
        except openai.APIError as error:
            raise error_in_stream(error.body) from None
        except (ValueError, RecursionError):
            raise ModelError(Fault.BAD_REPLY, "the response is not JSON; is the URL an API's, ending in /v1?") from None

    async def _post(
        self, path: str, body: Mapping[str, object], key: str, patience: float | None
    ) -> AsyncGenerator[object, None]:
        stream = await self._client.post(
            path,
            body=body,
            cast_to=object,
            stream=True,
            stream_cls=openai.AsyncStream[object],
            options={
                "headers": {**self._headers, "Authorization": f"Bearer {key}" if key else openai.omit},
                "timeout": openai.Timeout(patience, connect=CONNECT_SECONDS),
            },
        )
        async with stream:
            if "event-stream" in stream.response.headers.get("content-type", ""):
                async for event in stream:
                    yield event
            else:
                yield await _whole_body(stream)

    async def close(self) -> None:
        await self._client.close()


async def _whole_body(stream: openai.AsyncStream[object]) -> object:
    try:
        await stream.response.aread()
    except httpx2.RequestError as error:
        raise openai.APIConnectionError(request=stream.response.request) from error
    body = stream.response.json()
    if isinstance(body, dict) and body.get("error"):
        raise openai.APIError("", stream.response.request, body=body["error"])
    return body
