"""Rounds weight matrices to 4 or 8 bits.

A few input channels carry far larger activations than the rest, so errors in their weights matter most. As in AWQ
(activation-aware weight quantization), those weights are scaled up before rounding and their inputs scaled down.
"""

from dataclasses import dataclass

import torch

GROUP_SIZE = 128  # Weights that share a scale. The CPU's integer kernels are much slower on smaller groups.
STRENGTHS = (0.0, 0.2, 0.35, 0.5, 0.65)
# How many steps the largest weight of a group is given. Above 8 it is clipped, and the others get finer steps.
STEPS_TO_PEAK = (7.6, 8.2, 8.9)
SAMPLED_ROWS = 96
ROWS_AT_ONCE = 64  # Few enough to stay in the processor's cache.


@dataclass(frozen=True, slots=True)
class Quantized:
    """A matrix as integers, and the scales that restore it."""

    integers: torch.Tensor  # int8. At 4 bits (rows, groups, GROUP_SIZE); at 8 bits (rows, columns).
    scales: torch.Tensor
    bits: int


def to_8_bits(weight: torch.Tensor) -> Quantized:
    scales = (weight.abs().amax(1, keepdim=True) / 127).clamp(min=1e-7).half().float()
    return Quantized((weight / scales).round_().clamp_(-127, 127).to(torch.int8), scales, 8)


def to_4_bits(weight: torch.Tensor, importance: torch.Tensor) -> Quantized:
    """`importance` is each input channel's mean square activation."""
    importance = importance.reshape(-1, GROUP_SIZE)
    parts = [
        _round_groups(rows.reshape(len(rows), -1, GROUP_SIZE), importance) for rows in torch.split(weight, ROWS_AT_ONCE)
    ]
    return Quantized(torch.cat([part[0] for part in parts]), torch.cat([part[1] for part in parts]), 4)


def _round_groups(groups: torch.Tensor, importance: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    low, high = groups.amin(2, keepdim=True), groups.amax(2, keepdim=True)
    peaks = torch.where(high > -low, high, low)
    peaks[peaks.abs() < 1e-6] = 1e-6
    # Negative, so that the peak lands on -8, the one value with no positive twin.
    candidates = torch.stack([(peaks / -steps).half().float() for steps in STEPS_TO_PEAK])
    errors = [
        _steps(groups, scales).mul_(scales).sub_(groups).square_().mul_(importance).sum(2, keepdim=True)
        for scales in candidates
    ]
    scales = candidates.gather(0, torch.stack(errors).argmin(0, keepdim=True))[0]
    return _steps(groups, scales).to(torch.int8), scales


def _steps(groups: torch.Tensor, scales: torch.Tensor) -> torch.Tensor:
    return (groups / scales).round_().clamp_(-8, 7)


def channel_importance(activations: torch.Tensor) -> torch.Tensor:
    squares = activations.square().mean(0)
    return squares.clamp(min=float(squares.median()) / 4 + 1e-12)  # A channel quiet in the sample may not be in play.


def channel_factors(activations: torch.Tensor, weight: torch.Tensor) -> torch.Tensor:
    """By how much to scale up each input channel's weights, for the least error at 4 bits on these activations."""
    importance = channel_importance(activations)
    sizes = (importance / importance.median()).sqrt()
    rows = weight[:: max(1, len(weight) // SAMPLED_ROWS)]

    def error(factors: torch.Tensor) -> float:
        rounded = to_4_bits(rows * factors, importance / factors.square())
        restored = (rounded.integers * rounded.scales).reshape(rows.shape) / factors
        return float((activations @ (restored - rows).T).square().sum())

    return min((sizes**strength for strength in STRENGTHS), key=error)
