"""Runs unconverted weights on PyTorch: on NVIDIA, AMD and Apple GPUs, and for architectures that we do not convert."""

import copy
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from transformers import AutoModelForCausalLM, DynamicCache

from mud.agent.local.runtimes.runtime import Floats, Tokens, shared_length

KEPT_PROMPTS = 8
# A kept prompt is cut back for another only if that loses no more than this share of it.
MOST_CUT = 0.25


def gpu_with_room(weights_size: int) -> str | None:
    """PyTorch's name for a GPU with room for weights of this size, and for their caches."""
    needed_bytes = weights_size * 5 // 4
    if torch.cuda.is_available() and torch.cuda.mem_get_info()[0] >= needed_bytes:
        return "cuda"
    return "mps" if torch.backends.mps.is_available() and torch.mps.recommended_max_memory() >= needed_bytes else None


class TorchRuntime:
    """Keeps the caches of a few prompts, and runs each path by itself."""

    def __init__(self, folder: Path, threads: int, gpu: str | None) -> None:
        torch.set_num_threads(threads)
        model: Any = AutoModelForCausalLM.from_pretrained(folder, dtype="auto", use_safetensors=True)
        self._model = model.to(gpu or "cpu").eval()
        self.device = torch.cuda.get_device_name() if gpu == "cuda" else "Apple GPU" if gpu else "CPU, unquantized"
        self._tokens: Tokens = ()
        self._cache: Any = DynamicCache()
        self._earlier: list[tuple[Tokens, Any]] = []

    def unread(self, prompt: Tokens) -> int:
        kept = [*self._earlier, (self._tokens, self._cache)]
        best = max(reversed(range(len(kept))), key=lambda place: shared_length(kept[place][0], prompt[:-1]))
        self._tokens, self._cache = kept[best]
        shared = shared_length(self._tokens, prompt[:-1])
        if shared < (1 - MOST_CUT) * len(self._tokens):
            self._cache = copy.deepcopy(self._cache)
            self._cut_to(shared)
        else:
            del kept[best]
        self._earlier = kept[-KEPT_PROMPTS:]
        return len(prompt) - 1 - shared

    def read(self, prompt: Tokens, limit: int) -> None:
        if unread := self.unread(prompt):
            self._run(prompt[: len(prompt) - 1 - max(unread - limit, 0)])

    def pin(self, prompt: Tokens) -> None:
        self.read(prompt, len(prompt))

    def logits(self, prompt: Tokens, paths: Sequence[Tokens]) -> Floats:
        if self._tokens[: len(prompt)] != prompt:
            self.unread(prompt)
        return np.stack([self._run(prompt + path) for path in paths])

    def _run(self, tokens: Tokens) -> Floats:
        self._cut_to(shared_length(self._tokens, tokens[:-1]))
        new = torch.tensor([tokens[len(self._tokens) :]], device=self._model.device)
        with torch.no_grad():
            logits: Floats = self._model(new, past_key_values=self._cache).logits[0, -1].float().cpu().numpy()
        self._tokens = tokens
        return logits

    def _cut_to(self, length: int) -> None:
        if length < len(self._tokens):
            self._cache.crop(length - len(self._tokens))
            self._tokens = self._tokens[:length]
