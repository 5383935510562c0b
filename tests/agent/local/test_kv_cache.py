import random

import numpy as np
import pytest

from mud.agent.local.runtimes.kv_cache import BLOCK_TOKENS, KVCache


def values_for(tokens):
    """Different for each tensor and each prefix, and exact in bfloat16."""
    running = np.cumsum(tokens) % 61
    return np.float32(np.arange(3)[:, None, None, None] * 64 + running[None, None, :, None] + np.zeros((3, 2, 1, 2)))


def read(cache, prompt):
    """The number of tokens that had to be computed."""
    cache.switch_to(prompt)
    known = len(cache.tokens)
    cache.write(known, values_for(prompt)[:, :, known:])
    cache.extend(prompt[known:])
    return len(prompt) - known


def test_a_prompt_is_not_read_again_after_another():
    cache, head = KVCache(3, 2, 2), tuple(range(10 * BLOCK_TOKENS))
    assert read(cache, (*head, 1, 2)) == len(head) + 2
    assert read(cache, (7,) * 500) == 500
    assert read(cache, (*head, 3)) == 1


def test_a_full_cache_keeps_the_beginning_that_prompts_share():
    cache, head = KVCache(3, 2, 2, most_tokens=96), tuple(range(64))
    for player in range(100, 110):
        read(cache, head + (player,) * 32)
    read(cache, (7,))
    assert read(cache, head + (100,) * 32) == 32


@pytest.mark.parametrize("seed", range(10))
def test_the_working_array_always_holds_the_right_values(seed):
    dice, cache, prompts = random.Random(seed), KVCache(3, 2, 2, most_tokens=1000), [()]
    for _prompt in range(40):
        start = dice.choice(prompts)
        prompt = start[: dice.randint(0, len(start))] + tuple(dice.choices(range(9), k=dice.choice((1, 9, 150, 500))))
        prompts.append(prompt)
        read(cache, prompt)
        cache.write(len(prompt), np.ones((3, 2, dice.choice((1, 300)), 2), np.float32))  # An answer's tokens.
        assert np.array_equal(cache.array[:, :, : len(prompt)], values_for(prompt))


def test_a_pinned_prompt_is_never_dropped_and_can_be_given_to_another_cache():
    cache, head = KVCache(3, 2, 2, most_tokens=16), tuple(range(64))
    read(cache, head)
    other = KVCache(3, 2, 2, most_tokens=16)
    other.pin(head, cache.whole_blocks())
    read(other, (7,) * 500)
    assert read(other, (*head, 1)) == 1
    assert np.array_equal(other.array[:, :, :65], values_for((*head, 1)))
