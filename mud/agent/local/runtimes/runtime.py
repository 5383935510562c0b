"""What the worker needs of a library that runs a language model."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Tokens = tuple[int, ...]
Floats = NDArray[np.float32]


class Runtime(Protocol):
    """A model with a prompt cache. It is used by one thread at a time."""

    device: str  # For the admin: "CPU", or a GPU's name.

    def unread(self, prompt: Tokens) -> int:
        """How many of the prompt's tokens, the last aside, are not in the cache."""

    def read(self, prompt: Tokens, limit: int) -> None:
        """Add up to `limit` of those to the cache."""

    def pin(self, prompt: Tokens) -> None:
        """Read the prompt, and keep it cached for as long as this runtime can."""

    def logits(self, prompt: Tokens, paths: Sequence[Tokens]) -> Floats:
        """A row for each path: the scores of the token that would follow the prompt and then that path."""


def shared_length(one: Sequence[int], other: Sequence[int]) -> int:
    """How many tokens the two begin with in common."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((place for place, (first, second) in pairs if first != second), min(len(one), len(other)))
