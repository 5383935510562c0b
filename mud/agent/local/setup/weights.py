"""Reads a model's weights one at a time, as float32, by their Transformers names."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import gguf
import torch
from safetensors import safe_open

# Gives None for a weight that the model does not have, such as a bias.
Weights = Callable[[str], torch.Tensor | None]


def from_safetensors(folder: Path) -> Weights:
    files: dict[str, Path] = {}
    for file in folder.glob("*.safetensors"):
        with safe_open(file, "pt") as opened:
            files |= dict.fromkeys(opened.keys(), file)

    def read(name: str) -> torch.Tensor | None:
        if name not in files:
            return None
        with safe_open(files[name], "pt") as opened:
            weight: torch.Tensor = opened.get_tensor(name)
            return weight.float()

    return read


def from_gguf(file: Path, config: Any) -> Weights:
    """For the Llama family, whose GGUF files interleave the two halves of each query and key head."""
    tensors = {tensor.name: tensor for tensor in gguf.GGUFReader(file).tensors}
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config.num_hidden_layers)
    heads = {"q_proj": config.num_attention_heads, "k_proj": config.num_key_value_heads}

    def read(name: str) -> torch.Tensor | None:
        tensor = tensors.get(names.get_name(name, try_suffixes=(".weight", ".bias")) or "")
        if tensor is None:
            return None
        weight = torch.tensor(gguf.dequantize(tensor.data, tensor.tensor_type))
        if count := heads.get(name.split(".")[-2]):
            return weight.reshape(count, -1, 2, weight.shape[1]).transpose(1, 2).reshape(weight.shape)
        return weight

    return read
