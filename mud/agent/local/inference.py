"""The model itself, on CTranslate2."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import ctranslate2  # type: ignore[import-untyped]
import numpy as np
from numpy.typing import NDArray
from tokenizers.decoders import DecodeStream

from mud.agent.local.branches import weigh_branches
from mud.agent.local.chat import ChatFormat, Messages

CONTEXT_TOKENS = 4096
# CTranslate2 never evicts a cached prompt, and a token of one takes 0.4 MB on the default model.
CACHED_TOKENS = 2560


class PromptTooLongError(Exception):
    pass


@dataclass(frozen=True, slots=True)
class Prompt:
    cached: list[str]
    rest: list[str]

    def __len__(self) -> int:
        return len(self.cached) + len(self.rest)


class Inference:
    def __init__(self, folder: Path, threads: int, lanes: int) -> None:
        self._chat = ChatFormat(folder)
        # The lanes share one copy of the weights.
        self._generator = ctranslate2.Generator(
            str(folder), compute_type="int8", inter_threads=lanes, intra_threads=threads
        )
        self.context_tokens = min(CONTEXT_TOKENS, self._chat.context_tokens)
        self._cached: set[tuple[str, ...]] = set()
        self._caching = threading.Lock()

    def prompt(self, messages: Messages, answer_tokens: int, cache: bool) -> Prompt:
        """With `cache`, all before the last message is read only once, while there is room to keep it."""
        tokens = self._chat.tokens(messages)
        if len(tokens) + answer_tokens > self.context_tokens:
            raise PromptTooLongError(f"{len(tokens)} tokens and {answer_tokens} more, of {self.context_tokens}")
        fixed = tuple(tokens[: self._chat.fixed_length(messages)])
        with self._caching:
            if cache and sum(map(len, self._cached)) + len(fixed) <= CACHED_TOKENS:
                self._cached.add(fixed)
            length = len(fixed) if fixed in self._cached else 0
        return Prompt(tokens[:length], tokens[length:])

    def weigh(self, prompt: Prompt, answers: Sequence[str]) -> list[float]:
        """The log-probability that the reply starts as each answer does."""
        spelled = [self._chat.split(answer) for answer in answers]
        return weigh_branches(spelled, partial(self._next_odds, prompt))

    def _next_odds(self, prompt: Prompt, begun: Sequence[str]) -> Callable[[str], float]:
        logits = self._logits(prompt.cached, [*prompt.rest, *begun])
        total = np.logaddexp.reduce(logits)
        return lambda token: float(logits[self._chat.tokenizer.token_to_id(token)] - total)

    def _logits(self, cached: list[str], rest: list[str]) -> NDArray[np.float64]:
        [result] = self._generator.generate_batch(
            [rest],
            static_prompt=cached or None,
            include_prompt_in_result=False,
            max_length=1,
            min_length=1,
            return_logits_vocab=True,
        )
        return np.array(result.logits[0][0], dtype=np.float64).ravel()

    def write(self, prompt: Prompt, max_tokens: int, temperature: float, take: Callable[[str], bool]) -> int:
        """Hand each piece of the reply to `take`, until that returns False. Returns the number of tokens written."""
        decoder = DecodeStream(skip_special_tokens=True)

        def should_stop(step: ctranslate2.GenerationStepResult) -> bool:
            return not take(decoder.step(self._chat.tokenizer, step.token_id) or "")

        [result] = self._generator.generate_batch(
            [prompt.rest],
            static_prompt=prompt.cached or None,
            include_prompt_in_result=False,
            max_length=max_tokens,
            sampling_topk=20 if temperature else 1,
            sampling_temperature=temperature or 1,
            repetition_penalty=1.1,
            callback=should_stop,
        )
        return len(result.sequences_ids[0])
