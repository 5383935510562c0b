"""The state that all of a library's memories share about its embedder."""

from __future__ import annotations

import asyncio
import logging
from dataclasses import dataclass, field

from memory.embedders.embedder import Embedder, EmbedderError

logger = logging.getLogger(__name__)


@dataclass(slots=True)
class SharedEmbedder:
    """An embedder, with a lock for background batches and a record of its timeouts and failures."""

    embedder: Embedder
    batch_lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    waited_for_loading: bool = False
    skip_until: float = 0  # A turn makes several searches, which must not each wait for a stalled embedder.
    last_failure: str = ""

    def report(self, error: EmbedderError) -> None:
        """Log the error, unless it repeats the last one."""
        if str(error) != self.last_failure:
            logger.warning("%s Memories are searched by their words meanwhile.", error)
        self.last_failure = str(error)
