"""The Llama family of transformers as an OpenVINO graph.

Exported graphs keep their key-value cache to themselves. This one takes the cache, the positions and the attention mask
as inputs, so that the runtime can share prompts between players and score several continuations in one pass.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch

from mud.agent.local.openvino_import import ops, ov
from mud.agent.local.setup.quantization import Quantized
from mud.agent.local.setup.weights import Weights

Node = Any
# Multiplies one input by each of the named weight matrices.
Project = Callable[[Node, Sequence[str]], list[Node]]


def constant(values: torch.Tensor | float) -> Node:
    return ops.constant(np.asarray(values, np.float32))


def parameter(name: str, shape: Sequence[int], kind: type = np.float32) -> Node:
    return ops.parameter(list(shape), kind, name=name)


def dequantized(weight: Quantized) -> Node:
    """In the pattern that OpenVINO fuses into a matrix product, so the weights stay integers in memory."""
    integers = weight.integers.numpy()
    if weight.bits == 4:
        packed = ov.Tensor(ov.Type.i4, ov.Shape(integers.shape))
        nibbles = integers.reshape(-1).view(np.uint8) & 15
        packed.data.view(np.uint8)[:] = nibbles[::2] | nibbles[1::2] << 4
        integers = packed
    matrix = ops.multiply(ops.convert(ops.constant(integers), np.float16), ops.constant(weight.scales.half().numpy()))
    if weight.bits == 4:
        matrix = ops.reshape(matrix, [len(weight.integers), weight.integers[0].numel()], False)
    return ops.convert(matrix, np.float32)


class Transformer:
    """Builds the layers of one graph. Hidden states are (1, new tokens, width)."""

    def __init__(self, config: Any, weights: Weights, frequencies: torch.Tensor, project: Project) -> None:
        self._config = config
        self._weights = weights
        self._project = project
        self._heads: int = config.num_attention_heads
        self._kv_heads: int = config.num_key_value_heads
        self._head_size = 2 * len(frequencies)
        positions = parameter("positions", [-1])
        mask = parameter("mask", [-1, -1])  # Added to the scores: (new tokens, cache slots + new tokens).
        self.inputs = [positions, mask]
        self.cache_outputs: list[Node] = []
        angles = ops.multiply(ops.unsqueeze(positions, 1), constant(frequencies.repeat(2)))
        self._cos, self._sin = ops.cos(angles), ops.sin(angles)
        # The query heads that share a key head are stacked as rows, which spares a copy of the cache for each.
        self._mask = ops.tile(mask, [self._heads // self._kv_heads, 1])

    def layer(self, hidden: Node, number: int) -> Node:
        name = f"model.layers.{number}"
        hidden = ops.add(hidden, self._attention(self.norm(hidden, f"{name}.input_layernorm"), number))
        normed = self.norm(hidden, f"{name}.post_attention_layernorm")
        gate, up = self._linear(normed, f"{name}.mlp.gate_proj", f"{name}.mlp.up_proj")
        [down] = self._linear(ops.multiply(ops.swish(gate), up), f"{name}.mlp.down_proj")
        return ops.add(hidden, down)

    def norm(self, values: Node, name: str) -> Node:
        """RMS normalization, if the model has it here."""
        if (gain := self._weights(f"{name}.weight")) is None:
            return values
        mean_square = ops.reduce_mean(ops.power(values, constant(2)), [-1], True)
        root = ops.sqrt(ops.add(mean_square, constant(self._config.rms_norm_eps)))
        return ops.multiply(constant(gain), ops.multiply(values, ops.power(root, constant(-1))))

    def _linear(self, values: Node, *names: str) -> list[Node]:
        products = self._project(values, [f"{name}.weight" for name in names])
        biases = [self._weights(f"{name}.bias") for name in names]
        return [
            product if bias is None else ops.add(product, constant(bias))
            for product, bias in zip(products, biases, strict=True)
        ]

    def _attention(self, hidden: Node, number: int) -> Node:
        name, size = f"model.layers.{number}.self_attn", self._head_size
        queries, keys, values = self._linear(hidden, *(f"{name}.{part}_proj" for part in "qkv"))
        queries = self.norm(self._by_head(queries, self._heads), f"{name}.q_norm")
        keys = self.norm(self._by_head(keys, self._kv_heads), f"{name}.k_norm")
        values = self._by_head(values, self._kv_heads)
        # SmolLM3 leaves positions out of some layers, which it lists with a 0.
        if not hasattr(self._config, "no_rope_layers") or self._config.no_rope_layers[number]:
            queries, keys = self._rotated(queries), self._rotated(keys)
        old_keys = parameter(f"keys.{number}", [self._kv_heads, -1, size])
        old_values = parameter(f"values.{number}", [self._kv_heads, -1, size])
        self.inputs += [old_keys, old_values]
        self.cache_outputs += [keys, values]

        # The cache and the new tokens are multiplied apart, since joining them would copy the cache on every pass.
        queries = ops.reshape(ops.multiply(queries, constant(size**-0.5)), [self._kv_heads, -1, size], False)
        scores = ops.concat([ops.matmul(queries, part, False, True) for part in (old_keys, keys)], 2)
        shares = ops.softmax(ops.add(scores, self._mask), 2)
        lengths = ops.concat([ops.gather(ops.shape_of(part), [1], 0) for part in (old_keys, keys)], 0)
        old, new = ops.variadic_split(shares, 2, lengths).outputs()
        mixed = ops.add(ops.matmul(old, old_values, False, False), ops.matmul(new, values, False, False))
        by_token = ops.transpose(ops.reshape(mixed, [self._heads, -1, size], False), [1, 0, 2])
        return self._linear(ops.reshape(by_token, [1, -1, self._heads * size], False), f"{name}.o_proj")[0]

    def _by_head(self, values: Node, heads: int) -> Node:
        return ops.transpose(ops.reshape(values, [-1, heads, self._head_size], False), [1, 0, 2])

    def _rotated(self, values: Node) -> Node:
        first, second = ops.split(values, 2, 2).outputs()
        turned = ops.concat([ops.negative(second), first], 2)
        return ops.add(ops.multiply(values, self._cos), ops.multiply(turned, self._sin))
