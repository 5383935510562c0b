"""The jobs that the worker runs, each as steps for the scheduler that end by sending an answer."""

from collections.abc import Callable, Iterator
from typing import Any

from tokenizers.decoders import DecodeStream

from mud.agent.local import decoding
from mud.agent.local.chat import ChatFormat
from mud.agent.local.runtimes.runtime import Runtime, Tokens

CONTEXT_TOKENS = 4096  # What prompts are planned to fit.
LONGEST_PROMPT = 6144  # A crowded scene may run over.
# Tokens read in one step. Longer steps are a little faster, and keep a more urgent job waiting.
URGENT_STEP = 128
IDLE_STEP = 32

Send = Callable[..., None]


class PromptTooLongError(Exception):
    """The prompt and its answer do not fit the context window."""


class Inference:
    """A model's chat format and runtime, together."""

    def __init__(self, chat: ChatFormat, runtime: Runtime) -> None:
        self._chat = chat
        self._runtime = runtime
        self.context_tokens = min(CONTEXT_TOKENS, chat.context_tokens)
        self._longest = min(LONGEST_PROMPT, chat.context_tokens)

    def run(self, job: dict[str, Any], is_urgent: bool, send: Send) -> Iterator[None]:
        """A job has `answers` to score, or `max_tokens` to write, or neither if its messages are only to be read."""
        step = URGENT_STEP if is_urgent else IDLE_STEP
        if "answers" in job:
            prompt, answers = self._chat.prompt(job["messages"]), self._chat.answers(job["answers"])
            yield from self._read(prompt, max(map(len, answers), default=0), step)
            send(probabilities=(yield from decoding.probabilities(self._runtime, prompt, answers)))
        elif "max_tokens" in job:
            prompt = self._chat.prompt(job["messages"])
            yield from self._read(prompt, job["max_tokens"], step)
            yield from self._write(prompt, job["max_tokens"], job["temperature"], send)
        else:
            prompt = self._chat.unfinished_prompt(job["messages"])
            if job.get("pin"):
                self._runtime.pin(prompt)
            yield from self._read(prompt, 0, step)
            self._runtime.read(prompt, step)
            send(read=len(prompt))

    def _read(self, prompt: Tokens, answer_tokens: int, step: int) -> Iterator[None]:
        """All but the last step's worth, which can share a pass with the answer's first tokens."""
        if len(prompt) + answer_tokens > self._longest:
            raise PromptTooLongError(f"{len(prompt)} tokens and {answer_tokens} more, of {self._longest}")
        while self._runtime.unread(prompt) > step:
            self._runtime.read(prompt, step)
            yield

    def _write(self, prompt: Tokens, max_tokens: int, temperature: float, send: Send) -> Iterator[None]:
        decoder, written = DecodeStream(skip_special_tokens=True), 0
        for token in decoding.sample(self._runtime, prompt, max_tokens, temperature, self._chat.stop_tokens):
            written += 1
            if piece := decoder.step(self._chat.tokenizer, token):
                send(piece=piece)
            yield
        send(read=len(prompt), written=written)
