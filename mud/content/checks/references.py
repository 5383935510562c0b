"""Checks that each id is defined once, and that each reference names something of the right kind."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from mud.content.definitions import Area
from mud.content.extensions import WorldFormat
from mud.content.problems import MOST_SUGGESTIONS, Problem, did_you_mean, quoted
from mud.content.values import Definition
from mud.content.world import WorldSettings
from mud.content.world_file import Reference, WorldFile, references_in
from mud.content.yaml_source import YamlSource

DECLARED_KINDS = ("counters", "origins", "stats")  # In world.yaml, so their names clash with no id.
KIND_NAMES = {
    "rooms": "room",
    "doors": "door",
    "items": "item",
    "npcs": "NPC",
    "quests": "quest",
    "interactions": "interaction",
    "verbs": "verb",
    "triggers": "trigger",
    "obstacles": "obstacle",
    "lore": "lore entry",
}


@dataclass(frozen=True, slots=True)
class DefinedId:
    """The kind of definition that an id names, and the file that defines it."""

    kind: str
    source: YamlSource


def index_ids(areas: Sequence[WorldFile[Area]]) -> tuple[dict[str, DefinedId], list[Problem]]:
    """Where each id is defined, and the problems of those defined twice."""
    defined: dict[str, DefinedId] = {}
    duplicates = []
    for area in areas:
        for kind, ids in area.ids.items():
            found = DefinedId(kind, area.source)
            for id_ in ids:
                first = defined.setdefault(id_, found)
                if first is not found:
                    where = f"{first.source.name}:{first.source.line_of((first.kind, id_))}"
                    message = f"duplicate id {quoted(id_)}; it is already the {_name_of(first.kind)} at {where}"
                    duplicates.append(area.source.problem((kind, id_), message))
    return defined, duplicates


def broken_references(
    settings: WorldFile[WorldSettings],
    areas: Sequence[WorldFile[Area]],
    defined: dict[str, DefinedId],
    world_format: WorldFormat,
) -> Iterator[Problem]:
    # An unreadable file hides its ids, and references to them would be reported beside the one real mistake.
    unreadable = [area.source.content.decode(errors="replace") for area in areas if not area.readable]
    if not all(unreadable):
        return
    perhaps_defined = {word for text in unreadable for word in re.findall(r"[\w.-]+", text)}

    declared = {kind: getattr(settings.model, kind, None) for kind in DECLARED_KINDS}

    def is_broken(id_: str, kinds: tuple[str, ...]) -> bool:
        if kinds[0] in declared:  # They are unknown while world.yaml has errors.
            return settings.model is not None and id_ not in (declared[kinds[0]] or ())
        return found.kind not in kinds if (found := defined.get(id_)) else id_ not in perhaps_defined

    files: list[tuple[WorldFile[Any], type[Definition]]] = [(settings, WorldSettings), *((a, Area) for a in areas)]
    broken = (
        (file.source, reference)
        for file, model in files
        if any(is_broken(id_, kinds) for kinds, ids in file.referred.items() for id_ in ids)
        for reference in references_in(file.source, model, world_format)
        if is_broken(reference.id, reference.refers.kinds)
    )
    for count, (source, reference) in enumerate(broken):
        if (kind := reference.refers.kinds[0]) in declared:
            yield source.problem(reference.trail, _undeclared(reference.id, kind, declared[kind] or ()))
        else:
            yield source.problem(reference.trail, _explained(reference, defined, suggest=count < MOST_SUGGESTIONS))


def _undeclared(name: str, kind: str, known: Collection[str]) -> str:
    if kind == "stats":
        return f"{quoted(name)} is not one of {', '.join(known)}{did_you_mean(name, known)}"
    advice = did_you_mean(name, known) or f"; declare it under '{kind}' in world.yaml"
    return f"there is no {kind.removesuffix('s')} {quoted(name)}{advice}"


def _name_of(kind: str) -> str:
    return KIND_NAMES.get(kind) or f"'{kind}' entry"


def _explained(reference: Reference, defined: dict[str, DefinedId], *, suggest: bool) -> str:
    kinds = reference.refers.kinds
    message = f"there is no {' or '.join(_name_of(kind) for kind in kinds)} {quoted(reference.id)}"
    if reference.id in defined:
        message += f" (that is the id of the {_name_of(defined[reference.id].kind)})"
    if suggest:
        known = [id_ for id_, found in defined.items() if found.kind in kinds]
        message += did_you_mean(reference.id, [*known, *reference.refers.words])
    return message
