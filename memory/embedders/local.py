"""The embedder that runs sentence-transformers on this machine."""

from __future__ import annotations

import asyncio
import json
import os
import sys
import time
from array import array
from asyncio.subprocess import DEVNULL, PIPE, Process
from base64 import b64decode
from contextlib import suppress
from pathlib import Path
from typing import Any

from memory.embedders.embedder import Embedder, EmbedderError

RETRY_SECONDS = 60
_BATCH = 64
_LONGEST_ANSWER = 2**24


class LocalEmbedder(Embedder):
    """An Embedder in a worker process, which starts at the first request.

    `name` is a model on the Hugging Face hub, or a folder. By default it uses half of the cores, up to four.
    """

    def __init__(self, name: str = "intfloat/e5-small-v2", threads: int | None = None) -> None:
        super().__init__(name)
        self.state = "loading"
        self._threads = threads or min(4, (os.cpu_count() or 1) // 2) or 1
        self._worker: Process | None = None
        self._lock = asyncio.Lock()
        self._unread = 0
        self._failure = ""
        self._retry_at = 0.0

    async def encode(self, texts: list[str]) -> list[array[float]]:
        return [row for at in range(0, len(texts), _BATCH) for row in await self._ask(texts[at : at + _BATCH])]

    async def close(self) -> None:
        await super().close()
        self._failure, self._retry_at = "The embedder is closed.", float("inf")
        await self._stop()

    async def _ask(self, texts: list[str]) -> list[array[float]]:
        async with self._lock:
            if time.monotonic() < self._retry_at:
                raise EmbedderError(self._failure)
            try:
                answer = await self._exchange(texts)
            except (OSError, ValueError):
                answer = {"error": "its process stopped"}
            if "error" in answer:
                self._failure = f"The embedder {self.name} failed: {answer['error'].rstrip('.')}."
                self._retry_at = max(self._retry_at, time.monotonic() + RETRY_SECONDS)
                await self._stop()
                raise EmbedderError(self._failure)
            self.state = "ready"
            return [array("f", b64decode(row)) for row in answer["vectors"]]

    async def _exchange(self, texts: list[str]) -> dict[str, Any]:
        worker = self._worker or await self._start()
        assert worker.stdin and worker.stdout
        worker.stdin.write(json.dumps(texts).encode() + b"\n")
        # A caller that was cancelled left its answer unread, and it comes before ours.
        self._unread += 1
        answer: dict[str, Any] = {}
        while self._unread and "error" not in answer:
            answer = json.loads(await worker.stdout.readline())
            self._unread -= 1
        return answer

    async def _start(self) -> Process:
        self.state = "loading"
        command = (sys.executable, "-P", Path(__file__).with_name("worker.py"), self.name, str(self._threads))
        self._worker = await asyncio.create_subprocess_exec(
            *command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, limit=_LONGEST_ANSWER
        )
        self._unread = 0
        return self._worker

    async def _stop(self) -> None:
        self.state = "unavailable"
        worker, self._worker = self._worker, None
        if worker:
            with suppress(ProcessLookupError):
                worker.kill()
            await worker.wait()
