"""Has the embedded model read a player's scene into its cache while the player is still reading it."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from mud.agent.model import ModelError
from mud.character_memory.character import CharacterMemory
from mud.engine.core.view import View
from mud.narrator.services import NarratorServices

PAUSE_SECONDS = 0.2  # Somebody who is walking on does not need this room read.
MOST_AT_ONCE = 4  # The cache has room for about this many scenes, so older players give way.


class ReadAhead:
    """At most one job for each character, which their next line ends."""

    def __init__(self, services: NarratorServices, read: Callable[[View, CharacterMemory], Awaitable[None]]) -> None:
        self._services = services
        self._read = read
        self._jobs: dict[str, asyncio.Task[None]] = {}

    def start(self, character: str) -> None:
        self.cancel(character)
        if len(self._jobs) >= MOST_AT_ONCE:
            self.cancel(next(iter(self._jobs)))
        self._jobs[character] = asyncio.create_task(self._run(character))

    def cancel(self, character: str) -> None:
        if job := self._jobs.pop(character, None):
            job.cancel()

    def close(self) -> None:
        for character in list(self._jobs):
            self.cancel(character)

    async def _run(self, character: str) -> None:
        await asyncio.sleep(PAUSE_SECONDS)
        with suppress(ModelError):  # The turn itself will say what is wrong.
            await self._read(self._services.engine.view(character), self._services.memories[character])
