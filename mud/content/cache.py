"""Caches parsed world files, so that a reload or restart parses only those that changed.

Files are compared by content, not by date. The disk cache holds plain JSON, which is validated like any file.
"""

import hashlib
import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from mud.content.definitions import Area
from mud.content.extensions import STANDARD_FORMAT, WorldFormat
from mud.content.problems import WorldError
from mud.content.world import WorldSettings
from mud.content.world_file import Model, WorldFile, parse_file
from mud.content.yaml_source import YamlSource, read_source, source_with


class WorldFileCache:
    """Reads world files, reusing earlier results from memory and, given a path, from disk."""

    def __init__(self, cache: Path | None = None) -> None:
        self._areas: dict[Path, WorldFile[Area]] = {}
        self._cache = _DiskCache(cache) if cache else None

    def read(
        self,
        settings: Path,
        areas: Sequence[Path],
        world_format: WorldFormat = STANDARD_FORMAT,
        edited: Mapping[Path, bytes] | None = None,
    ) -> tuple[WorldFile[WorldSettings], list[WorldFile[Area]]]:
        """`edited` has contents that stand in for those of some area files."""
        self._areas = {path: self._area(path, world_format, (edited or {}).get(path)) for path in areas}
        try:
            return parse_file(read_source(settings), WorldSettings, world_format)[0], list(self._areas.values())
        except WorldError as error:
            return _unread(settings, error, WorldSettings), list(self._areas.values())

    def write_cache(self) -> None:
        """Write the disk cache, once, after the first read. Later edits are cached at the next start."""
        cache, self._cache = self._cache, None
        if cache:
            cache.write()

    def _area(self, path: Path, world_format: WorldFormat, content: bytes | None) -> WorldFile[Area]:
        try:
            source = read_source(path) if content is None else source_with(path, content)
        except WorldError as error:
            return _unread(path, error, Area)
        if (known := self._areas.get(path)) and known.readable and known.source == source:
            return known
        return self._cache.area(source, world_format) if self._cache else parse_file(source, Area, world_format)[0]


def _unread(path: Path, error: WorldError, _model: type[Model]) -> WorldFile[Model]:
    return WorldFile(YamlSource(str(path), b""), list(error.problems))


class _DiskCache:
    """A file with a line for each valid area file: its digest, references and data, separated by tabs."""

    def __init__(self, path: Path) -> None:
        self._path = path
        # Another release may read the same bytes differently.
        code = b"".join(module.read_bytes() for module in sorted(Path(__file__).parent.glob("*.py")))
        self._release = hashlib.sha256(code).digest()
        self._found: dict[bytes, bytes] = {}
        self._used: dict[bytes, bytes] = {}
        with suppress(OSError), path.open("rb") as file:
            self._found = {digest: entry for digest, _tab, entry in (line.partition(b"\t") for line in file)}

    def area(self, source: YamlSource, world_format: WorldFormat) -> WorldFile[Area]:
        digest = hashlib.sha256(self._release + source.content).hexdigest().encode()
        if entry := self._found.get(digest):
            # A damaged entry only costs the parsing. So does one with a plug-in's keys, whose meaning may have changed.
            with suppress(ValueError, TypeError):
                area = _unpacked(source, entry)
                self._used[digest] = entry
                return area
        area, data = parse_file(source, Area, world_format)
        if not area.problems and not area.misreads:
            referred = [(kinds, list(ids)) for kinds, ids in area.referred.items()]
            self._used[digest] = f"{json.dumps(referred)}\t{json.dumps(data)}\n".encode()
        return area

    def write(self) -> None:
        if self._used != self._found:
            draft = self._path.with_suffix(".new")
            with suppress(OSError):  # Without a cache, the next start is only slower.
                with draft.open("wb") as file:
                    file.writelines(digest + b"\t" + entry for digest, entry in self._used.items())
                draft.replace(self._path)


def _unpacked(source: YamlSource, entry: bytes) -> WorldFile[Area]:
    referred, data = entry.split(b"\t")
    area = Area.model_validate_json(data)
    ids = {kind: list(definitions) for kind, definitions in area}
    return WorldFile(source, [], True, area, ids, {tuple(kinds): set(named) for kinds, named in json.loads(referred)})
