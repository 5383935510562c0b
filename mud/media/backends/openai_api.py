"""Backends for OpenAI's image and speech APIs, and for compatible servers."""

from __future__ import annotations

import asyncio
import json
from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from pydantic import Base64Bytes, BaseModel, Field, ValidationError

from mud.agent.api.config import Target
from mud.agent.api.redaction import redact_error
from mud.agent.model import Fault, ModelError
from mud.media.backends.base import PICTURES, SOUNDS, MediaFile, detect_format
from mud.media.settings import LARGEST_FILE

if TYPE_CHECKING:
    from mud.media.backends.http_client import HttpClient

LARGEST_ENCODED = LARGEST_FILE * 4 // 3


class _Image(BaseModel):
    b64_json: Base64Bytes | None = None
    url: str | None = None


class _Images(BaseModel):
    data: list[_Image] = Field(min_length=1)


def _connect(target: Target, key_faults: dict[str, Fault]) -> HttpClient:
    from mud.media.backends.http_client import HttpClient

    return HttpClient(target, key_faults)


class _Api(ABC):
    """What the two APIs share: a client created on first use, a timeout, and errors with keys redacted."""

    slots = 4
    seconds: float

    def __init__(self, target: Target, tokens: int) -> None:
        self.name = f"{target.model} at {target.url}"
        self.fingerprint = json.dumps([self.name, target.extra_body], sort_keys=True)
        self._target = target
        self._tokens = tokens
        self._key_faults: dict[str, Fault] = {}
        self._connecting: asyncio.Task[HttpClient] | None = None

    def routes(self) -> dict[str, Fault | None]:
        keys = enumerate(self._target.keys, 1)
        return {f"{self.name} (key {place})": self._key_faults.get(key) for place, key in keys} or {self.name: None}

    async def make(self, words: str) -> MediaFile:
        if self._connecting is None:
            self._connecting = asyncio.create_task(asyncio.to_thread(_connect, self._target, self._key_faults))
        client = await asyncio.shield(self._connecting)
        try:
            async with asyncio.timeout(self.seconds):
                return await self._request(client, words)
        except TimeoutError:
            raise ModelError(Fault.TIMED_OUT, f"no answer in {self.seconds} s") from None
        except ModelError as error:
            raise redact_error(error, self._target.keys) from None

    async def close(self) -> None:
        if self._connecting:
            await (await self._connecting).close()

    @abstractmethod
    async def _request(self, client: HttpClient, words: str) -> MediaFile: ...


class ImagesApi(_Api):
    """Generates pictures with POST /images/generations."""

    seconds = 180

    def price(self, words: str) -> int:
        return self._tokens

    async def _request(self, client: HttpClient, words: str) -> MediaFile:
        # No response_format: OpenAI's models always answer in base64, and don't support the field.
        body = {**self._target.extra_body, "model": self._target.model, "prompt": words, "n": 1}
        answer = await client.post("/images/generations", body, LARGEST_ENCODED)
        try:
            image = (await asyncio.to_thread(_Images.model_validate_json, answer)).data[0]
        except ValidationError:
            raise ModelError(Fault.BAD_REPLY, "the response holds no picture; does the URL end in /v1?") from None
        is_linked = image.url and not image.b64_json
        content = await client.fetch(image.url or "", LARGEST_FILE) if is_linked else image.b64_json
        return detect_format(content or b"", PICTURES)


class SpeechApi(_Api):
    """Generates speech with POST /audio/speech."""

    seconds = 60

    def price(self, words: str) -> int:
        return self._tokens * len(words)

    async def _request(self, client: HttpClient, words: str) -> MediaFile:
        body = {"response_format": "mp3", **self._target.extra_body, "model": self._target.model, "input": words}
        return detect_format(await client.post("/audio/speech", body, LARGEST_FILE), SOUNDS)
