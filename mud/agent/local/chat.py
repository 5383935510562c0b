"""Turns messages into a model's own tokens, by its chat template."""

import json
import re
from collections.abc import Mapping, Sequence
from datetime import datetime
from pathlib import Path

from jinja2.sandbox import ImmutableSandboxedEnvironment
from tokenizers import Tokenizer

Messages = Sequence[Mapping[str, str]]


class ChatFormat:
    def __init__(self, folder: Path) -> None:
        chat = json.loads((folder / "chat.json").read_text(encoding="utf-8"))
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.tokenizer.no_truncation()
        self.context_tokens: int = chat["context_tokens"]
        # The same sandbox and options as transformers, which these templates are written for.
        jinja = ImmutableSandboxedEnvironment(
            trim_blocks=True, lstrip_blocks=True, extensions=["jinja2.ext.loopcontrols"]
        )
        names = {**chat["special_tokens"], "strftime_now": datetime.now().strftime, "enable_thinking": False}
        self._template = jinja.from_string(chat["template"], globals=names)
        controls = [token.content for token in self.tokenizer.get_added_tokens_decoder().values() if token.special]
        self._control = re.compile("|".join(map(re.escape, controls)) or "(?!)")

    def tokens(self, messages: Messages) -> list[str]:
        """The prompt, up to where the model's answer begins."""
        # A player who types the model's end-of-turn token must not get to write the next turn.
        plain = [{**message, "content": self._control.sub(" ", message["content"])} for message in messages]
        return self.split(self._template.render(messages=plain, add_generation_prompt=True))

    def fixed_length(self, messages: Messages) -> int:
        """How many of the prompt's tokens are the same whatever the last message says."""
        one, other = (self.tokens([*messages[:-1], {**messages[-1], "content": words}]) for words in ("A", "B"))
        differs = next(place for place, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1])
        return max(differs - 1, 0)  # The token before may merge with what follows it.

    def split(self, text: str) -> list[str]:
        return list(self.tokenizer.encode(text, add_special_tokens=False).tokens)
