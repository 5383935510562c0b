"""Brings one kind of file to players. Each has one wish at a time, and a newer one takes its place."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass

from mud.agent.model import Fault, Payer
from mud.media.generator import Studio
from mud.narrator.services import Audience
from mud.text import Text

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Wish:
    words: str
    payer: Payer
    line_for: Callable[[str], Text]  # Of the file's link.
    is_current: Callable[[], bool]
    owner: str = ""  # A character, if the file is for them alone.


class Delivery:
    def __init__(self, studio: Studio, links: str, explain: Callable[[Fault], Text]) -> None:
        self.studio = studio
        self._links = links
        self._explain = explain
        self._waiting: dict[str, asyncio.Task[None]] = {}
        self._told: dict[str, Fault] = {}

    def wish(self, player: Audience, wish: Wish) -> None:
        self._cancel(player.character)
        self._waiting[player.character] = asyncio.create_task(self._grant(player, wish))

    def forget(self, character: str) -> None:
        """Drop their wish, and which fault they have been told of."""
        self._cancel(character)
        self._told.pop(character, None)

    async def settled(self) -> None:
        await asyncio.gather(*self._waiting.values(), return_exceptions=True)

    async def close(self) -> None:
        for task in self._waiting.values():
            task.cancel()
        await self.settled()
        await self.studio.close()

    def _cancel(self, character: str) -> None:
        if task := self._waiting.pop(character, None):
            task.cancel()

    async def _grant(self, player: Audience, wish: Wish) -> None:
        character = player.character
        try:
            result = await self.studio.get(wish.words, wish.payer, wish.owner)
        except Exception:
            log.exception("A picture or speech for %s failed", character)
            result = Fault.BAD_REPLY
        if not wish.is_current():
            return
        if not isinstance(result, Fault):
            player.tell(wish.line_for(self._links + result))
            self._told.pop(character, None)
        elif self._told.get(character) is not result:  # Once, and not after every line.
            self._told[character] = result
            player.tell(self._explain(result).styled("notice"))
