"""Loads a world folder: parses each file, then checks them together."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from pathlib import Path

from mud.content.cache import WorldFileCache
from mud.content.checks.consistency import Finding, find_inconsistencies
from mud.content.checks.references import DefinedId, broken_references, index_ids
from mud.content.checks.warnings import find_warnings
from mud.content.definitions import Area
from mud.content.extensions import STANDARD_FORMAT, WorldCheck, WorldFormat
from mud.content.problems import Problem, WorldError
from mud.content.world import World, WorldSettings
from mud.content.world_file import WorldFile
from mud.content.yaml_source import YamlSource

SUFFIXES = (".yaml", ".yml")
MOST_AREA_FILES = 5000


@dataclass(frozen=True)
class WorldReport:
    """The result of checking a world: the world itself, counts, errors and warnings."""

    world: World | None  # None if there are errors.
    counts: dict[str, int]
    errors: list[Problem]
    origins: dict[str, DefinedId] = field(default_factory=dict)
    misreads: list[Problem] = field(default_factory=list)
    settings: YamlSource | None = None

    @cached_property
    def warnings(self) -> list[Problem]:
        """The warnings, computed on first use. While there are errors, there are only the misreads."""
        if (world := self.world) is None or self.settings is None:
            return self.misreads
        from_plugins = _plugin_problems(world, (each.warning_checks for each in world.format.extensions), self.origins)
        return sorted({*_located(find_warnings(world), self.origins, self.settings), *from_plugins, *self.misreads})


def starter_world_folder() -> Path:
    # It stands beside the package, in the wheel as in the repository.
    return Path(__file__).resolve().parents[2] / "world"


def load_world(
    folder: Path, file_cache: WorldFileCache | None = None, *, world_format: WorldFormat = STANDARD_FORMAT
) -> World:
    """Load a world. Raises `WorldError` if it has errors."""
    report = check_world(folder, file_cache, world_format=world_format)
    if report.world is None:
        raise WorldError(report.errors)
    return report.world


def check_world(
    folder: Path,
    file_cache: WorldFileCache | None = None,
    *,
    world_format: WorldFormat = STANDARD_FORMAT,
    edited: Mapping[Path, bytes] | None = None,
) -> WorldReport:
    """Load a world and report its problems. Files that are unchanged in the cache are not parsed again.

    `edited` has contents that stand in for those of some area files, to check an edit before it is written.
    """
    file_cache = file_cache or WorldFileCache()
    settings = settings_paths(folder)
    if len(settings) != 1:
        return _refused(folder / "world.yaml", _why_no_settings(folder, settings))
    paths = area_paths(folder)
    if len(paths) > MOST_AREA_FILES:
        return _refused(folder / "areas", f"there are over {MOST_AREA_FILES} area files")
    return _assembled(folder, world_format, *file_cache.read(settings[0], paths, world_format, edited))


def settings_paths(folder: Path) -> list[Path]:
    return [path for suffix in SUFFIXES if (path := folder / f"world{suffix}").exists()]


def area_paths(folder: Path) -> list[Path]:
    """The area files, without the hidden, swap and backup files that editors leave beside them."""
    areas = folder / "areas"
    return sorted(
        path
        for path in areas.rglob("*")
        if path.suffix.lower() in SUFFIXES
        and not any(part.startswith((".", "#", "~")) for part in path.relative_to(areas).parts)
        and not path.is_dir()
    )


def _assembled(
    folder: Path, world_format: WorldFormat, settings: WorldFile[WorldSettings], areas: Sequence[WorldFile[Area]]
) -> WorldReport:
    origins, errors = index_ids(areas)
    errors += settings.problems + [problem for area in areas for problem in area.problems]
    errors += broken_references(settings, areas, origins, world_format)
    world = None
    if settings.model:
        world = World(
            settings.model, folder, sections={name: {} for name in world_format.sections}, format=world_format
        )
        for area in areas:
            for kind, definitions in area.model or ():
                world.definitions(kind).update(definitions)
        errors += _located(find_inconsistencies(world), origins, settings.source)
        if not errors:  # So that a plug-in's check can trust every reference.
            errors += _plugin_problems(world, (each.error_checks for each in world_format.extensions), origins)
    misreads = settings.misreads + [warning for area in areas for warning in area.misreads]
    return WorldReport(
        None if errors else world, _counts(areas), sorted(set(errors)), origins, misreads, settings.source
    )


def _refused(path: Path, reason: str) -> WorldReport:
    return WorldReport(None, _counts([]), [Problem(str(path), 1, reason)])


def _located(findings: Iterable[Finding], origins: dict[str, DefinedId], settings: YamlSource) -> list[Problem]:
    return [
        (settings if trail[0] in WorldSettings.model_fields else origins[str(trail[1])].source).problem(trail, message)
        for trail, message in findings
    ]


def _plugin_problems(world: World, checks: Iterable[list[WorldCheck]], origins: dict[str, DefinedId]) -> list[Problem]:
    """Each at the definition that it names, or else at the top of world.yaml."""
    return [
        origins[id_].source.problem((origins[id_].kind, id_), message)
        if id_ in origins
        else Problem(str(world.folder / "world.yaml"), 1, message)
        for check in chain.from_iterable(checks)
        for id_, message in check(world)
    ]


def _counts(areas: Sequence[WorldFile[Area]]) -> dict[str, int]:
    counts = {kind: sum(len(area.ids.get(kind, ())) for area in areas) for kind in ("rooms", "exits", "items", "npcs")}
    counts["exits"] = sum(len(room.exits) for area in areas if area.model for room in area.model.rooms.values())
    return counts


def _why_no_settings(folder: Path, found: list[Path]) -> str:
    if found:
        return "both world.yaml and world.yml are here; keep one"
    if folder.is_dir():
        return "this file is missing; a world is a folder with world.yaml and areas/"
    return f"{folder} is not a folder; a world is a folder with world.yaml and areas/"
