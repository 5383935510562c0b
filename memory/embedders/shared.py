"""One embedder among many owners."""

from __future__ import annotations

import asyncio
import logging
from dataclasses import dataclass, field

from memory.embedders.embedder import Embedder, EmbedderError

logger = logging.getLogger(__name__)


@dataclass(slots=True)
class SharedEmbedder:
    embedder: Embedder
    one_batch: asyncio.Lock = field(default_factory=asyncio.Lock)
    waited_for_loading: bool = False
    left_alone_until: float = 0  # A turn makes several searches, which must not each wait for a stalled embedder.
    last_failure: str = ""

    def report(self, error: EmbedderError) -> None:
        if str(error) != self.last_failure:
            logger.warning("%s Memories are searched by their words meanwhile.", error)
        self.last_failure = str(error)
