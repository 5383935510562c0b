"""Takes the JSON and the pictures out of a JSON, PNG or CHARX file, within limits. Nothing is unpacked to disk."""

import binascii
import json
import struct
import zlib
from base64 import b64decode
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo, is_zipfile

from mud.building.importers.report import WorldImportError
from mud.content.portraits import LARGEST_PORTRAIT, PNG_SIGNATURE, picture_suffix

LARGEST_FILE = 128 << 20
LARGEST_JSON = 16 << 20
DEEPEST_NESTING = 64
MOST_CONTAINERS = 500_000  # Lists and objects in the JSON.
MOST_MEMBERS = 10_000
MOST_CHUNKS = 100_000

_TEXT_CHUNKS = (b"tEXt", b"zTXt", b"iTXt")
# What a picture needs to be drawn or animated. Any other chunk may hold the card, whose secrets are not for players.
_DRAWN_CHUNKS = frozenset(b"IHDR PLTE IDAT IEND tRNS gAMA cHRM sRGB iCCP sBIT pHYs acTL fcTL fdAT".split())
_ASSET_KEYWORD = "chara-ext-asset_"


@dataclass(frozen=True, slots=True)
class Container:
    """The contents of an imported file."""

    document: Any
    picture: bytes | None = None  # The file itself, if it is a picture.
    # Readers of embedded files, by URI. Each raises `WorldImportError`.
    assets: Mapping[str, Callable[[], bytes]] = field(default_factory=dict)


def unpack(content: bytes) -> Container:
    """Tell a file's kind from its bytes, and read it. Raises `WorldImportError`."""
    if len(content) > LARGEST_FILE:
        raise WorldImportError(f"it is over {LARGEST_FILE >> 20} MiB")
    if content.startswith(PNG_SIGNATURE):
        return _from_png(content)
    # RisuAI also writes a CHARX after the end of a JPEG.
    if content.startswith(b"PK") or (picture_suffix(content) and is_zipfile(BytesIO(content))):
        return _from_charx(content)
    if picture_suffix(content) or content.startswith(b"GIF8"):
        raise WorldImportError("it is a picture with no character card in it; cards come as PNG, JSON or CHARX")
    return Container(_parsed(content, "it"))


def without_metadata(picture: bytes) -> bytes:
    """A PNG with only the chunks that draw it. Any other picture is returned as it is."""
    if not picture.startswith(PNG_SIGNATURE):
        return picture
    return PNG_SIGNATURE + b"".join(whole for kind, whole in _chunks(picture) if kind in _DRAWN_CHUNKS)


def from_base64(text: bytes | str, what: str) -> bytes:
    try:
        return b64decode((text.encode() if isinstance(text, str) else text) + b"==")
    except (binascii.Error, UnicodeError):
        raise WorldImportError(f"{what} is damaged: it is not base64") from None


def _parsed(content: bytes, what: str) -> Any:
    if len(content) > LARGEST_JSON:
        raise WorldImportError(f"{what} is over {LARGEST_JSON >> 20} MiB of JSON")
    if not content.strip():
        raise WorldImportError(f"{what} is empty")
    if content.count(b"[") + content.count(b"{") > MOST_CONTAINERS:
        raise WorldImportError(f"{what} has over {MOST_CONTAINERS:,} brackets")
    too_deep = WorldImportError(f"{what} is nested over {DEEPEST_NESTING} deep")
    try:
        document = json.loads(content, strict=False)  # Not strict, since cards edited by hand have raw line breaks.
    except RecursionError:
        raise too_deep from None
    except UnicodeError:
        raise WorldImportError(f"{what} is not a PNG, a CHARX, or JSON in UTF-8") from None
    except json.JSONDecodeError as error:
        raise WorldImportError(f"{what} is not valid JSON: {error.msg} at line {error.lineno}") from None
    except ValueError:
        raise WorldImportError(f"{what} has a number that is too long") from None
    level = [document]
    for _depth in range(DEEPEST_NESTING):
        inside = (each.values() if isinstance(each, dict) else each for each in level if isinstance(each, dict | list))
        level = [value for values in inside for value in values if isinstance(value, dict | list)]
    if level:
        raise too_deep
    return document


def _chunks(png: bytes) -> Iterator[tuple[bytes, memoryview]]:
    """Each chunk's type, and its bytes from its length to its checksum."""
    at = len(PNG_SIGNATURE)
    for _count in range(MOST_CHUNKS):
        if at == len(png):
            return
        length, kind = struct.unpack(">I4s", png[at : at + 8].ljust(8))
        if at + length + 12 > len(png):
            raise WorldImportError("the PNG is cut short; download it again")
        yield kind, memoryview(png)[at : at + length + 12]
        if kind == b"IEND":
            return
        at += length + 12
    raise WorldImportError(f"the PNG has over {MOST_CHUNKS:,} chunks")


def _from_png(png: bytes) -> Container:
    cards: dict[str, Callable[[], bytes]] = {}
    assets: dict[str, Callable[[], bytes]] = {}
    for kind, whole in _chunks(png):
        if kind in _TEXT_CHUNKS:
            name, _zero, body = bytes(whole[8:-4]).partition(b"\0")
            keyword = name.decode("latin-1")
            if keyword.startswith(_ASSET_KEYWORD):
                path = keyword.removeprefix(_ASSET_KEYWORD).lstrip(":")
                assets[f"__asset:{path}"] = partial(_chunk_content, kind, body)
            else:
                cards.setdefault(keyword.lower(), partial(_chunk_content, kind, body))
    if (read := cards.get("ccv3") or cards.get("chara")) is None:
        raise WorldImportError(
            "it is a picture with no character card in it. "
            "Chat apps and picture editors often strip the card out, so download the original file"
        )
    return Container(_parsed(read(), "the card in it"), png, assets)


def _chunk_content(kind: bytes, body: bytes) -> bytes:
    is_packed = kind == b"zTXt" or (kind == b"iTXt" and body.startswith(b"\1"))
    if kind != b"tEXt":
        body = body[1:] if kind == b"zTXt" else body[2:].split(b"\0", 2)[-1]
    if is_packed:
        inflater = zlib.decompressobj()
        try:
            body = inflater.decompress(body, 2 * LARGEST_JSON)
        except zlib.error:
            raise WorldImportError("the card in it is damaged") from None
        if inflater.unconsumed_tail:
            raise WorldImportError(f"the card in it unpacks to over {LARGEST_JSON >> 20} MiB")
    return body if body.lstrip().startswith(b"{") else from_base64(body, "the card in it")


def _from_charx(content: bytes) -> Container:
    # Counted first, since opening an archive reads its whole directory.
    if content.count(b"PK\x01\x02") > MOST_MEMBERS:
        raise WorldImportError(f"the archive holds over {MOST_MEMBERS:,} files")
    try:
        archive = ZipFile(BytesIO(content))
    except (BadZipFile, ValueError, NotImplementedError, OverflowError):
        raise WorldImportError("the archive is damaged or cut short; download it again") from None
    members = {member.filename: member for member in archive.infolist() if not member.filename.endswith("/")}
    if (card := members.pop("card.json", None)) is None:
        raise WorldImportError("the archive has no card.json at its top, so it is not a CHARX")
    assets = {f"embeded://{name}": partial(_member, archive, each, LARGEST_PORTRAIT) for name, each in members.items()}
    return Container(_parsed(_member(archive, card, LARGEST_JSON), "its card.json"), None, assets)


def _member(archive: ZipFile, member: ZipInfo, most: int) -> bytes:
    name = repr(member.filename[:80])
    if member.flag_bits & 1:
        raise WorldImportError(f"{name} in the archive is encrypted")
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # Python cannot bound what the others unpack to.
        raise WorldImportError(f"{name} in the archive is packed with a method other than deflate")
    if member.file_size > most:
        raise WorldImportError(f"{name} in the archive unpacks to over {most >> 20} MiB")
    try:
        with archive.open(member) as file:
            return file.read(most)
    except (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError):
        raise WorldImportError(f"{name} in the archive is damaged") from None
