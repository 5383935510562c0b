"""Pictures and speech as a session sees them. Nothing here waits, except to erase or to close."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass

from mud.engine.core.outcomes import Outcome
from mud.media.cache import Cache
from mud.media.illustrator import Illustrator
from mud.media.speaker import Speaker
from mud.narrator.services import Audience

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Media:
    cache: Cache
    illustrator: Illustrator | None
    speaker: Speaker | None

    def hear(self, character: str, outcomes: Iterable[Outcome]) -> None:
        """The engine's answer to a line."""
        if self.speaker:
            self.speaker.hear(character, outcomes)

    def end_line(self, player: Audience) -> None:
        for part in self._parts:
            part.end_line(player)

    def forget(self, character: str) -> None:
        for part in self._parts:
            part.forget(character)

    async def erase(self, character: str) -> None:
        """Delete the speech that was made of their story."""
        if self.speaker:
            self.speaker.delivery.studio.abandon(character)
        try:
            await self.cache.erase(character)
        except OSError as error:
            log.warning("A departed player's speech was not deleted: %s", error)

    async def close(self) -> None:
        for part in self._parts:
            await part.delivery.close()
        await self.cache.close()

    @property
    def _parts(self) -> list[Illustrator | Speaker]:
        return [part for part in (self.illustrator, self.speaker) if part]
