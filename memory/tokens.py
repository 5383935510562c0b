"""Estimating tokens without a tokenizer, and fitting text to a number of them."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")

# Han, kana and hangul: scripts that take a token or two a character, and that need no spaces between words.
CJK = "\u1100-\u11ff\u3040-\u30ff\u3130-\u318f\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7af\uf900-\ufaff\U00020000-\U000323af"
_CJK_CHARACTER = re.compile(f"[{CJK}]")
_MARGIN = 1024


def token_budget(context_window: int, max_output: int) -> int:
    """The most tokens that a prompt may have, leaving room for the reply and a safety margin."""
    return max(0, context_window - max_output - _MARGIN)


def estimate_tokens(text: str) -> int:
    """Two tokens for each CJK character, and one for every four other characters."""
    wide = 0 if text.isascii() else len(_CJK_CHARACTER.findall(text))
    return 2 * wide + (len(text) - wide + 3) // 4


def clip(text: str, tokens: int) -> str:
    """The start of `text` that fits in `tokens`, ending in an ellipsis if it was cut."""
    if estimate_tokens(text) <= tokens:
        return text
    kept = text[: 4 * tokens]
    while kept and (excess := estimate_tokens(kept) + 1 - tokens) > 0:
        kept = kept[: -math.ceil(excess / 2)]
    return kept + "…"


def fit(items: Iterable[T], tokens: int, text_of: Callable[[T], str]) -> list[T]:
    """The items that fit in `tokens`, in order. One that is too large is skipped, and later ones are still tried."""
    kept = []
    for item in items:
        if (cost := estimate_tokens(text_of(item))) <= tokens:
            kept.append(item)
            tokens -= cost
    return kept
