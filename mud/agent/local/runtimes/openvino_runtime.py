"""Runs a converted model on OpenVINO: on any CPU, or on an Intel graphics card."""

import hashlib
import mmap
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from mud.agent.local.openvino_import import ov
from mud.agent.local.runtimes.kv_cache import KVCache
from mud.agent.local.runtimes.runtime import Floats, Tokens

HIDDEN = -30_000.0  # A masked score. It is finite, and fits a GPU's 16 bits.
PINNING_STEP = 128
MOST_SAVED_PROMPTS = 12
CPU_SETTINGS = {
    # With 32-bit floats the matrix products use 8-bit integer kernels, which beat the 16-bit ones.
    "INFERENCE_PRECISION_HINT": "f32",
    "DYNAMIC_QUANTIZATION_GROUP_SIZE": 128,
    "ENABLE_CPU_PINNING": False,  # The game shares these cores.
}


class OpenVinoRuntime:
    """Paths form a tree after the prompt. Each of its nodes has a cache slot, and attends only to its ancestors."""

    def __init__(self, file: Path, threads: int, use_gpu: bool) -> None:
        core = ov.Core()
        with file.with_suffix(".bin").open("rb") as weights:
            self._weights = mmap.mmap(weights.fileno(), 0, access=mmap.ACCESS_COPY)
        mapped = ov.Tensor(np.frombuffer(self._weights, np.uint8), shared_memory=True)
        graph = core.read_model(file.read_bytes(), mapped)
        gpus = [name for name in core.available_devices if name.startswith("GPU")] if use_gpu else []
        # A built-in GPU shares the CPU's memory, whose speed is what limits writing.
        if card := next((name for name in gpus if "DISCRETE" in str(core.get_property(name, "DEVICE_TYPE"))), None):
            self.device = str(core.get_property(card, "FULL_DEVICE_NAME"))
            model = core.compile_model(graph, card)
        else:
            self.device = "CPU"
            model = core.compile_model(graph, "CPU", CPU_SETTINGS | {"INFERENCE_NUM_THREADS": threads})
        self._request = model.create_infer_request()
        heads, _, size = model.inputs[-1].partial_shape
        self._cache = KVCache(len(model.outputs) - 1, heads.get_length(), size.get_length())
        self._saved = file.parent / "prompts"
        self._prompt: Tokens = ()
        self._slots: dict[Tokens, int] = {}  # By path. The empty path is the prompt's last token.
        # The first pass repacks the weights, after which the file's copy of them need not stay in memory.
        self.logits((0, 0), [()])
        self._weights.madvise(mmap.MADV_DONTNEED)

    def unread(self, prompt: Tokens) -> int:
        return len(self._unread(prompt))

    def read(self, prompt: Tokens, limit: int) -> None:
        if unread := self._unread(prompt):
            self._run(unread[:limit], [], [])

    def pin(self, prompt: Tokens) -> None:
        """It is saved beside the model, since reading it again would take most of each start."""
        file = self._saved / f"{hashlib.sha256(repr(prompt).encode()).hexdigest()[:16]}.npy"
        try:
            blocks = np.load(file)
        except (OSError, ValueError, EOFError):
            while self.unread(prompt):
                self.read(prompt, PINNING_STEP)
            blocks = self._cache.whole_blocks()
            with suppress(OSError):  # A full or read-only disk only makes the next start slower.
                self._saved.mkdir(exist_ok=True)
                np.save(partial := file.with_name(f"{os.getpid()}.npy"), blocks)
                partial.replace(file)
                for old in sorted(self._saved.iterdir(), key=lambda each: each.stat().st_mtime)[:-MOST_SAVED_PROMPTS]:
                    old.unlink()
        self._cache.pin(prompt, blocks)

    def logits(self, prompt: Tokens, paths: Sequence[Tokens]) -> Floats:
        unread = self._unread(prompt)
        nodes = dict.fromkeys(paths)
        for path in paths:
            while path and (path := path[:-1]) not in self._slots:
                nodes[path] = None
        return self._run(unread, sorted(nodes, key=len), paths)

    def _unread(self, prompt: Tokens) -> Tokens:
        if prompt != self._prompt:
            self._prompt, self._slots = prompt, {}
            self._cache.switch_to(prompt[:-1])
        return prompt[len(self._cache.tokens) : -1]

    def _run(self, unread: Tokens, nodes: Sequence[Tokens], wanted: Sequence[Tokens]) -> Floats:
        """One pass over more of the prompt, then nodes of the tree. Returns the logits of the `wanted` nodes."""
        known, root = len(self._cache.tokens), len(self._prompt) - 1
        slots, count = self._cache.array.shape[2], len(unread) + len(nodes)
        rows = {path: row for row, path in enumerate(nodes, len(unread))}
        mask = np.full((count, slots + count), HIDDEN, np.float32)
        mask[:, :known] = 0
        mask[:, slots : slots + len(unread)][np.tri(count, len(unread), dtype=bool)] = 0
        for path, row in rows.items():
            line = (path[:length] for length in range(len(path) + 1))
            mask[row, [slots + rows[node] if node in rows else self._slots[node] for node in line]] = 0
        tokens = [*unread, *(path[-1] if path else self._prompt[-1] for path in nodes)]
        positions = [*range(known, known + len(unread)), *(root + len(path) for path in nodes)]
        inputs = [
            np.array(tokens),
            np.array([rows[path] for path in wanted] or [0]),
            np.array(positions, np.float32),
            mask,
        ]
        outputs = self._request.infer([*inputs, *self._cache.array], share_inputs=True, share_outputs=True)
        logits, *new = outputs.values()
        free = max(self._slots.values(), default=known - 1) + 1
        self._cache.write(free, np.stack(new))
        self._slots |= {path: free + row for path, row in rows.items()}
        if unread:
            self._cache.extend(unread)
        return np.array(logits[0], np.float32)
