"""The base class of embedders."""

from __future__ import annotations

import asyncio
import re
import sys
from abc import ABC, abstractmethod
from collections import OrderedDict
from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Literal, TypeAlias

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

Vectors: TypeAlias = "NDArray[np.float32]"
State = Literal["loading", "ready", "unavailable"]

MAX_CHARACTERS = 2000
_CACHED = 2048


class EmbedderError(Exception):
    """The embedder could not be loaded or reached."""


class Embedder(ABC):
    """Turns text into vectors, with caching and normalising.

    A subclass implements `encode` and keeps `state` current.
    """

    def __init__(self, name: str) -> None:
        self.name = name
        self.state: State = "ready"
        self._cache: OrderedDict[str, Vectors] = OrderedDict()

    async def embed(self, texts: Sequence[str], as_query: bool = False) -> Vectors:
        """One row of unit length for each text."""
        if "numpy" not in sys.modules:
            await asyncio.to_thread(import_module, "numpy")
        import numpy as np

        prefix = ("query: " if as_query else "passage: ") if _wants_prefixes(self.name) else ""
        wanted = [prefix + text[:MAX_CHARACTERS] for text in texts]
        rows = {text: self._cache[text] for text in wanted if text in self._cache}
        if missing := [text for text in dict.fromkeys(wanted) if text not in rows]:
            try:
                vectors = np.asarray(await self.encode(missing), dtype=np.float32)
            except (TypeError, ValueError):
                vectors = np.empty(0, dtype=np.float32)
            if vectors.ndim != 2 or not vectors.size or len(vectors) != len(missing) or not np.isfinite(vectors).all():
                raise EmbedderError(f"{self.name} did not give one vector for each text.")
            for text, vector in zip(missing, vectors, strict=True):
                rows[text] = vector / (np.linalg.norm(vector) or 1)
        for text, row in rows.items():
            self._cache[text] = row
            self._cache.move_to_end(text)
        while len(self._cache) > _CACHED:
            self._cache.popitem(last=False)
        return np.array([rows[text] for text in wanted], dtype=np.float32)

    @abstractmethod
    async def encode(self, texts: list[str]) -> ArrayLike:
        """One row for each text, or raise EmbedderError."""

    async def close(self) -> None:
        self._cache.clear()


def _wants_prefixes(model: str) -> bool:
    """Whether the model is of the E5 family, which needs `query:` and `passage:` though its files don't say so."""
    return re.search(r"(^|[/_-])e5[_-](small|base|large)", model.lower()) is not None
