"""The embedder for servers that offer OpenAI's embeddings API."""

from __future__ import annotations

import asyncio
from importlib import import_module
from typing import TYPE_CHECKING

from memory.embedders.embedder import Embedder, EmbedderError

if TYPE_CHECKING:
    from openai import AsyncOpenAI

_SECONDS = 30
_BATCH = 100  # Gemini takes no more in one request.


class ApiEmbedder(Embedder):
    """An Embedder that calls an API. `url` is its base, such as `http://127.0.0.1:11434/v1`."""

    def __init__(self, name: str, url: str, key: str = "") -> None:
        super().__init__(name)
        self._url = url
        self._key = key
        self._client: AsyncOpenAI | None = None
        self._connecting = asyncio.Lock()

    async def encode(self, texts: list[str]) -> list[list[float]]:
        async with self._connecting:
            client = self._client = self._client or await asyncio.to_thread(self._connect)
        try:
            vectors = []
            for start in range(0, len(texts), _BATCH):
                batch = texts[start : start + _BATCH]
                answer = await client.embeddings.create(model=self.name, input=batch, encoding_format="float")
                # Gemini leaves out an index of 0. Rows with no index at all keep their order.
                vectors += [row.embedding for row in sorted(answer.data, key=lambda row: row.index or 0)]
        except (import_module("openai").OpenAIError, AttributeError, TypeError, ValueError) as error:
            self.state = "unavailable"
            # Not the server's own words: they may quote the key.
            reason = getattr(error, "status_code", None) or type(error).__name__
            raise EmbedderError(f"The embeddings API gave no vectors for {self.name} ({reason}).") from None
        self.state = "ready"
        return vectors

    async def close(self) -> None:
        await super().close()
        if self._client:
            await self._client.close()

    def _connect(self) -> AsyncOpenAI:
        """Create the client. This is slow: the SDK takes a second to import, and imports each resource on first use."""
        from openai import AsyncOpenAI

        # Without a key the SDK would send OPENAI_API_KEY, to a server that it was not meant for.
        client = AsyncOpenAI(base_url=self._url, api_key=self._key or "none", timeout=_SECONDS, max_retries=0)
        assert client.embeddings
        return client
