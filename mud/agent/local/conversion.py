"""Converts a Transformers chat model to int8 for CTranslate2, without the loss that plain int8 brings.

CTranslate2 rounds each token's activations to 8 bits on one scale. A few channels are far larger than the rest, which
then round to almost nothing. As in SmoothQuant, we shrink those channels where they are made and grow the weights that
read them, which leaves the arithmetic the same and the rounding much finer.
"""

import json
from functools import partial
from pathlib import Path
from typing import Any

import torch
from ctranslate2.converters import TransformersConverter  # type: ignore[import-untyped]
from transformers import AutoConfig, AutoTokenizer

from mud.agent.local.child import CannotStartError

SMOOTHABLE = ("llama", "mistral", "qwen2", "qwen3")
STRENGTHS = (0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
SAMPLED_ROWS = 256


def convert(original: Path, folder: Path) -> None:
    tokenizer: Any = AutoTokenizer.from_pretrained(original)
    config = AutoConfig.from_pretrained(original)
    if not tokenizer.chat_template or config.is_encoder_decoder:
        raise CannotStartError("it is not a chat model (it has no chat template). Try its Instruct version")
    if config.model_type in SMOOTHABLE and not getattr(config, "mlp_bias", False):
        sample = json.loads(Path(__file__).with_name("sample_chat.json").read_text(encoding="utf-8"))
        tokens = tokenizer.apply_chat_template(sample, return_tensors="pt", return_dict=True)["input_ids"]
        _SmoothingConverter(original, tokens).convert(str(folder), force=True)
    else:
        TransformersConverter(str(original)).convert(str(folder), quantization="int8", force=True)
    # With these two files the worker needs neither transformers nor torch.
    tokenizer.backend_tokenizer.save(str(folder / "tokenizer.json"))
    chat = {
        "template": tokenizer.get_chat_template(),
        "special_tokens": tokenizer.special_tokens_map,
        "context_tokens": getattr(config, "max_position_embeddings", 2048),
    }
    (folder / "chat.json").write_text(json.dumps(chat), encoding="utf-8")


class _SmoothingConverter(TransformersConverter):  # type: ignore[misc]
    """The original weights stay mapped from disk and are rounded a matrix at a time, to spare memory."""

    def __init__(self, original: Path, sample: torch.Tensor) -> None:
        super().__init__(str(original))
        self._sample = sample
        self._factors: list[torch.Tensor] = []  # Three for each layer, in the order in which it uses them.

    def load_model(self, model_class: Any, path: str, **options: Any) -> Any:
        model = super().load_model(model_class, path, **options)
        for module in model.modules():
            if isinstance(module, torch.nn.Linear):
                # Most processors have no fast 16-bit arithmetic.
                module.forward = partial(_in_float32, module)  # type: ignore[method-assign]
        for layer in model.model.layers:
            attention, mlp = layer.self_attn, layer.mlp
            self._watch(attention.q_proj, attention.k_proj, attention.v_proj)
            self._watch(mlp.gate_proj, mlp.up_proj)
            self._watch(mlp.down_proj)
        model.model(inputs_embeds=model.model.embed_tokens(self._sample).float(), use_cache=False)
        return model

    def _watch(self, *readers: torch.nn.Linear) -> None:
        weights = [reader.weight for reader in readers]
        readers[0].register_forward_pre_hook(
            lambda _, inputs: self._factors.append(best_factors(inputs[0][0], torch.cat(list(weights))))
        )

    def _load(self) -> Any:
        spec = super()._load()
        factors = iter(self._factors)
        with torch.no_grad():
            for layer in spec.decoder.layer:
                attention, ffn = layer.self_attention, layer.ffn
                into_attention, into_ffn, within_ffn = next(factors), next(factors), next(factors)
                attention.layer_norm.gamma = attention.layer_norm.gamma / into_attention
                ffn.layer_norm.gamma = ffn.layer_norm.gamma / into_ffn
                _round(attention.linear[0], into_attention)
                _round(attention.linear[1])
                _round(ffn.linear_0, into_ffn)
                _round(ffn.linear_0_noact, into_ffn / within_ffn[:, None])
                _round(ffn.linear_1, within_ffn)
            _round(spec.decoder.embeddings)
            _round(spec.decoder.projection)
            spec.decoder.layer_norm.gamma = spec.decoder.layer_norm.gamma.float()
        return spec


def best_factors(activations: torch.Tensor, weight: torch.Tensor) -> torch.Tensor:
    """By how much to shrink each input channel of a matrix, for the least rounding error on these activations."""
    peaks = activations.abs().amax(0).clamp(min=1e-5)
    peaks = peaks.clamp(min=peaks.median() / 2)  # A channel that is quiet in the sample may not be in play.
    reach = weight.abs().amax(0).float().clamp(min=1e-5)
    rows = weight[:: max(1, len(weight) // SAMPLED_ROWS)].float()
    exact = activations @ rows.T

    def error(factors: torch.Tensor) -> float:
        rounded = _as_rounded(activations / factors) @ _as_rounded(rows * factors).T
        return float(((rounded - exact).square().sum(1) / exact.square().sum(1)).mean())

    return min((peaks**strength / reach ** (1 - strength) for strength in STRENGTHS), key=error)


def _row_scales(matrix: torch.Tensor) -> torch.Tensor:
    return 127 / matrix.abs().amax(1, keepdim=True).clamp(min=1e-12)


def _as_rounded(matrix: torch.Tensor) -> torch.Tensor:
    scales = _row_scales(matrix)
    return (matrix * scales).round() / scales


def _round(spec: Any, factors: torch.Tensor | float = 1.0) -> None:
    weight = spec.weight.float() * factors
    scales = _row_scales(weight)
    spec.weight = weight.mul_(scales).round_().to(torch.int8)
    spec.weight_scale = scales.ravel()


def _in_float32(linear: torch.nn.Linear, inputs: torch.Tensor) -> torch.Tensor:
    bias = None if linear.bias is None else linear.bias.float()
    return torch.nn.functional.linear(inputs, linear.weight.float(), bias)
