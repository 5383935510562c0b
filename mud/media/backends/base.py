"""The interface of a media backend, and detection of the file formats that one may return."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol

from mud.agent.model import Fault, ModelError

# Magic numbers, since a server's Content-Type can't be trusted. SVG is left out, as it can hold a script.
PICTURES = {"png": rb"\x89PNG\r\n\x1a\n", "jpg": rb"\xff\xd8\xff", "webp": rb"RIFF....WEBP"}
SOUNDS = {
    "aac": rb"\xff[\xf0\xf1\xf8\xf9]",
    "mp3": rb"ID3|\xff[\xe2-\xff]",
    "wav": rb"RIFF....WAVE",
    "ogg": rb"OggS",
    "flac": rb"fLaC",
}


@dataclass(frozen=True, slots=True)
class MediaFile:
    """A generated picture or sound."""

    content: bytes
    suffix: str


class MediaBackend(Protocol):
    """Generates a picture or a sound from text."""

    name: str  # For the log.
    fingerprint: str  # Every setting that affects the output, for cache keys.
    slots: int  # How many files it can generate at once.

    def price(self, words: str) -> int:
        """The cost of generating from this text, in budget tokens."""

    def routes(self) -> Mapping[str, Fault | None]:
        """A name for each key that it uses, or for itself if it has none, and why that key was last refused."""

    async def make(self, words: str) -> MediaFile:
        """Generate a file, or raise `ModelError`."""

    async def close(self) -> None: ...


def detect_format(content: bytes, kinds: Mapping[str, bytes]) -> MediaFile:
    """Identify a file as one of `kinds` by its first bytes, or raise `ModelError`."""
    for suffix, start in kinds.items():
        if re.match(start, content, re.DOTALL):
            return MediaFile(content, suffix)
    raise ModelError(Fault.BAD_REPLY, f"what came back is none of {', '.join(kinds)}")
