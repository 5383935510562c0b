"""The server's end of the pipe to a child process."""

import asyncio
import json
import os
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from tempfile import TemporaryFile
from typing import IO, Any

from mud.agent.local.child import CannotStartError

LONGEST_MESSAGE = 1 << 22  # Bytes.
CHILD_DEFAULTS = {
    "HF_HUB_DISABLE_PROGRESS_BARS": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    # Threads that spin while they wait take a core from the game, and crawl when they have to share one.
    "OMP_WAIT_POLICY": "passive",
}


class Child:
    def __init__(self, process: asyncio.subprocess.Process, stderr: IO[bytes]) -> None:
        assert process.stdin and process.stdout
        self._process = process
        self._requests = process.stdin
        self._answers = process.stdout
        self._stderr = stderr

    def send(self, **message: object) -> None:
        if not self._requests.is_closing():
            self._requests.write(json.dumps(message).encode() + b"\n")

    async def messages(self) -> AsyncIterator[dict[str, Any]]:
        """What the child says until it ends. Raises CannotStartError if it fails or dies."""
        while (line := await self._answers.readline()).endswith(b"\n"):
            message = json.loads(line)
            if "failed" in message:
                raise CannotStartError(message["failed"], message["passing"])
            yield message
        code = await self._process.wait()
        if code < 0:
            raise CannotStartError(f"its process was ended by signal {-code}, perhaps for want of memory", passing=True)
        if code > 0:
            self._stderr.seek(0)
            last_words = self._stderr.read().decode(errors="replace").strip().rpartition("\n")[2]
            raise CannotStartError(f"its process failed ({last_words[:300]})", passing=True)


@asynccontextmanager
async def child_process(module: str, *arguments: str) -> AsyncIterator[Child]:
    with TemporaryFile() as stderr:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", module, *arguments),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=stderr,
            limit=LONGEST_MESSAGE,
            env={**CHILD_DEFAULTS, **os.environ},
            start_new_session=True,  # Ctrl-C is for the server, which then ends the child.
        )
        try:
            yield Child(process, stderr)
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            await process.communicate()
