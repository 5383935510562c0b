"""Turns messages into a model's own tokens, by its chat template."""

import json
import re
from collections.abc import Mapping, Sequence
from datetime import datetime
from pathlib import Path

from jinja2.sandbox import ImmutableSandboxedEnvironment
from tokenizers import Tokenizer

from mud.agent.local.runtimes.runtime import Tokens, shared_length

Messages = Sequence[Mapping[str, str]]
# Transformers' own tag, which marks the assistant's words for training.
_GENERATION_TAG = re.compile(r"(\{%-?\s*)(end)?generation(\s*-?%\})")


class ChatFormat:
    """A prepared model's tokenizer and chat template."""

    def __init__(self, folder: Path) -> None:
        chat = json.loads((folder / "chat.json").read_text(encoding="utf-8"))
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.tokenizer.no_truncation()
        self.tokenizer.no_padding()
        self.context_tokens: int = chat["context_tokens"]
        self.stop_tokens = frozenset(chat["stop_tokens"])
        # The same sandbox and options as transformers, which these templates are written for.
        jinja = ImmutableSandboxedEnvironment(
            trim_blocks=True, lstrip_blocks=True, extensions=["jinja2.ext.loopcontrols"]
        )
        # Some templates give the date. It is fixed, or midnight would spoil every cached prompt.
        made = datetime.fromtimestamp((folder / "chat.json").stat().st_mtime)
        names = {**chat["special_tokens"], "strftime_now": made.strftime, "enable_thinking": False}
        source = _GENERATION_TAG.sub(lambda tag: tag[1] + ("endif" if tag[2] else "if true") + tag[3], chat["template"])
        self._template = jinja.from_string(source, globals=names)
        added = self.tokenizer.get_added_tokens_decoder().values()
        controls = [token.content for token in added if token.special or token.content.startswith("<")]
        self._control = re.compile("|".join(map(re.escape, controls)) or "(?!)")

    def prompt(self, messages: Messages) -> Tokens:
        """Up to where the model goes on. A last message of the assistant's is the beginning of its answer."""
        # A player who types the model's end-of-turn token must not get to write the next turn.
        plain = [{**message, "content": self._plain(message["content"])} for message in messages]
        begun = plain.pop()["content"] if plain[-1]["role"] == "assistant" else ""
        text = self._template.render(messages=plain, add_generation_prompt=True) + begun
        return tuple(self.tokenizer.encode(text, add_special_tokens=False).ids)

    def unfinished_prompt(self, messages: Messages) -> Tokens:
        """The tokens that stay the same however the last message goes on."""
        *earlier, last = messages
        one, other = (self.prompt([*earlier, {**last, "content": f"{last['content']}\n{word}"}]) for word in "AB")
        return one[: shared_length(one, other)]

    def answers(self, texts: Sequence[str]) -> list[Tokens]:
        encoded = self.tokenizer.encode_batch([self._plain(text) for text in texts], add_special_tokens=False)
        return [tuple(each.ids) for each in encoded]

    def _plain(self, text: str) -> str:
        return self._control.sub(" ", text)
