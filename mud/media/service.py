"""The interface between sessions and media."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass

from mud.engine.core.outcomes import Outcome
from mud.media.cache import MediaCache
from mud.media.illustrator import Illustrator
from mud.media.portraits import Portraits
from mud.media.speaker import Speaker
from mud.narrator.services import Audience

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Media:
    """Pictures and speech for the whole server. Only `erase` and `close` wait for anything."""

    cache: MediaCache
    illustrator: Illustrator | None
    speaker: Speaker | None
    portraits: Portraits

    def hear(self, character: str, outcomes: Iterable[Outcome]) -> None:
        """Collect the text to speak from the engine's answer to a command."""
        if self.speaker:
            self.speaker.hear(character, outcomes)

    def end_line(self, player: Audience) -> None:
        """Start generating whatever the command that has just ended calls for."""
        for part in self._parts:
            part.end_line(player)

    def forget(self, character: str) -> None:
        """Drop a player's pending requests when they leave."""
        for part in self._parts:
            part.forget(character)

    async def erase(self, character: str) -> None:
        """Delete the speech generated from a character's narration."""
        if self.speaker:
            self.speaker.delivery.generator.discard_jobs_of(character)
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
