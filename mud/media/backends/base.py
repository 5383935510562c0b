"""What turns words into a file, and the kinds of file that may come of it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol

from mud.agent.model import Fault, ModelError

# By their first bytes, since a server's own label can't be trusted. SVG is left out, as it can hold a script.
PICTURES = {"png": rb"\x89PNG\r\n\x1a\n", "jpg": rb"\xff\xd8\xff", "webp": rb"RIFF....WEBP"}
SOUNDS = {
    "aac": rb"\xff[\xf0\xf1\xf8\xf9]",
    "mp3": rb"ID3|\xff[\xe2-\xff]",
    "wav": rb"RIFF....WAVE",
    "ogg": rb"OggS",
    "flac": rb"fLaC",
}


@dataclass(frozen=True, slots=True)
class Made:
    content: bytes
    suffix: str


class Maker(Protocol):
    name: str  # For the log.
    recipe: str  # All but the words that decides what is made.
    slots: int  # How many it makes at a time.

    def price(self, words: str) -> int:
        """In the budgets' tokens."""

    async def make(self, words: str) -> Made:
        """Raises ModelError."""

    async def close(self) -> None: ...


def recognised(content: bytes, kinds: Mapping[str, bytes]) -> Made:
    for suffix, start in kinds.items():
        if re.match(start, content, re.DOTALL):
            return Made(content, suffix)
    raise ModelError(Fault.BAD_REPLY, f"what came back is none of {', '.join(kinds)}")
