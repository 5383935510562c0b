"""Serves the portraits that a world's author supplied. They need no picture service, and cost nothing."""

import asyncio
import hashlib
import logging
from dataclasses import dataclass

from mud.content.portraits import PortraitError, read_portrait
from mud.engine.engine import GameEngine
from mud.media.backends.base import MediaFile
from mud.media.cache import MediaCache, key_for

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Portraits:
    """Copies portraits into the media cache, whose unguessable names keep those of unmet NPCs private."""

    engine: GameEngine
    cache: MediaCache
    links: str  # Empty if players have no way to fetch a file.

    async def link_to(self, name: str) -> str | None:
        """The link to one of the world's portraits. None if there is no name, or the file cannot be had."""
        if not (name and self.links):
            return None
        try:
            content, suffix = await asyncio.to_thread(read_portrait, self.engine.world.folder, name)
            key = key_for("", "portrait", hashlib.sha256(content).hexdigest())
            return self.links + (await self.cache.find(key) or await self.cache.store(key, MediaFile(content, suffix)))
        except (PortraitError, OSError) as error:
            log.warning("A portrait is not shown: %s", error)
            return None
