"""The attention keys and values of prompts that have been read, so that no prompt's beginning is read twice."""

from collections import OrderedDict
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from mud.agent.local.runtimes.runtime import Floats, Tokens, shared_length

BLOCK_TOKENS = 8
SPARE_SLOTS = 96  # After the prompt, for its answer. Growing the working array copies it.
MOST_TOKENS = 5120  # Besides those that are pinned.
MOST_BYTES = 400_000_000

Blocks = NDArray[np.uint16]


class KVCache:
    """One prompt in a working array, and blocks of earlier ones, of which the least recently used are dropped.

    Arrays are (keys and values of each layer, heads, tokens, head size). Blocks are bfloat16, which is the upper half
    of a float32.
    """

    def __init__(self, tensors: int, heads: int, head_size: int, most_tokens: int = MOST_TOKENS) -> None:
        self.tokens: Tokens = ()  # Those in the first slots of `array`.
        self.array: Floats = np.zeros((tensors, heads, SPARE_SLOTS, head_size), np.float32)
        self._memory = self.array.reshape(-1)  # Kept when the array shrinks, since fresh memory is slow to touch.
        self._most_blocks = min(most_tokens, MOST_BYTES // (2 * tensors * heads * head_size)) // BLOCK_TOKENS
        self._blocks: OrderedDict[int, Blocks] = OrderedDict()
        self._pinned: dict[int, Blocks] = {}

    def switch_to(self, prompt: Tokens) -> None:
        """Fill the working array with as much of the prompt as has ever been read."""
        kept = shared_length(self.tokens, prompt)
        self._resize(len(prompt), kept)
        for start, key in _blocks_of(prompt):
            if start + BLOCK_TOKENS > kept:
                if (block := self._pinned.get(key, self._blocks.get(key))) is None:
                    break
                np.left_shift(block, 16, out=self._bits(start), dtype=np.uint32)
                kept = start + BLOCK_TOKENS
        self.tokens = prompt[:kept]

    def write(self, slot: int, new: Floats) -> None:
        end = slot + new.shape[2]
        if end > self.array.shape[2]:
            self._resize(end, slot)
        self.array[:, :, slot:end] = new

    def extend(self, tokens: Tokens) -> None:
        """Note that the next slots have been written for these tokens."""
        self.tokens += tokens
        # From the end, so that a prompt's beginning, which others share, is dropped last.
        for start, key in reversed(list(_blocks_of(self.tokens))):
            if key in self._blocks:
                self._blocks.move_to_end(key)
            elif key not in self._pinned:
                self._blocks[key] = self._block_at(start)
        while len(self._blocks) > self._most_blocks:
            self._blocks.popitem(last=False)

    def whole_blocks(self) -> Blocks:
        """Those of the working array's prompt, stacked."""
        return np.array([self._block_at(start) for start, _key in _blocks_of(self.tokens)])

    def pin(self, prompt: Tokens, blocks: Blocks) -> None:
        """Keep these for good, as the beginning of this prompt."""
        for (_start, key), block in zip(_blocks_of(prompt), blocks, strict=False):
            self._pinned[key] = block
            self._blocks.pop(key, None)

    def _block_at(self, start: int) -> Blocks:
        return ((self._bits(start) + 0x8000) >> 16).astype(np.uint16)

    def _bits(self, start: int) -> NDArray[np.uint32]:
        return self.array.view(np.uint32)[:, :, start : start + BLOCK_TOKENS]

    def _resize(self, needed: int, kept: int) -> None:
        """Attention costs as much for an empty slot as for a full one, so the array also shrinks."""
        tensors, heads, slots, size = self.array.shape
        if needed <= slots <= needed + 3 * SPARE_SLOTS:
            return
        old, slots = self.array, (needed // SPARE_SLOTS + 2) * SPARE_SLOTS
        count = tensors * heads * slots * size
        if count > self._memory.size:
            self._memory = np.zeros(2 * count, np.float32)  # Pages cost nothing until they are written.
        self.array = self._memory[:count].reshape(tensors, heads, slots, size)
        # The two may overlap, so nothing may be overwritten before it has moved.
        for tensor in range(tensors)[:: -1 if count > old.size else 1]:
            self.array[tensor, :, :kept] = old[tensor, :, :kept]


def _blocks_of(tokens: Tokens) -> Iterator[tuple[int, int]]:
    """Each whole block's start, and a hash of all the tokens up to its end."""
    key = 0
    for start in range(0, len(tokens) - BLOCK_TOKENS + 1, BLOCK_TOKENS):
        key = hash((key, tokens[start : start + BLOCK_TOKENS]))
        yield start, key
