"""Reads a Character Card of any version into one record."""

import re
from dataclasses import dataclass
from typing import Any

from mud.building.importers.cards.containers import Container, from_base64, without_metadata
from mud.building.importers.cards.fields import Fields, Macros, leave_out_named, one_line
from mud.building.importers.cards.lorebook import LONGEST_TEXT, Entry, convert_book, is_lorebook
from mud.building.importers.report import ImportReport, WorldImportError
from mud.content.portraits import LARGEST_PORTRAIT, picture_suffix

NEWEST_VERSION = 3.0
LONGEST_NAME = 60
MOST_GREETINGS = 50
MOST_EXAMPLES = 20

_START = re.compile(r"<START>", re.IGNORECASE)
_NAME_KEYS = ("name", "char_name")
_BOOKKEEPING = (
    "spec",
    "spec_version",
    "avatar",
    "chat",
    "create_date",
    "creation_date",
    "modification_date",
    "metadata",
)
_INSTRUCTIONS = ("system_prompt", "post_history_instructions")


@dataclass(frozen=True, slots=True)
class Card:
    """A card's text with its macros filled in, its book as `lore` entries, and its portrait."""

    name: str
    nickname: str
    persona: str
    scenario: str
    greetings: list[str]
    example_speech: list[str]
    lore: list[Entry]
    portrait: bytes | None
    credits: list[str]  # Its creator, source and notes, for whoever keeps the world.


def card_data(document: object) -> dict[str, Any] | None:
    """The object that holds a card's fields, or None if the document is no card."""
    if not isinstance(document, dict):
        return None
    data = document["data"] if isinstance(document.get("data"), dict) else document
    has_character = any(key in data for key in ("description", "personality", "first_mes", "char_persona"))
    is_card = has_character or str(document.get("spec")).startswith("chara_card")
    return data if is_card and not is_lorebook(data) else None


def name_in(data: dict[str, Any], report: ImportReport) -> tuple[str, str]:
    """A card's name, and its nickname if it has one."""
    fields, macros = Fields(data, report), Macros("", report)
    name, nickname = (macros.fill(fields.text(*keys)).replace("{player}", "you") for keys in (_NAME_KEYS, ["nickname"]))
    return one_line(name or nickname, LONGEST_NAME), one_line(nickname, LONGEST_NAME)


def read_card(container: Container, report: ImportReport) -> Card:
    """Raises `WorldImportError` if the file holds no card."""
    document = container.document
    if (data := card_data(document)) is None:
        if is_lorebook(document) or (isinstance(document, dict) and is_lorebook(document.get("data"))):
            raise WorldImportError("it is a lorebook and not a card; use mud import lorebook")
        raise WorldImportError("it is JSON, but not a character card: it has no description, personality or first_mes")
    name, nickname = name_in(data, report)
    if not name:
        raise WorldImportError("the card has no name")
    if (Fields(document, report).number("spec_version") or 0) > NEWEST_VERSION:
        report.warn("a newer kind of card", name, f"only what version {NEWEST_VERSION} has is read")
    fields, macros = Fields(data, report), Macros(nickname or name, report)

    def text(*keys: str) -> str:
        return _START.sub("", macros.fill(fields.text(*keys))).strip()

    extensions = Fields(fields.raw("extensions"), report)
    greetings = [
        *fields.texts("first_mes", "char_greeting"),
        *fields.texts("alternate_greetings"),
        *fields.texts("group_only_greetings"),
        *extensions.texts("group_greetings"),
    ]
    examples = _START.split(fields.text("mes_example", "example_dialogue"))
    book = fields.raw("character_book")
    report.leave_out("a character_book with no list of entries", bool(book) and not is_lorebook(book))
    card = Card(
        name,
        nickname,
        # The summary first, since a small model is given only the start.
        persona="\n\n".join(filter(None, (text("personality"), text("description", "char_persona")))),
        scenario=text("scenario", "world_scenario"),
        greetings=_bounded(greetings, MOST_GREETINGS, "greetings", macros),
        example_speech=_bounded(examples, MOST_EXAMPLES, "example conversations", macros),
        lore=convert_book(book, macros, report) if is_lorebook(book) else [],
        portrait=_portrait(container, fields.raw("assets"), report),
        credits=_credits(fields),
    )
    for key in _INSTRUCTIONS:
        report.leave_out(f"{key} (a card cannot instruct the narrator)", bool(fields.raw(key)))
    if (linked := extensions.text("world")) and not card.lore:
        report.warn("a lorebook that is not in the file", one_line(linked), "add it with mud import lorebook")
    if Fields(extensions.raw("depth_prompt"), report).text("prompt"):
        report.leave_out("depth_prompt (a card cannot instruct the narrator)")
    extensions.leave_out_unread("the extension")
    fields.leave_out_unread("the field", ignored=(*_BOOKKEEPING, *_NAME_KEYS, "nickname"))
    return card


def _bounded(texts: list[str], most: int, what: str, macros: Macros) -> list[str]:
    texts = [text for text in texts if text.strip()]
    filled = [text for text in map(macros.fill, texts[:most]) if text]
    macros.report.leave_out(f"{what} beyond the first {most}", max(0, len(texts) - most))
    too_long = sum(len(text) > LONGEST_TEXT for text in filled)
    macros.report.leave_out(f"the ends of {what} of over {LONGEST_TEXT:,} characters", too_long)
    return [text[:LONGEST_TEXT] for text in filled]


def _credits(fields: Fields) -> list[str]:
    labelled = {
        "Creator": fields.text("creator"),
        "Version": fields.text("character_version"),
        "Source": ", ".join(fields.texts("source")),
        "Tags": ", ".join(fields.texts("tags")),
        "Notes": fields.text("creator_notes", "creatorcomment"),
    }
    return [f"{label}: {one_line(text, 4000)}" for label, text in labelled.items() if text]


def _portrait(container: Container, assets: object, report: ImportReport) -> bytes | None:
    """The main icon, or else the picture that the card came in. Nothing is fetched from the web."""
    listed = [asset for asset in assets if isinstance(asset, dict)] if isinstance(assets, list) else []
    icons = [asset for asset in listed if asset.get("type") == "icon"]
    main = min(icons, key=lambda asset: asset.get("name") != "main", default={})
    for asset in listed:
        if asset is not main:
            leave_out_named(report, "assets of the type", str(asset.get("type")))
    unlisted = container.assets.keys() - {_uri(asset) for asset in listed}
    report.leave_out("other files inside it, such as scripts and modules", len(unlisted))
    uri = _uri(main)
    if uri.startswith(("http:", "https:")):
        report.leave_out("a portrait on the web (it is not fetched)")
    try:
        if uri.startswith("data:"):
            return _checked(from_base64(uri.partition(",")[2], "it"))
        if uri.startswith(("embeded://", "__asset:")):
            if uri not in container.assets:
                raise WorldImportError("the file that the card names is not there")
            return _checked(container.assets[uri]())
        return _checked(container.picture) if container.picture else None
    except WorldImportError as error:
        report.leave_out(f"the portrait ({error})")
        return None


def _uri(asset: dict[str, Any]) -> str:
    # The specification misspells "embedded", and some editors do not.
    return re.sub("^embedded://", "embeded://", str(asset.get("uri")))


def _checked(picture: bytes) -> bytes:
    if picture_suffix(picture) is None:
        raise WorldImportError("it is not a PNG, JPEG or WebP picture")
    if len(picture := without_metadata(picture)) > LARGEST_PORTRAIT:
        raise WorldImportError(f"it is over {LARGEST_PORTRAIT >> 20} MiB")
    return picture
