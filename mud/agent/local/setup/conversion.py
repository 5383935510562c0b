"""Converts a Llama-family model to a quantized OpenVINO model, a layer at a time to spare memory."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from transformers import AutoModel

from mud.agent.local.openvino_import import ops, ov
from mud.agent.local.setup import quantization
from mud.agent.local.setup.graph import Node, Transformer, constant, dequantized, parameter
from mud.agent.local.setup.weights import Weights

ARCHITECTURES = ("llama", "mistral", "qwen2", "qwen3", "smollm3")
NARROWEST_AT_4_BITS = 1536  # Smaller models lose much at 4 bits, and are quick enough at 8.
EMBEDDINGS = "model.embed_tokens.weight"


def is_convertible(config: Any) -> bool:
    return config.model_type in ARCHITECTURES and config.hidden_act == "silu"


def convert(config: Any, weights: Weights, sample: Sequence[int], file: Path, report: Callable[[int], None]) -> None:
    """`sample` is tokens of typical text, to measure activations on. `report` is given the percentage done."""
    with torch.device("meta"):
        rotary = type(AutoModel.from_config(config).rotary_emb)  # type: ignore[no-untyped-call]
    frequencies = rotary(config).inv_freq
    table = _required(weights, EMBEDDINGS)
    calibration = _Calibration(config, weights, frequencies, table[list(sample)])
    embeddings = quantization.to_8_bits(table)
    del table

    def project(values: Node, names: Sequence[str]) -> list[Node]:
        matrices = [_required(weights, name) for name in names]
        if config.hidden_size < NARROWEST_AT_4_BITS or matrices[0].shape[1] % quantization.GROUP_SIZE:
            rounded = [quantization.to_8_bits(matrix) for matrix in matrices]
        else:
            activations = calibration.inputs[names[0]]
            factors = quantization.channel_factors(activations, torch.cat([matrix[::8] for matrix in matrices]))
            importance = quantization.channel_importance(activations) / factors.square()
            values = ops.multiply(values, constant(1 / factors))
            # Keys and values that several heads share are small, and the most sensitive.
            rounded = [
                quantization.to_8_bits(matrix.mul_(factors))
                if len(matrix) < config.hidden_size
                else quantization.to_4_bits(matrix.mul_(factors), importance)
                for matrix in matrices
            ]
        return [ops.matmul(values, dequantized(matrix), False, True) for matrix in rounded]

    tokens, rows = parameter("tokens", [-1], np.int64), parameter("rows", [-1], np.int64)
    looked_up = ops.convert(ops.gather(ops.constant(embeddings.integers.numpy()), tokens, 0), np.float32)
    hidden = ops.unsqueeze(ops.multiply(looked_up, ops.gather(constant(embeddings.scales), tokens, 0)), 0)
    network = Transformer(config, weights, frequencies, project)
    for number in range(config.num_hidden_layers):
        report(100 * number // config.num_hidden_layers)
        calibration.run_layer(number)
        hidden = network.layer(hidden, number)
    head = embeddings if config.tie_word_embeddings else quantization.to_8_bits(_required(weights, "lm_head.weight"))
    logits = ops.matmul(network.norm(ops.gather(hidden, rows, 1), "model.norm"), dequantized(head), False, True)
    model = ov.Model([logits, *network.cache_outputs], [tokens, rows, *network.inputs])
    ov.save_model(model, file, compress_to_fp16=False)


class _Calibration:
    """Runs the sample through the unrounded layers in turn, and keeps what each matrix of the last was given."""

    def __init__(self, config: Any, weights: Weights, frequencies: torch.Tensor, embedded: torch.Tensor) -> None:
        self.inputs: dict[str, torch.Tensor] = {}
        self._config, self._weights, self._frequencies = config, weights, frequencies
        self._hidden = embedded[None].numpy()
        self._core = ov.Core()

    def run_layer(self, number: int) -> None:
        watched: dict[str, Node] = {}

        def project(values: Node, names: Sequence[str]) -> list[Node]:
            watched[names[0]] = values
            return [ops.matmul(values, constant(_required(self._weights, name)), False, True) for name in names]

        network = Transformer(self._config, self._weights, self._frequencies, project)
        hidden = parameter("hidden", [1, -1, self._config.hidden_size])
        model = ov.Model([network.layer(hidden, number), *watched.values()], [hidden, *network.inputs])
        length = self._hidden.shape[1]
        # The cache has one slot, which the mask hides.
        cache = np.zeros((self._config.num_key_value_heads, 1, 2 * len(self._frequencies)), np.float32)
        mask = np.triu(np.full((length, 1 + length), -np.inf, np.float32), 2)
        mask[:, 0] = -np.inf
        compiled = self._core.compile_model(model, "CPU", {"INFERENCE_PRECISION_HINT": "f32"})
        self._hidden, *seen = compiled([self._hidden, np.arange(length, dtype=np.float32), mask, cache, cache]).values()
        # The first token's activations are enormous, and like no other's.
        self.inputs = {name: torch.from_numpy(values[0, 1:]) for name, values in zip(watched, seen, strict=True)}


def _required(weights: Weights, name: str) -> torch.Tensor:
    if (weight := weights(name)) is None:
        raise KeyError(f"it has no weight called {name}")
    return weight
