"""Reads and checks the picture files that NPCs name as their `portrait`."""

from pathlib import Path

LARGEST_PORTRAIT = 16 << 20
PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"


class PortraitError(Exception):
    """A portrait cannot be used. The message says why."""


def picture_suffix(content: bytes) -> str | None:
    """The usual file suffix for a picture's format, going by its first bytes. None unless PNG, JPEG or WebP."""
    if content.startswith(PNG_SIGNATURE):
        return "png"
    if content.startswith(b"\xff\xd8\xff"):
        return "jpg"
    return "webp" if content[:4] == b"RIFF" and content[8:12] == b"WEBP" else None


def read_portrait(folder: Path, name: str) -> tuple[bytes, str]:
    """A portrait's bytes and suffix. Players can fetch it, so it must be a picture, and inside the world."""
    path = folder / name
    try:
        if not path.is_file():
            raise PortraitError(f"there is no file {name}")
        if not path.resolve().is_relative_to(folder.resolve()):
            raise PortraitError(f"{name} is a link to somewhere outside the world")
        with path.open("rb") as file:
            content = file.read(LARGEST_PORTRAIT + 1)
    except OSError as error:
        raise PortraitError(f"{name} cannot be read: {error.strerror}") from None
    if len(content) > LARGEST_PORTRAIT:
        raise PortraitError(f"{name} is over {LARGEST_PORTRAIT >> 20} MiB")
    if (suffix := picture_suffix(content)) is None:
        raise PortraitError(f"{name} is not a PNG, JPEG or WebP picture")
    return content, suffix
