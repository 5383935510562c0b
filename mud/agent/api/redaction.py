"""Removes API keys from what a server sends back, since some servers echo them."""

from collections.abc import Iterable
from dataclasses import replace

from mud.agent.model import ModelError, Reply

MASK = "[key]"
LONGEST_DETAIL = 300


def redact_error(error: ModelError, keys: Iterable[str]) -> ModelError:
    """The error with its detail as one short line that holds no key."""
    detail = error.detail
    for key in sorted(keys, key=len, reverse=True):
        detail = detail.replace(key, MASK)
    line = "".join(each if each.isprintable() else " " for each in detail[:LONGEST_DETAIL])
    return type(error)(error.fault, line, error.retry_after)


class Redactor:
    """Replaces keys with a mask, in whole texts or in a stream."""

    def __init__(self, keys: Iterable[str]) -> None:
        # Local servers are given words such as "ollama" or "anything" for a key, and prose may use those.
        secret = (key for key in keys if len(key) >= 16 or (len(key) >= 6 and not key.isalpha()))
        self._keys = sorted(secret, key=len, reverse=True)
        self._held = ""

    def clean(self, text: str) -> str:
        for key in self._keys:
            text = text.replace(key, MASK)
        return text

    def clean_reply(self, reply: Reply) -> Reply:
        if not self._keys:
            return reply
        calls = tuple(
            replace(call, arguments=self.clean(call.arguments), extra_content=self.clean(call.extra_content))
            for call in reply.calls
        )
        text, reasoning, details = map(self.clean, (reply.text, reply.reasoning, reply.reasoning_details))
        return replace(reply, text=text, calls=calls, reasoning=reasoning, reasoning_details=details)

    def feed(self, piece: str) -> str:
        """Clean a stream, holding back any ending that could grow into a key."""
        text = self.clean(self._held + piece)
        starts = range(max(0, len(text) - len(self._keys[0])), len(text)) if self._keys else ()
        safe = next((at for at in starts if any(key.startswith(text[at:]) for key in self._keys)), len(text))
        self._held = text[safe:]
        return text[:safe]

    def finish(self) -> str:
        return self._held
