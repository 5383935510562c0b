"""Turns the bytes of a card or lorebook into the files to add to a world. It reads and writes nothing itself.

`personality` and `description` become the persona, and what is too long for it becomes lore that only the NPC knows. In
a new world, the scenario is the room and the first message is the intro. In an existing one, the scenario and the book
are known only to the NPC, so that several cards stay apart, and a trigger shows the greeting.
"""

import re
import textwrap
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from mud.building.importers.cards.card import Card, card_data, name_in, read_card
from mud.building.importers.cards.containers import unpack
from mud.building.importers.cards.fields import Fields, Macros, one_line
from mud.building.importers.cards.lorebook import Entry, convert_book, in_parts, is_lorebook
from mud.building.importers.convert.yaml_writer import WIDTH, as_yaml
from mud.building.importers.report import ImportReport, WorldImportError
from mud.content.definitions import Area
from mud.content.portraits import picture_suffix
from mud.content.problems import did_you_mean
from mud.content.values import HERE, NOWHERE, PLAYER
from mud.content.world import FORMAT, World
from mud.content.world_file import parse_file
from mud.content.yaml_source import LARGEST_FILE, YamlSource
from mud.engine.words import is_han

LONGEST_ROOM_TEXT = 1500
CHARACTERS_A_FILE = 500_000
UNNAMED_CHARACTER = "the character"
STYLE = "Second person, present tense, one short paragraph. Characters speak in their own voices."


@dataclass(frozen=True, slots=True)
class Imported:
    """What an import adds to a world. Every file is new, so nothing of the author's is overwritten."""

    name: str  # The character's or the book's.
    files: dict[str, bytes]  # By their paths in the world. All but a portrait are UTF-8 text.
    report: ImportReport


def import_card(content: bytes, world: World | None, file_names: Collection[str] = (), room: str = "") -> Imported:
    """Add a card's character to `world`, or with None, make a world around it. Raises `WorldImportError`.

    `file_names` are the paths that the world already uses. `room` is where the character goes, or a new one's name.
    """
    report = ImportReport()
    card = read_card(unpack(content), report)
    draft = _Draft(world, file_names)
    npc = draft.new_id(card.name, "character")
    persona, *more_persona = [*in_parts({"text": card.persona})] or [{"text": ""}]
    for other in world.npcs.values() if world else ():
        if other.name == card.name and other.persona == persona["text"]:
            raise WorldImportError(f"{card.name} is in this world already")
        if other.name == card.name:
            report.warn("a name that is in use", card.name, "players may have to say which they mean")
    area: dict[str, Any] = {}
    opening, scenario = card.greetings[0] if card.greetings else "", " ".join(card.scenario.split())
    if world:
        place = _room_called(world, room)
    else:
        place = draft.new_id(room, "scene")
        described = textwrap.wrap(scenario[: 2 * LONGEST_ROOM_TEXT], LONGEST_ROOM_TEXT)[:1]
        area["rooms"] = {place: {"name": one_line(room) or f"With {card.name}", "description": "".join(described)}}
        draft.add_settings(card.name, place, intro=opening, sample=opening or card.persona)
    area["npcs"] = {npc: _npc(card, place, persona["text"])}
    if card.portrait:
        path = area["npcs"][npc]["portrait"] = draft.new_path("portraits", npc, picture_suffix(card.portrait) or "")
        draft.files[path] = card.portrait
    if world and opening:
        meeting = {"event": {"enter": place}, "when": [{"present": npc}], "once": True, "do": [{"tell": opening}]}
        area["triggers"] = {draft.new_id(f"{npc} opening", npc): meeting}
    draft.add_area(npc, area, card.credits)

    lore = [{"name": "more", "known_to": [npc], **part} for part in more_persona]
    if world or len(scenario) > LONGEST_ROOM_TEXT:
        lore += in_parts({"name": "scenario", "always": True, "text": card.scenario})
    # Beside other characters, a card's book and scenario are its own view of things.
    draft.add_lore(npc, [({"known_to": [npc]} if world else {}) | entry for entry in (*lore, *card.lore)])
    counts = {"greetings": len(card.greetings), "speech examples": len(card.example_speech)}
    counts |= {"portraits": int(bool(card.portrait)), "book entries": len(card.lore)}
    report.counts = _counted({"characters": 1} | {kind: count for kind, count in counts.items() if count})
    return Imported(card.name, draft.files, report)


def import_lorebook(content: bytes, world: World | None, file_names: Collection[str] = (), name: str = "") -> Imported:
    """Add a lorebook, or a card's book, to `world`, or to a new one of one room. Raises `WorldImportError`.

    `name` is for a book that does not name itself, and is usually its file's.
    """
    report, document = ImportReport(), unpack(content).document
    character = ""
    if data := card_data(document):
        character = next(filter(None, reversed(name_in(data, report))), "")
        if not is_lorebook(document := data.get("character_book")):
            raise WorldImportError("the card has no book in it; mud import card brings in its character")
    elif isinstance(document, dict) and is_lorebook(document.get("data")):
        document = document["data"]
    if not is_lorebook(document):
        raise WorldImportError("it is JSON, but not a lorebook: it has no entries")
    if not character and re.search(r"\{\{char\}\}", str(document["entries"]), re.IGNORECASE):
        report.warn("no character to fill in", "{{char}}", f'it is written as "{UNNAMED_CHARACTER}"')
    entries = convert_book(document, Macros(character or UNNAMED_CHARACTER, report), report)
    known = {(entry.text, entry.keys) for entry in world.lore.values()} if world else set()
    fresh = [entry for entry in entries if (entry["text"], tuple(entry["keys"])) not in known]
    if not fresh:
        raise WorldImportError("all of it is in this world already" if entries else "the book has no entry with text")
    report.leave_out("entries that the world already has", len(entries) - len(fresh))
    name = one_line(Fields(document, report).text("name") or character or name) or "Lore"
    draft = _Draft(world, file_names)
    if world is None:
        start = draft.new_id("start", "start")
        draft.add_settings(name, start, intro="", sample=fresh[0]["text"])
        draft.add_area(start, {"rooms": {start: {"name": name}}})
    draft.add_lore(_slug(name) or "book", fresh)
    report.counts = _counted({"entries": len(fresh)})
    return Imported(name, draft.files, report)


def _counted(counts: dict[str, int]) -> dict[str, int]:
    return {kind.replace("entries", "entry") if count == 1 else kind: count for kind, count in counts.items()}


def _npc(card: Card, place: str, persona: str) -> dict[str, Any]:
    return {
        "name": card.name,
        "proper": True,
        "aliases": [card.nickname] if card.nickname not in ("", card.name) else [],
        "in": place,
        "companion": True,
        "persona": persona,
        "greeting": "".join(card.greetings[:1]),
        "alternate_greetings": card.greetings[1:],
        "example_speech": card.example_speech,
    }


def _room_called(world: World, written: str) -> str:
    if not written or written in world.rooms:
        return written or world.settings.start
    wanted = written.strip().casefold()
    found = [id_ for id_, room in world.rooms.items() if wanted in (id_.casefold(), room.name.casefold())]
    if len(found) > 1:
        raise WorldImportError(f"several rooms are called {written!r}; use an id, such as {found[0]} or {found[1]}")
    if not found:
        raise WorldImportError(f"the world has no room {written!r}{did_you_mean(written, world.rooms)}")
    return found[0]


def _slug(name: str) -> str:
    """Letters, digits and underscores alone, so that a name can neither leave its folder nor hide its file."""
    return "_".join(re.findall(r"[^\W_]+", name.casefold()))[:30].strip("_")


class _Draft:
    """The new files, with ids and paths that clash with nothing in the world."""

    def __init__(self, world: World | None, file_names: Collection[str]) -> None:
        self.files: dict[str, bytes] = {}
        self._paths = {name.casefold() for name in file_names}  # Some file systems ignore case.
        self._ids = {NOWHERE, PLAYER, HERE}
        self._tries: Counter[str] = Counter()
        if world:
            self._ids.update(*(world.definitions(kind) for kind in (*Area.model_fields, *world.sections)))

    def new_id(self, name: str, otherwise: str, prefix: str = "") -> str:
        id_ = stem = prefix + (_slug(name) or otherwise)
        while id_ in self._ids:
            self._tries[stem] += 1
            id_ = f"{stem}_{self._tries[stem] + 1}"
        self._ids.add(id_)
        return id_

    def new_path(self, folder: str, stem: str, suffix: str) -> str:
        path, number = f"{folder}/{stem}.{suffix}", 1
        while path in self._paths:
            number += 1
            path = f"{folder}/{stem}_{number}.{suffix}"
        self._paths.add(path)
        return path

    def add_settings(self, title: str, start: str, *, intro: str, sample: str) -> None:
        is_chinese = 3 * sum(map(is_han, sample)) > len(sample) and not re.search("[\u3040-\u30ff]", sample)
        settings = {"format": FORMAT, "title": title, "start": start, "language": "zh" if is_chinese else ""}
        self.files["world.yaml"] = as_yaml(settings | {"intro": intro, "style": STYLE}).encode()

    def add_area(self, stem: str, area: dict[str, Any], comments: Collection[str] = ()) -> None:
        """Add an area file, having checked that it will load."""
        path = self.new_path("areas", stem, "yaml")
        content = as_yaml(area, [line for comment in comments for line in textwrap.wrap(comment, WIDTH)]).encode()
        if len(content) > LARGEST_FILE:
            raise WorldImportError(f"it would make a world file of over {LARGEST_FILE >> 20} MiB")
        if problems := parse_file(YamlSource(path, content), Area)[0].problems:
            raise WorldImportError(f"it would not make a valid world file: {problems[0].message}")
        self.files[path] = content

    def add_lore(self, stem: str, entries: list[Entry]) -> None:
        for batch in _batches(entries):
            titles = (entry.get("name") or "".join(entry.get("keys", [])[:1]) for entry in batch)
            ids = [self.new_id(title, "entry", prefix=f"{stem}.") for title in titles]
            self.add_area(f"{stem}_lore", {"lore": dict(zip(ids, batch, strict=True))})


def _batches(entries: list[Entry]) -> Iterator[list[Entry]]:
    batch: list[Entry] = []
    size = 0
    for entry in entries:
        batch.append(entry)
        if (size := size + len(str(entry))) > CHARACTERS_A_FILE:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
