"""Generates files in the background, and sends each player the link or the reason for a failure."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass

from mud.agent.model import Fault, Payer
from mud.media.generator import MediaGenerator
from mud.narrator.services import Audience
from mud.text import Text

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class MediaRequest:
    """A player's request for one picture or piece of speech."""

    words: str
    payer: Payer
    message_for: Callable[[str], Text]  # Given the file's link.
    is_current: Callable[[], bool]  # Whether the player still wants it.
    owner: str = ""  # A character, if the file is for them alone.


class Delivery:
    """Delivers one kind of media. A player has one request at a time, and a new one replaces it."""

    def __init__(self, generator: MediaGenerator, links: str, fault_message: Callable[[Fault], Text]) -> None:
        self.generator = generator
        self._links = links
        self._fault_message = fault_message
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._reported_faults: dict[str, Fault] = {}

    def request(self, player: Audience, request: MediaRequest) -> None:
        """Start on a request, cancelling the player's last."""
        self._cancel(player.character)
        self._tasks[player.character] = asyncio.create_task(self._deliver(player, request))

    def forget(self, character: str) -> None:
        """Cancel a player's request, and forget which fault they have been told of."""
        self._cancel(character)
        self._reported_faults.pop(character, None)

    async def settled(self) -> None:
        """Wait for the current requests to finish."""
        await asyncio.gather(*self._tasks.values(), return_exceptions=True)

    async def close(self) -> None:
        for task in self._tasks.values():
            task.cancel()
        await self.settled()
        await self.generator.close()

    def _cancel(self, character: str) -> None:
        if task := self._tasks.pop(character, None):
            task.cancel()

    async def _deliver(self, player: Audience, request: MediaRequest) -> None:
        character = player.character
        try:
            result = await self.generator.get(request.words, request.payer, request.owner)
        except Exception:
            log.exception("A picture or speech for %s failed", character)
            result = Fault.BAD_REPLY
        if not request.is_current():
            return
        if not isinstance(result, Fault):
            player.tell(request.message_for(self._links + result))
            self._reported_faults.pop(character, None)
        elif self._reported_faults.get(character) is not result:  # Once, and not after every line.
            self._reported_faults[character] = result
            player.tell(self._fault_message(result).styled("notice"))
