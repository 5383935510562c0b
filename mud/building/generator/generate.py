"""Runs the generator: has the model write an outline's parts, and makes world files that are proven to be winnable."""

import tempfile
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path

from mud.building.generator.area import AreaDraft
from mud.building.generator.manuscript import TYPED, Manuscript, Part
from mud.building.generator.outline import Outline
from mud.building.generator.parts import sections_of
from mud.building.generator.walkthrough import Walkthrough
from mud.building.generator.writers import Writer
from mud.building.importers.convert.yaml_writer import as_yaml
from mud.building.playtest import playtest
from mud.building.world_check import check
from mud.building.world_files import write_files
from mud.content.world import FORMAT

LONGEST_PREMISE = 1_000
AREA_SCHEMA = "yaml-language-server: $schema=../schema/area.json"
WORLD_SCHEMA = "yaml-language-server: $schema=schema/world.json"


class GenerationError(Exception):
    """Nothing could be generated. The message says why."""


@dataclass(frozen=True, slots=True)
class Progress:
    """A part has been written."""

    done: int
    total: int
    section: str
    begins_section: bool
    part: Part
    text: str
    is_stock: bool


def clean_premise(premise: str) -> str:
    """The premise as one line, or `GenerationError`."""
    premise = "".join(filter(str.isprintable, " ".join(premise.split())))
    if len(premise) > LONGEST_PREMISE or not any(map(str.isalnum, premise)):
        raise GenerationError(f"Describe it in a sentence or two, of at most {LONGEST_PREMISE:,} characters.")
    return premise


async def write_manuscript(outline: Outline, writer: Writer, report: Callable[[Progress], None]) -> Manuscript:
    """Have every part written. Raises `ModelError`."""
    text, sections = Manuscript(), sections_of(outline)
    done, total = 0, sum(len(section.parts) for section in sections)
    for section in sections:
        async for part in writer.write(section.parts, text):
            done += 1
            is_first, is_stock = part == section.parts[0], part.key in text.stock_keys
            report(Progress(done, total, section.name, is_first, part, text[part.key], is_stock))
    return text


def stock_notice(text: Manuscript) -> str:
    """A sentence on how much the model did not write, or nothing if it wrote all."""
    share = f"{len(text.stock_keys)} of {len(text.parts)}"
    return f"The model gave nothing usable for {share} parts, which have stock text." if text.stock_keys else ""


def winnable_world(outline: Outline, text: Manuscript, premise: str, title: str | None = None) -> dict[str, str]:
    """A world's files by name, which pass `mud check` and their playtests. It blocks.

    A name can meet its rules and still confuse the parser. If so, it is replaced in `text` by its stock name.
    """
    while fault := _first_fault(files := _world_files(outline, text, premise, title)):
        names = [part for key, part in text.parts.items() if part.is_name and key not in text.stock_keys]
        suspects = [part for part in names if part.kind in TYPED and text[part.key].replace(".", "") in fault]
        left = suspects or names or [part for key, part in text.parts.items() if key not in text.stock_keys]
        if not left:
            raise GenerationError(f"The world that was made does not work: {fault}")
        culprits = (part for part in suspects if _works_without(part, outline, text))
        text.use_stock(next(culprits, left[-1]))
    return files


def _works_without(part: Part, outline: Outline, text: Manuscript) -> bool:
    (trial := deepcopy(text)).use_stock(part)
    return not _first_fault(_world_files(outline, trial, "", None))


def walkthroughs(outline: Outline, text: Manuscript, stem: str, arrival: str = "") -> dict[str, str]:
    """A playtest for each ending, by file name. `arrival` is the steps that lead to the first room."""
    names = {"ending": stem, "other_ending": f"{stem}_kept"}
    return {
        f"playtests/{name}.txt": f"# Finishes the quest, so it gives every puzzle away.\n{arrival}"
        + str(Walkthrough(outline, text, ending))
        for ending, name in names.items()
        if ending in text.texts
    }


def _world_files(outline: Outline, text: Manuscript, premise: str, title: str | None) -> dict[str, str]:
    area = AreaDraft(outline, text)
    settings = {
        "format": FORMAT,
        "title": title or text["title"],
        "start": area.ids["room0"],
        "intro": text.fill("{intro} {patron} wants to talk to you."),
        "style": f"The mood is {text['mood'].lower()}. Two or three short sentences, in the second person.",
    }
    return {
        "world.yaml": as_yaml(settings, [WORLD_SCHEMA, f"Generated from the premise: {premise}"]),
        f"areas/{area.ids['title']}.yaml": as_yaml(area.document(), [AREA_SCHEMA]),
        **walkthroughs(outline, text, area.ids["title"]),
    }


def _first_fault(files: dict[str, str]) -> str:
    """The first error, warning or failing step of a playtest, or nothing."""
    with tempfile.TemporaryDirectory(prefix="hearthwick-") as folder:
        write_files(Path(folder), {name: content.encode() for name, content in files.items()})
        checked = check(Path(folder))
    if checked.world is None or checked.warnings:
        return str(checked)
    tests = (playtest(checked.world, content, name) for name, content in files.items() if name.endswith(".txt"))
    return next((str(test) for test in tests if test.failure), "")
