"""Generates files in the background, and sends each player the link or the reason for a failure."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from mud.agent.model import Fault, Payer
from mud.media.generator import MediaGenerator
from mud.narrator.services import Audience
from mud.text import Text

MOST_PROMISED = 4

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class MediaRequest:
    """A player's request for one picture or piece of speech."""

    words: str
    payer: Payer
    message_for: Callable[[str], Text]  # Given the file's link.
    is_current: Callable[[], bool]  # Whether the player still wants it.
    owner: str = ""  # A character, if the file is for them alone.
    is_promised: bool = False  # They were told that it is on its way, so no later request replaces it.
    supplied: Callable[[], Awaitable[str | None]] | None = None  # The link to a file that makes generating needless.


class Delivery:
    """Delivers one kind of media. A player's new request replaces their last, unless that one was promised."""

    def __init__(self, generator: MediaGenerator, links: str, fault_message: Callable[[Fault], Text]) -> None:
        self.generator = generator
        self._links = links
        self._fault_message = fault_message
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._promised: dict[str, dict[str, asyncio.Task[None]]] = {}  # By character, and then by words.
        self._reported_faults: dict[str, Fault] = {}

    def request(self, player: Audience, request: MediaRequest) -> None:
        """Start on a request, unless the same file is already promised."""
        character = player.character
        self.cancel_unpromised(character)
        promised = self._promised_to(character)
        if request.words in promised:
            return
        task = asyncio.create_task(self._deliver(player, request))
        if request.is_promised:
            self._promised[character] = promised | {request.words: task}
        else:
            self._tasks[character] = task

    def can_promise(self, character: str) -> bool:
        return len(self._promised_to(character)) < MOST_PROMISED

    def cancel_unpromised(self, character: str) -> None:
        if task := self._tasks.pop(character, None):
            task.cancel()

    def forget(self, character: str) -> None:
        """Cancel all of a player's requests, and forget which fault they have been told of."""
        self.cancel_unpromised(character)
        for task in self._promised.pop(character, {}).values():
            task.cancel()
        self._reported_faults.pop(character, None)

    async def settled(self) -> None:
        """Wait for the current requests to finish."""
        await asyncio.gather(*self._all_tasks(), return_exceptions=True)

    async def close(self) -> None:
        for task in self._all_tasks():
            task.cancel()
        await self.settled()
        await self.generator.close()

    def _promised_to(self, character: str) -> dict[str, asyncio.Task[None]]:
        return {words: task for words, task in self._promised.get(character, {}).items() if not task.done()}

    def _all_tasks(self) -> list[asyncio.Task[None]]:
        return [*self._tasks.values(), *(task for tasks in self._promised.values() for task in tasks.values())]

    async def _deliver(self, player: Audience, request: MediaRequest) -> None:
        character = player.character
        if request.supplied and (link := await request.supplied()):
            if request.is_current():
                player.tell(request.message_for(link))
            return
        try:
            result = await self.generator.get(request.words, request.payer, request.owner)
        except Exception:
            log.exception("A picture or speech for %s failed", character)
            result = Fault.BAD_REPLY
        if not (request.is_promised or request.is_current()):
            return
        if not isinstance(result, Fault):
            player.tell(request.message_for(self._links + result))
            self._reported_faults.pop(character, None)
        elif request.is_promised or self._reported_faults.get(character) is not result:  # Not after every line.
            self._reported_faults[character] = result
            player.tell(self._fault_message(result).styled("notice"))
